"""Running a stream of tasks on several workers, holding only a few of them at a time."""

import contextlib
import itertools
import os
import queue
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any, TypeVar

from gamut.execution.workers import Worker

Task = TypeVar("Task")
Result = TypeVar("Result")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerShelf:
    """As many workers as have been needed at once, lent to one thread at a time."""

    def __init__(self) -> None:
        self._all: list[Worker] = []
        self._idle: list[Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    @contextlib.contextmanager
    def borrowed(self) -> Iterator[Worker]:
        with self._lock:
            if self._closed:
                raise CancelledError
            if not self._idle:
                self._all.append(Worker())
                self._idle.append(self._all[-1])
            worker = self._idle.pop()
        try:
            yield worker
        finally:
            self._idle.append(worker)

    def close(self) -> None:
        """End every worker, busy or not."""
        with self._lock:
            self._closed = True
        for worker in self._all:
            worker.close()


def as_finished(
    submit: Callable[[Task], Any], tasks: Iterable[Task], window: Callable[[], int]
) -> Iterator[tuple[Task, Any]]:
    """Each task with its future, as they finish. At most `window()` are out at once."""
    finished: queue.SimpleQueue[tuple[Task, Any]] = queue.SimpleQueue()
    waiting, out = iter(tasks), 0

    def start(task: Task) -> None:
        submit(task).add_done_callback(lambda future: finished.put((task, future)))

    while True:
        for task in itertools.islice(waiting, max(window() - out, 0)):
            start(task)
            out += 1
        if not out:
            return
        # Waking now and then lets the window grow, and lets Ctrl-C through on Windows.
        try:
            done = finished.get(timeout=1)
        except queue.Empty:
            continue
        out -= 1
        yield done


class LocalPool:
    """Workers on this machine, which last from one stream of tasks to the next."""

    def __init__(self, jobs: int) -> None:
        self.jobs, self._shelf = jobs, WorkerShelf()

    def run(self, job: Callable[[Task, Worker], Result], tasks: Iterable[Task]) -> Generator[Result, None, None]:
        """The results of `job(task, worker)`, as they finish. Jobs run in threads, and do their work in the worker.

        Close the generator to stop early; that ends the workers for good.
        """

        def run(task: Task) -> Result:
            with self._shelf.borrowed() as worker:
                return job(task, worker)

        with ThreadPoolExecutor(self.jobs) as threads:
            try:
                for _, future in as_finished(lambda task: threads.submit(run, task), tasks, lambda: 2 * self.jobs):
                    yield future.result()
            except BaseException:
                self.close()
                raise

    def environment(self) -> dict[str, str]:
        return {"jobs": str(self.jobs)}

    def close(self) -> None:
        self._shelf.close()


def run_locally(
    job: Callable[[Task, Worker], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """One stream of tasks, on workers of its own."""
    with contextlib.closing(LocalPool(jobs)) as pool:
        yield from pool.run(job, tasks)
