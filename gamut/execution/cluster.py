"""Running a pool's jobs on Dask distributed. Each of Dask's threads drives one of our killable workers."""

import collections
import contextlib
import functools
import logging
import math
import sqlite3
import time
import uuid
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError, Future
from typing import Any, TypeVar

from gamut.core import spelling
from gamut.core.errors import GamutError, GamutWarning, counted
from gamut.core.extras import optional
from gamut.execution.environment import environment
from gamut.execution.pool import FaultHandler, WorkerShelf, results_as_finished
from gamut.execution.resources import memory_share
from gamut.execution.workers import Worker

Task = TypeVar("Task")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
_TASKS_PER_THREAD = 4
_LONGEST_MESSAGE = 200
_SHELVES: dict[str, WorkerShelf] = {}
"""On a Dask worker: our workers, by the id of the run that they serve."""


def _distributed() -> Any:
    return optional("distributed", spelling.option("scheduler"))


class Cluster:
    """A `WorkerPool` on the workers of the Dask scheduler at `address`."""

    def __init__(self, address: str) -> None:
        distributed = _distributed()
        self._run_id = uuid.uuid4().hex
        self._threads: Mapping[str, int] = {}
        """By the address of each Dask worker."""
        self._threads_counted_at = -math.inf
        # Dask logs tracebacks for what is reported here in one line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise GamutError(f"Cannot reach a Dask scheduler at {address!r} ({error}). Check the address.") from None

    def run(
        self, job: Callable[[Task, Worker], Result], tasks: Iterable[Task], on_fault: FaultHandler | None = None
    ) -> Generator[Result, None, None]:
        in_shell = spelling.in_shell()

        def submit(task: Task) -> Future[Result]:
            # The arguments are bound, so that Dask does not search them for further tasks.
            bound = functools.partial(_run_on_dask_worker, self._run_id, job, task, in_shell)
            # Dask's futures are a class of their own, with the same methods as Python's.
            future: Future[Result] = self._client.submit(bound, key=f"gamut-{uuid.uuid4().hex}")
            return future

        with _failures_explained():
            yield from results_as_finished(submit, tasks, self._most_pending, on_fault)

    def environment(self) -> dict[str, str]:
        """One entry for each kind of machine in the cluster, with the number of Dask workers of that kind."""
        with _failures_explained():
            machines = self._client.run(environment).values()
        if not machines:
            warnings.warn("The scheduler has no workers yet. The run waits for some.", GamutWarning, stacklevel=1)
        counts = collections.Counter(_kind_of(machine) for machine in machines)
        return {
            f"{count} Dask workers, kind {number}": kind for number, (kind, count) in enumerate(counts.items(), start=1)
        }

    def close(self) -> None:
        """End this run's workers and disconnect, as far as the cluster can still be reached. Dask's workers stay."""
        with contextlib.suppress(Exception):
            if self._client.status == "running":
                self._client.run(_close_shelf, self._run_id)
        with contextlib.suppress(Exception):
            self._client.close(timeout=_CONNECT_SECONDS)

    def _most_pending(self) -> int:
        """Enough tasks to keep every thread busy. The threads are counted again now and then, as they come and go."""
        now = time.monotonic()
        if now - self._threads_counted_at > _RECOUNT_SECONDS:
            threads = self._client.nthreads()
            if lost := len(self._threads.keys() - threads.keys()):
                _warn_of_loss(lost, left=len(threads))
            self._threads = threads
            self._threads_counted_at = now
        # The extra thread's share is what waits on a cluster that has no workers yet.
        return _TASKS_PER_THREAD * (sum(self._threads.values()) + 1)


def _warn_of_loss(lost: int, left: int) -> None:
    message = f"The cluster has lost {counted(lost, 'worker')}, and has "
    if left:
        message += f"{left:,} left. No task is lost."
    else:
        message += "none left. The run waits for more. If you stop it, the same command resumes."
    warnings.warn(message, GamutWarning, stacklevel=1)


def _kind_of(machine: Mapping[str, str]) -> str:
    """A machine's environment in one line, without its name."""
    return "; ".join(f"{name} {value}" for name, value in machine.items() if name != "host")


@contextlib.contextmanager
def _failures_explained() -> Iterator[None]:
    """Turn Dask's failures into a GamutError. Our own errors, and those of the run's database, pass through."""
    distributed = _distributed()
    try:
        yield
    except (GamutError, GamutWarning, sqlite3.Error):
        raise
    except (Exception, CancelledError) as error:
        cause = f"{type(error).__name__}: {str(error)[:_LONGEST_MESSAGE]}"
        if isinstance(error, distributed.KilledWorker):
            problem = "The cluster lost every worker that it gave one task to. Check their memory and time limits."
        elif isinstance(error, (OSError, CancelledError)):
            problem = f"The connection to the cluster was lost ({cause})."
        else:
            problem = f"The cluster failed: {cause}. Its workers need this version of this package installed."
        raise GamutError(f"{problem} The finished rows are safe, and the same command resumes.") from None


# These run on Dask's workers.


def _shelf_of(run_id: str) -> WorkerShelf:
    if run_id in _SHELVES:
        return _SHELVES[run_id]
    dask_worker = _distributed().get_worker()
    share = memory_share(dask_worker.state.nthreads, dask_worker.memory_manager.memory_limit or math.inf)
    return _SHELVES.setdefault(run_id, WorkerShelf(share))


def _run_on_dask_worker(run_id: str, job: Callable[[Task, Worker], Result], task: Task, in_shell: bool) -> Result:
    return _shelf_of(run_id).run(job, task, in_shell)


def _close_shelf(run_id: str) -> None:
    """The closed shelf stays, so that a task that was already on its way starts no new process."""
    _SHELVES.setdefault(run_id, WorkerShelf()).close()
