"""Doing what a run still lacks. Every experiment comes through here."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeVar

from gamut.benchmarks.runs.store import Layout, Row, Store, open_for_writing
from gamut.core.files import PathLike, path_text
from gamut.core.progress import progress_bar
from gamut.execution.cluster import Cluster
from gamut.execution.environment import environment
from gamut.execution.options import ExecutionOptions
from gamut.execution.pool import LocalPool, available_cores
from gamut.execution.workers import Worker

Task = TypeVar("Task")
Pool = LocalPool | Cluster


class Plan(Protocol[Task]):
    """What an experiment asks for. Its tasks are small plain data, since they may go to other machines."""

    layout: Layout
    settings: Mapping[str, Any]
    total: int
    """The number of rows planned."""

    @property
    def job(self) -> Callable[[Task, Worker], list[Row]]:
        """A module-level function. It turns a failure of the code under test into rows, and does not raise."""

    def done(self, store: Store) -> int:
        """How many of the planned rows the store has."""

    def missing(self, store: Store) -> Iterator[Task]:
        """The tasks for the other rows, made one at a time."""


@contextlib.contextmanager
def run_folder(out: PathLike | None) -> Iterator[Path]:
    """The folder that was named, or one that lasts only for the block."""
    if out is not None:
        yield Path(path_text(out))
    else:
        with tempfile.TemporaryDirectory(prefix="gamut-") as folder:
            yield Path(folder)


def pool_for(where: ExecutionOptions) -> "contextlib.closing[Pool]":
    local = where.scheduler is None
    return contextlib.closing(LocalPool(where.jobs or available_cores()) if local else Cluster(str(where.scheduler)))


@contextlib.contextmanager
def open_run(folder: Path, layout: Layout, settings: Mapping[str, Any], pool: Pool, planned: int) -> Iterator[Store]:
    """The run's store, with this session recorded in it. It counts as finished if the block succeeds."""
    with open_for_writing(folder, layout, settings) as store:
        store.begin_session(environment() | pool.environment(), planned)
        yield store
        store.end_session()


def execute(plan: Plan[Task], folder: Path, where: ExecutionOptions) -> int:
    """Store each task's rows as it finishes, and return how many rows were new."""
    with pool_for(where) as pool, open_run(folder, plan.layout, plan.settings, pool, plan.total) as store:
        done = plan.done(store)
        if done < plan.total:
            results = pool.run(plan.job, plan.missing(store))
            with contextlib.closing(results), progress_bar(plan.total, "rows", done, where.progress) as bar:
                for rows in results:
                    store.add(rows)
                    bar.update(len(rows))
        return plan.total - done
