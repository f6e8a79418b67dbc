"""An isolated call leaves no trace. The tests call from a worker, since a process with threads should not fork."""

import contextlib
import functools
import os
import random
import sys

import pytest

import gamut
from gamut.core import spelling
from gamut.execution.isolation import isolated
from gamut.execution.worker_process import CAN_FORK
from gamut.execution.workers import CallFailed, Worker
from tests.execution import calls

pytestmark = pytest.mark.skipif(not CAN_FORK, reason="needs fork")


@pytest.fixture(scope="module")
def worker():
    with contextlib.closing(Worker()) as worker:
        yield worker


def test_the_global_generator_is_seeded(worker):
    assert worker.call(isolated, calls.draw, 7) == random.Random(7).random()


def test_a_call_changes_nothing_in_the_worker(worker, tmp_path):
    before = worker.call(os.getcwd)
    assert worker.call(isolated, functools.partial(os.chdir, tmp_path), 0) is None
    assert worker.call(os.getcwd) == before


def test_any_exception_becomes_one_line(worker):
    with pytest.raises(CallFailed, match=r"^SystemExit: two lines$"):
        worker.call(isolated, functools.partial(sys.exit, "two\nlines"), 0)


def test_an_error_keeps_the_spelling_of_the_caller(worker):
    with spelling.for_shell(), pytest.raises(gamut.GamutError, match=r"^-random_seed is wrong"):
        worker.call(isolated, calls.refuse_the_seed, 0)


def test_a_death_is_a_crash_that_the_worker_survives(worker):
    with pytest.raises(CallFailed, match="its process killed by SIGKILL") as raised:
        worker.call(isolated, calls.kill_own_process, 0)
    assert raised.value.kind == "crash"
    assert worker.running
