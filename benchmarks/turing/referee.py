"""Calling an entrant under the tournament's limits, and turning its failure into a disqualification."""

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeVar, TypeVarTuple

from gamut.benchmarks.runs.plan import log
from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.facts import EntrantFailure
from gamut.core.errors import GamutError
from gamut.core.text import printable
from gamut.execution.entrants import require_unchanged
from gamut.execution.failures import CallFailed, CallRefused
from gamut.execution.pool import WorkerPool
from gamut.execution.user_code import IMPORT_LIMITS
from gamut.execution.worker_process import CAN_FORK
from gamut.execution.workers import Limits, Worker

Name = TypeVar("Name")
Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
Task = Callable[[Worker], Result]


class Disqualified(Exception):
    def __init__(self, entry: Entry, reason: str, failure: EntrantFailure) -> None:
        super().__init__(entry, reason, failure)
        self.entry = entry
        self.reason = reason
        self.failure = failure


def log_failure(failure: EntrantFailure) -> None:
    for kept in (failure.traceback, failure.output):
        for line in kept.splitlines():
            log.info(printable(f"  {line}"))


class Referee(NamedTuple):
    seed: int
    limits: Limits
    """For one step of a user's entrant."""
    is_local: bool = True

    def call(
        self,
        worker: Worker,
        entry: Entry,
        step: Literal["can_play", "fit", "play", "rate", "estimates or likelihood"],
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
    ) -> Result:
        """A built-in entrant has no limit on its time, and its failure stops the run: the fault is ours."""
        limits = Limits(memory_bytes=self.limits.memory_bytes) if entry.is_built_in else self.limits
        try:
            worker.call(worker_calls.prepare, entry, limits=IMPORT_LIMITS, keep_children=True)
            return worker.call(function, *arguments, limits=limits)
        except (CallFailed, CallRefused) as failure:
            if entry.is_built_in:
                raise GamutError(f"The {entry.title} failed in {step}: {failure}. The same command resumes.") from None
            kept = EntrantFailure(failure.kind, failure.traceback, failure.output)
            raise Disqualified(entry, f"in {step}: {failure}", kept) from None
        finally:
            if entry.entrant.code and not CAN_FORK:
                worker.restart()
            # Neither the answer nor the failure of an edited program may count.
            require_unchanged(entry.label, entry.entrant, self.is_local)


def run_tasks(workers: WorkerPool, tasks: Iterable[Task[Result]]) -> Iterator[Result]:
    """After a disqualification no task starts, but those under way finish: their workers are needed again."""
    failures: list[Disqualified] = []
    until_a_failure = itertools.takewhile(lambda _: not failures, tasks)
    with contextlib.closing(workers.run(_result_or_failure, until_a_failure)) as results:
        for result in results:
            if isinstance(result, Disqualified):
                failures.append(result)
            else:
                yield result
    if failures:
        raise failures[0]


def run_named_tasks(workers: WorkerPool, tasks: Mapping[Name, Task[Result]]) -> Iterator[tuple[Name, Result]]:
    """Results come in any order, so each has its task's name."""
    return run_tasks(workers, (functools.partial(_named_result, name, task) for name, task in tasks.items()))


def _named_result(name: Name, task: Task[Result], worker: Worker) -> tuple[Name, Result]:
    return name, task(worker)


def _result_or_failure(task: Task[Result], worker: Worker) -> Result | Disqualified:
    try:
        return task(worker)
    except Disqualified as failure:
        return failure
