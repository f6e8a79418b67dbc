"""A worker returns results, tells failures apart, enforces limits and leaves no process behind."""

import contextlib
import gc
import math
import os
import signal
import sys
import time
import tracemalloc

import pytest

import gamut
from gamut.core import spelling
from gamut.execution.failures import how_it_ended
from gamut.execution.workers import CallFailed, Limits, Worker
from tests.execution import calls

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and child processes of POSIX")


@pytest.fixture
def worker():
    with contextlib.closing(Worker()) as worker:
        yield worker


def test_the_process_lasts_between_calls_until_it_is_restarted(worker):
    assert not worker.running
    first_pid = worker.call(os.getpid)
    assert first_pid != os.getpid()
    assert worker.call(os.getpid) == first_pid
    worker.restart()
    assert worker.call(os.getpid) != first_pid


def test_what_a_call_prints_does_not_disturb_its_reply(worker):
    assert worker.call(os.write, 1, b"noise") == len(b"noise")


def test_each_call_spells_parameters_as_its_caller_does(worker):
    with spelling.for_shell(), pytest.raises(gamut.GamutError, match=r"^-random_seed is wrong"):
        worker.call(calls.refuse_the_seed)
    with pytest.raises(gamut.GamutError, match=r"^seed= is wrong"):
        worker.call(calls.refuse_the_seed)
    assert worker.running


@pytest.mark.parametrize(
    ("call", "limits", "kind", "detail"),
    [
        ((math.sqrt, "four"), None, "error", "TypeError: must be real number, not str"),
        ((sys.exit,), None, "crash", "exited with status 0"),
        ((sys.exit, 3), None, "crash", "exited with status 3"),
        ((sys.exit, "goodbye"), None, "crash", "exited with status 1"),
        pytest.param((calls.kill_own_process,), None, "crash", "killed by SIGKILL", marks=posix_only),
        ((calls.run_out_of_memory,), None, "memory", "out of memory"),
        ((calls.hold, 300, 30), Limits(memory_bytes=200e6), "memory", "used over 200 MB"),
        ((calls.spin,), Limits(cpu_seconds=0.2), "timeout", "used over 0.2 s of CPU"),
        ((time.sleep, 30), Limits(wall_seconds=0.2), "timeout", "no answer within 0.2 s of wall time"),
    ],
)
def test_a_failure_has_its_kind_and_the_worker_recovers(worker, call, limits, kind, detail):
    with pytest.raises(CallFailed) as raised:
        worker.call(*call, limits=limits)
    assert raised.value.kind == kind
    assert str(raised.value) == detail
    assert worker.running == (kind == "error")
    assert worker.call(abs, -1) == 1


@posix_only
def test_a_peak_of_memory_between_two_polls_is_caught(worker, monkeypatch):
    monkeypatch.setattr("gamut.execution.workers.POLL_SECONDS", 60)
    with pytest.raises(CallFailed, match="used over 50 MB"):
        worker.call(calls.hold, 100, 0, limits=Limits(memory_bytes=50e6))


@posix_only
def test_children_are_ended_unless_they_are_kept(survivors, worker):
    worker.call(calls.start_a_child, keep_children=True)
    assert worker.running
    worker.call(calls.start_a_child)
    assert not worker.running
    assert survivors() == []


def test_a_closed_worker_starts_no_process(worker):
    worker.close()
    with pytest.raises(CallFailed, match="the worker was closed"):
        worker.call(os.getpid)
    assert not worker.running


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (3, "exited with status 3"),
        (128, "exited with status 128"),
        (255, "exited with status 255"),
        (-15, "killed by SIGTERM"),
        (143, "killed by SIGTERM"),
    ],
)
def test_a_status_is_put_into_words(status, words):
    assert how_it_ended(status) == words


def test_a_failure_keeps_its_own_frames_and_only_its_tasks_output(worker):
    worker.call(print, "an earlier task")
    worker.begin_task()
    with pytest.raises(CallFailed) as raised:
        worker.call(calls.say_and_raise, "so far so good")
    assert raised.value.output == "so far so good"
    assert 'return {}["missing"]' in raised.value.traceback
    assert "worker_process" not in raised.value.traceback


def test_only_the_end_of_a_flood_is_kept(worker):
    with pytest.raises(CallFailed) as raised:
        worker.call(calls.say_and_raise, "x" * 10**7 + "\0é")
    assert raised.value.output == "x" * 1997 + "\ufffdé"


@posix_only
def test_a_crash_keeps_what_compiled_code_printed_and_where_it_was(worker):
    with pytest.raises(CallFailed, match="SIGSEGV") as raised:
        worker.call(calls.say_and_crash, b"pivot 7")
    assert raised.value.output.startswith("pivot 7")
    assert "in say_and_crash" in raised.value.output


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists a process's threads")
@pytest.mark.parametrize(
    "call",
    [
        (calls.leave_a_thread,),
        (calls.leave_a_compiled_thread,),
        (signal.alarm, 60),
        (os.chdir, "/"),
        (gc.disable,),
        (tracemalloc.start,),
    ],
    ids=lambda call: call[0].__name__,
)
def test_what_a_call_leaves_behind_does_not_reach_the_next(worker, call):
    worker.call(calls.join_a_thread)
    assert worker.running
    worker.call(*call)
    assert not worker.running


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux divides shared pages among processes")
def test_memory_that_forks_share_counts_once(worker):
    assert worker.call(calls.share_with_forks, 100, 4, limits=Limits(memory_bytes=300e6)) is None
