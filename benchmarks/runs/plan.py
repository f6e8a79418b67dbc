"""How an experiment runs: a plan of what to compute, given what its folder already has."""

import abc
import contextlib
import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from gamut.benchmarks.runs.grids import Grid
from gamut.benchmarks.runs.layout import Row
from gamut.benchmarks.runs.record import RunRecord
from gamut.benchmarks.runs.store import Store
from gamut.core.errors import GamutError, counted
from gamut.core.progress import progress_bar
from gamut.core.spelling import option
from gamut.core.text import printable
from gamut.execution.failures import MachineFault
from gamut.execution.options import ExecutionOptions
from gamut.execution.pool import WorkerPool
from gamut.execution.workers import Worker

Task = TypeVar("Task")

log = logging.getLogger("gamut")
"""What a run has to say as it goes. The command shows it, and Python does only where logging is set up."""
log.addHandler(logging.NullHandler())

_DETAILS_SHOWN = 2
_MOST_FAULTS_IN_A_ROW = 10


class Plan(abc.ABC):
    """Making one checks the request, and writes nothing."""

    record: RunRecord
    execution: ExecutionOptions
    planned_rows: int = 0
    """0 if that cannot be known beforehand."""
    grids: Sequence[Grid] = ()
    """Which rows those are, if they are every combination of some values."""
    redo: Sequence[str] = ()
    """The labels of the entrants whose stored rows are to be deleted first."""

    def prepare(self, workers: WorkerPool) -> None:  # noqa: B027
        """Any work that must succeed before a folder is made."""

    def record_to_join(self, store: Store) -> RunRecord:
        """What the plan's record must agree with, in a folder that has a run. It may refuse that run."""
        return store.record

    @abc.abstractmethod
    def run(self, store: Store, workers: WorkerPool) -> None:
        """Compute and store what the folder lacks."""


class TaskPlan(Plan, Generic[Task]):
    """A plan of independent tasks. They are small plain data, since they may go to other machines."""

    @abc.abstractmethod
    def rows_done(self, store: Store) -> int:
        """How many of the planned rows the store has."""

    @abc.abstractmethod
    def missing_tasks(self, store: Store) -> Iterator[Task]:
        """The tasks for the other rows, made one at a time."""

    @staticmethod
    @abc.abstractmethod
    def job(task: Task, worker: Worker) -> Sequence[Row]:
        """Do one task in the worker. A failure of the code under test becomes rows, and does not raise."""

    def run(self, store: Store, workers: WorkerPool) -> None:
        log.info(f"Rows planned: {self.planned_rows:,}")
        done_before = done = self.rows_done(store)
        faults = _Faults()
        if done < self.planned_rows:
            results = workers.run(self.job, self.missing_tasks(store), on_fault=faults.add)
            bar = progress_bar(self.planned_rows, "rows", done, self.execution.progress)
            with contextlib.closing(results), bar:
                for rows in results:
                    store.add(rows)
                    bar.update(len(rows))
                    done += len(rows)
                    faults.in_a_row = 0
        _log_outcome(store, self.execution, new_rows=done - done_before)
        faults.raise_any()


class GridPlan(TaskPlan[Task]):
    """A plan whose rows fill grids, and have a `status`. Its stored rows with a status in `retry` are made again."""

    def __init__(self, grids: Sequence[Grid], retry: Sequence[str]) -> None:
        self.grids = grids
        self.planned_rows = sum(grid.size for grid in grids)
        self._retry = retry

    def rows_done(self, store: Store) -> int:
        return sum(map(store.count_within, self.grids))

    def conditions_to_retry(self, statuses: Sequence[str]) -> list[Mapping[str, Sequence[str]]]:
        """Each has some columns' values, and picks other rows than the rest do."""
        return [{"status": statuses}]

    def run(self, store: Store, workers: WorkerPool) -> None:
        if self._retry:
            conditions = self.conditions_to_retry(self._retry)
            # Only this command's own rows, since it could not replace any others.
            failed = [Grid({**grid.among, **condition}, grid.below) for grid in self.grids for condition in conditions]
            log.info(f"Rows to do again: {sum(map(store.count_within, failed)):,}")
            store.remove_rows(*failed)
            if others := sum(store.count_within(Grid(condition, {})) for condition in conditions):
                log.warning(f"Rows not done again, as this command does not name their entrant or game: {others:,}")
        super().run(store, workers)


class _Faults:
    """The tasks that the machine kept from being done. The run goes on without them, unless nothing else gets done."""

    def __init__(self) -> None:
        self.in_a_row = 0
        self._count = 0
        self._first_cause = ""

    def add(self, fault: MachineFault) -> None:
        if not self._count:
            self._first_cause = fault.cause
            log.warning(f"A task is left for later: {fault.cause}.")
        self._count += 1
        self.in_a_row += 1
        if self.in_a_row == _MOST_FAULTS_IN_A_ROW:
            self.raise_any()

    def raise_any(self) -> None:
        if self._count:
            raise GamutError(
                f"{counted(self._count, 'task')} could not be done, through no fault of an entrant: "
                f"{self._first_cause}. The finished rows are safe. Mend that, and the same command resumes."
            )


def _log_outcome(store: Store, execution: ExecutionOptions, new_rows: int) -> None:
    counts = store.tally("status") if store.layout.failures else {"rows": store.count()}
    failures = counts.keys() & set(store.layout.failures)
    # A run for debugging keeps no rows, so this is the only place to read any detail.
    explained = counts.keys() if execution.debug and store.layout.failures else failures
    for status in sorted(explained):
        rows = "failures" if status in failures else f"{status} rows"
        details = sorted(map(str, filter(None, store.values("detail", {"status": status}))))
        for detail in details[:_DETAILS_SHOWN]:
            log.warning(printable(f"Among the {rows}: {detail}"))
    if failures and not execution.debug:
        log.info(
            f"Those rows have the columns traceback and output. {option('debug')} runs your code where a debugger "
            f"works, and {option('retry')} does failed rows again."
        )
    tally = ", ".join(f"{count:,} {status}" for status, count in counts.items())
    holder = "The run" if execution.debug else store.folder
    log.info(f"Computed {new_rows:,} new rows. {holder} holds: {tally or 'no rows'}.")
