"""Faults that are injected into one worker. What the machine did is tried again, and what the code did is not."""

import contextlib
import errno
import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from gamut.execution.failures import MachineFault
from gamut.execution.retrying import with_retries
from gamut.execution.workers import CallFailed, Limits, Worker
from tests.execution import calls

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="faults are injected on Linux")]


@pytest.fixture
def worker():
    with contextlib.closing(Worker()) as worker:
        yield worker


def outcomes_of_tries(worker, call, limits=None, before_first_try=lambda: None):
    """The result or the kind of failure of each try. The last is the one that stands."""
    outcomes = []

    def task(worker):
        worker.call(calls.compute, 0)  # Starting and importing are then over.
        if not outcomes:
            before_first_try()
        try:
            outcomes.append(worker.call(*call, limits=limits))
        except CallFailed as failure:
            outcomes.append(failure.kind)
        return outcomes[-1]

    assert with_retries(task, worker) == outcomes[-1]
    return outcomes


def soon(action, *arguments, seconds=0.2):
    threading.Timer(seconds, action, arguments).start()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL", "SIGINT", "SIGHUP", "SIGUSR1"])
@pytest.mark.parametrize("target", [os.getpid, os.getppid], ids=["runner", "supervisor"])
def test_a_signal_from_outside_is_no_result(worker, name, target, survivors):
    def inject():
        soon(os.kill, worker.call(target), signal.Signals[name])

    assert outcomes_of_tries(worker, (calls.compute, 0.6), before_first_try=inject) == ["crash", "done"]
    worker.close()
    assert survivors() == []


def test_code_that_always_kills_itself_is_blamed_in_the_end(worker):
    assert outcomes_of_tries(worker, (calls.kill_own_process,)) == ["crash"] * 3


@pytest.mark.parametrize(
    ("call", "limits", "kind"),
    [
        ((calls.say_and_crash, b""), None, "crash"),
        ((calls.say_and_raise, ""), None, "error"),
        ((calls.spin,), Limits(cpu_seconds=0.2), "timeout"),
        ((time.sleep, 30), Limits(wall_seconds=0.3), "timeout"),
    ],
)
def test_a_failure_of_the_code_is_not_tried_again(worker, call, limits, kind):
    assert outcomes_of_tries(worker, call, limits) == [kind]


def test_a_runner_that_stays_stopped_is_replaced(worker):
    def inject():
        soon(os.killpg, worker.call(os.getppid), signal.SIGSTOP)

    limits = Limits(cpu_seconds=1, wall_seconds=1.5)
    assert outcomes_of_tries(worker, (calls.compute, 0.6), limits, inject) == ["timeout", "done"]


@pytest.mark.parametrize("function", [calls.compute, calls.compute_in_a_thread])
def test_waiting_for_a_core_does_not_count_as_wall_time(worker, function):
    core = min(os.sched_getaffinity(0))
    worker.call(os.sched_setaffinity, 0, [core])
    rivals = [subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True) for _ in range(8)]
    try:
        for rival in rivals:
            os.sched_setaffinity(rival.pid, [core])
        started = time.monotonic()
        assert outcomes_of_tries(worker, (function, 0.5), Limits(cpu_seconds=1, wall_seconds=1.5)) == ["done"]
        assert time.monotonic() - started > 1.5, "the rivals did not starve it"
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def test_a_killed_supervisor_leaves_no_process(worker, survivors, tmp_path):
    note = tmp_path / "supervisor"

    def kill_supervisor():
        while not (note.exists() and note.read_text()):
            time.sleep(0.05)
        psutil.Process(int(note.read_text())).kill()

    soon(kill_supervisor)
    with pytest.raises(CallFailed, match="SIGKILL"):
        worker.call(calls.spin_beside_a_detached_child, note)
    assert survivors() == []


def test_memory_that_an_earlier_task_kept_is_not_charged(worker):
    worker.call(calls.keep, 250)
    assert outcomes_of_tries(worker, (calls.hold, 100, 0.3), Limits(memory_bytes=300e6)) == ["memory", 10**8]


def test_a_full_disk_gives_no_result_however_often_it_is_tried(worker):
    with pytest.raises(MachineFault, match=os.strerror(errno.ENOSPC)):
        outcomes_of_tries(worker, (calls.write_to_a_full_disk,))
