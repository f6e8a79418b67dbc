"""Doing what a run still lacks. Every experiment comes through here."""

import contextlib
import math
import tempfile
from collections.abc import Callable, Iterator, Mapping
from numbers import Integral, Real
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from gamut.benchmarks.runs.cluster import Cluster
from gamut.benchmarks.runs.environment import environment
from gamut.benchmarks.runs.store import Layout, Row, Store, open_for_writing
from gamut.core.errors import require
from gamut.core.files import PathLike, path_text
from gamut.library.pool import LocalPool, available_cores
from gamut.library.progress import progress_bar
from gamut.library.workers import Limits, Worker, most_memory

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


class Where(NamedTuple):
    jobs: int | None = None
    scheduler: str | None = None
    progress: bool = False

    def checked(self) -> "Where":
        require(self.jobs is None or (type(self.jobs) is int and self.jobs > 0), "jobs must be a positive integer.")
        require(self.jobs is None or self.scheduler is None, "With a scheduler, its workers decide the jobs. Give one.")
        return self

    @property
    def crowding(self) -> float:
        """How many jobs share each core, at least 1. Limits on wall time must stretch by this much."""
        return max((self.jobs or 1) / available_cores(), 1.0)

    def limits(self, cap: float) -> Limits:
        """For a call of a user's code. The backstop for one that sleeps leaves room for one that waits for a core."""
        return Limits(cap, (2 * cap + 2) * self.crowding, most_memory())


def positive_number(name: str, value: float) -> float:
    require(isinstance(value, Real) and 0 < value < math.inf, f"{name} must be a positive number, not {value!r}.")
    return float(value)


def positive_count(name: str, value: int) -> int:
    valid = isinstance(value, Integral) and not isinstance(value, bool) and 0 < value < 2**53
    require(valid, f"{name} must be a positive integer, not {value!r}.")
    return int(value)


def checked_seed(seed: int | None) -> int:
    require(
        seed is None or (isinstance(seed, Integral) and 0 <= seed < 2**63),
        f"seed must be an integer in 0..2^63-1, not {seed!r}.",
    )
    return int(seed or 0)


@contextlib.contextmanager
def run_folder(out: PathLike | None) -> Iterator[Path]:
    """The folder that was named, or one that lasts only for the block."""
    if out is not None:
        yield Path(path_text(out))
    else:
        with tempfile.TemporaryDirectory(prefix="gamut-") as folder:
            yield Path(folder)


def pool_for(where: Where) -> "contextlib.closing[Pool]":
    local = where.scheduler is None
    return contextlib.closing(LocalPool(where.jobs or available_cores()) if local else Cluster(str(where.scheduler)))


@contextlib.contextmanager
def open_run(folder: Path, layout: Layout, settings: Mapping[str, Any], pool: Pool, planned: int) -> Iterator[Store]:
    """The run's store, with this session recorded in it. It counts as finished if the block succeeds."""
    with open_for_writing(folder, layout, settings) as store:
        store.begin_session(environment() | pool.environment(), planned)
        yield store
        store.end_session()


def execute(plan: Plan[Task], folder: Path, where: Where) -> int:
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
