"""Running the same jobs on Dask distributed. Each of its threads drives one of our killable workers."""

import collections
import contextlib
import functools
import logging
import sqlite3
import time
import uuid
import warnings
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from typing import Any, TypeVar

from gamut.core.errors import GamutError, GamutWarning
from gamut.core.extras import optional
from gamut.execution.environment import environment
from gamut.execution.pool import WorkerShelf, as_finished
from gamut.execution.workers import Worker

Task = TypeVar("Task")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
_SHELVES: dict[str, WorkerShelf] = {}
"""On a Dask worker: our workers, by run."""


def _remote(run: str, job: Callable[[Task, Worker], Result], task: Task) -> Result:
    with _SHELVES.setdefault(run, WorkerShelf()).borrowed() as worker:
        return job(task, worker)


def _release(run: str) -> None:
    # The closed shelf stays, so that a task that was already on its way starts no new process.
    _SHELVES.setdefault(run, WorkerShelf()).close()


class Cluster:
    def __init__(self, address: str) -> None:
        self._dask = optional("distributed", "--scheduler")
        self._run, self._counted, self._threads = uuid.uuid4().hex, -float("inf"), 0
        # Dask logs tracebacks for what is reported here in one line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client = self._dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise GamutError(f"Cannot reach a Dask scheduler at {address!r} ({error}). Check the address.") from None

    def _window(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            self._counted, self._threads = time.monotonic(), sum(self._client.nthreads().values())
        return 4 * self._threads + 4

    def environment(self) -> dict[str, str]:
        with self._failures():
            found = self._client.run(environment).values()
        if not found:
            warnings.warn("The scheduler has no workers yet. The run waits for some.", GamutWarning, stacklevel=1)
        kinds = collections.Counter("; ".join(f"{k} {v}" for k, v in each.items() if k != "host") for each in found)
        return {f"{count} Dask workers, kind {n}": kind for n, (kind, count) in enumerate(kinds.items(), start=1)}

    def run(self, job: Callable[[Task, Worker], Result], tasks: Iterable[Task]) -> Generator[Result, None, None]:
        def submit(task: Task) -> Any:
            # Bound, so that Dask does not look for further tasks inside this one.
            return self._client.submit(
                functools.partial(_remote, self._run, job, task), key=f"gamut-{uuid.uuid4().hex}"
            )

        with self._failures():
            for _, future in as_finished(submit, tasks, self._window):
                yield future.result()

    @contextlib.contextmanager
    def _failures(self) -> Generator[None, None, None]:
        try:
            yield
        except (GamutError, sqlite3.Error):
            raise
        except (Exception, CancelledError) as error:
            raise GamutError(
                f"The cluster failed: {type(error).__name__}: {str(error)[:200]}. Its workers need this package "
                "installed. The finished rows are safe, and the same command resumes."
            ) from None

    def close(self) -> None:
        with contextlib.suppress(Exception):
            if self._client.status == "running":
                self._client.run(_release, self._run)
        with contextlib.suppress(Exception):
            self._client.close(timeout=_CONNECT_SECONDS)
