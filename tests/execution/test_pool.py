"""A local pool runs every task, holds few at a time, and stops when asked."""

import contextlib
import itertools
import time

import pytest

from gamut.core import spelling
from gamut.execution.pool import LocalPool, WorkerShelf, run_locally
from tests.execution import calls


def test_every_task_gives_one_result():
    results = run_locally(calls.absolute_value, range(-20, 0), jobs=2)
    assert sorted(results) == list(range(1, 21))


def test_tasks_are_drawn_only_as_they_are_needed():
    tasks = itertools.count()
    with contextlib.closing(run_locally(calls.absolute_value, tasks, jobs=1)) as results:
        next(results)
    assert next(tasks) == 2


def test_stopping_early_ends_the_calls_in_progress(survivors):
    started = time.monotonic()
    with contextlib.closing(run_locally(calls.sleep_in_worker, [0, 60, 60], jobs=2)) as results:
        next(results)
    assert time.monotonic() - started < 30
    assert survivors() == []


def test_the_error_of_a_job_reaches_the_caller():
    def job(task, worker):
        raise KeyError(task)

    with pytest.raises(KeyError, match="first"):
        list(run_locally(job, ["first"], jobs=1))


def test_threads_and_workers_spell_parameters_as_the_caller_does():
    with contextlib.closing(LocalPool(jobs=2)) as pool:
        with spelling.for_shell():
            in_shell = set(pool.run(calls.spellings_in_thread_and_worker, range(4)))
        in_python = set(pool.run(calls.spellings_in_thread_and_worker, range(4)))
    assert in_shell == {("-random_seed", "-random_seed is wrong.")}
    assert in_python == {("seed=", "seed= is wrong.")}


def test_a_shelf_makes_a_new_worker_only_when_all_are_busy():
    shelf = WorkerShelf()
    with shelf.borrowed() as first, shelf.borrowed() as second:
        assert first is not second
    with shelf.borrowed() as third:
        assert third in (first, second)
