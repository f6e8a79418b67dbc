"""Running a stream of tasks on several workers, holding only a few of the tasks at a time.

A task is plain data. A job is a function of a task and a worker: it runs in a thread, and does its work in the worker.
It is called again if the machine may have spoilt its result, so it must change nothing.
"""

import contextlib
import functools
import itertools
import queue
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Protocol, TypeVar

from gamut.core import spelling
from gamut.execution.failures import MachineFault
from gamut.execution.resources import memory_share
from gamut.execution.retrying import with_retries
from gamut.execution.workers import Worker

Task = TypeVar("Task")
Result = TypeVar("Result")
FaultHandler = Callable[[MachineFault], None]

_TASKS_PER_THREAD = 2
_WAKE_SECONDS = 1


class WorkerPool(Protocol):
    """Somewhere to run jobs: a `LocalPool` on this machine, or a `Cluster` on Dask.

    Examples
    --------
    >>> def job(number, worker):
    ...     return worker.call(abs, number)
    >>> pool: WorkerPool = LocalPool(jobs=2)
    >>> sorted(pool.run(job, [-1, -2, -3]))
    [1, 2, 3]
    >>> pool.close()
    """

    def run(
        self, job: Callable[[Task, Worker], Result], tasks: Iterable[Task], on_fault: FaultHandler | None = None
    ) -> Generator[Result, None, None]:
        """Yield `job(task, worker)` for every task, as they finish. Jobs spell parameters as the caller does.

        A task that the machine keeps from being done raises MachineFault, unless there is an `on_fault` to give it to.
        """

    def environment(self) -> dict[str, str]:
        """What a run records of the pool."""

    def close(self) -> None:
        """End the pool's workers, busy or not."""


class WorkerShelf:
    """As many workers as have been needed at once, each lent to one thread at a time."""

    def __init__(self, memory_share: float | None = None) -> None:
        self._memory_share = memory_share
        self._all: list[Worker] = []
        self._idle: list[Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    @contextlib.contextmanager
    def borrowed(self) -> Iterator[Worker]:
        """Lend an idle worker for the block, or a new one if all are busy."""
        worker = self._take()
        try:
            yield worker
        finally:
            self._idle.append(worker)

    def run(self, job: Callable[[Task, Worker], Result], task: Task, in_shell: bool) -> Result:
        """Do one task with a borrowed worker. A pool's threads do not inherit the caller's spelling, so it is given."""
        with self.borrowed() as worker, spelling.for_shell(in_shell):
            return with_retries(functools.partial(job, task), worker)

    def close(self) -> None:
        """End every worker, busy or not."""
        with self._lock:
            self._closed = True
        for worker in self._all:
            worker.close()

    def _take(self) -> Worker:
        with self._lock:
            if self._closed:
                raise CancelledError
            if self._idle:
                return self._idle.pop()
            worker = Worker(self._memory_share)
            self._all.append(worker)
            return worker


def results_as_finished(
    submit: Callable[[Task], Future[Result]],
    tasks: Iterable[Task],
    most_pending: Callable[[], int],
    on_fault: FaultHandler | None,
) -> Iterator[Result]:
    """Submit the tasks, at most `most_pending()` at a time, and yield their results as they finish."""
    finished: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()
    unsubmitted = iter(tasks)
    pending = 0
    while True:
        room = max(most_pending() - pending, 0)
        for task in itertools.islice(unsubmitted, room):
            submit(task).add_done_callback(finished.put)
            pending += 1
        if pending == 0:
            return
        try:
            # Waking now and then notices a cluster that has grown, and lets Ctrl-C through on Windows.
            future = finished.get(timeout=_WAKE_SECONDS)
        except queue.Empty:
            continue
        pending -= 1
        try:
            result = future.result()
        except MachineFault as fault:
            if on_fault is None:
                raise
            on_fault(fault)
        else:
            yield result


class LocalPool:
    """A `WorkerPool` of `jobs` workers on this machine, which last from one stream of tasks to the next."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._shelf = WorkerShelf(memory_share(jobs))

    def run(
        self, job: Callable[[Task, Worker], Result], tasks: Iterable[Task], on_fault: FaultHandler | None = None
    ) -> Generator[Result, None, None]:
        """Close the generator to stop early. That ends the workers for good, as does a job that raises."""
        in_shell = spelling.in_shell()
        with ThreadPoolExecutor(self.jobs) as threads:

            def submit(task: Task) -> Future[Result]:
                return threads.submit(self._shelf.run, job, task, in_shell)

            try:
                yield from results_as_finished(submit, tasks, lambda: _TASKS_PER_THREAD * self.jobs, on_fault)
            except BaseException:
                self.close()  # Otherwise leaving the block would wait for the calls in progress.
                raise

    def environment(self) -> dict[str, str]:
        return {"jobs": str(self.jobs)}

    def close(self) -> None:
        self._shelf.close()


def run_locally(
    job: Callable[[Task, Worker], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """Run one stream of tasks on a pool of its own."""
    with contextlib.closing(LocalPool(jobs)) as pool:
        yield from pool.run(job, tasks)
