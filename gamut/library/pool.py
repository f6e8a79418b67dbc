"""Running a stream of tasks on several workers, holding only a few of them at a time."""

import contextlib
import itertools
import os
import queue
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from gamut.library.workers import Worker

Task = TypeVar("Task")
Result = TypeVar("Result")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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


def run_locally(
    job: Callable[[Task, Worker], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """The results of `job(task, worker)`, as they finish. Jobs run in threads, and do their work in the worker.

    Close the generator to stop early; that ends the workers.
    """
    workers = [Worker() for _ in range(jobs)]
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def run(task: Task) -> Result:
        worker = idle.get()
        try:
            return job(task, worker)
        finally:
            idle.put(worker)

    with ThreadPoolExecutor(jobs) as threads, contextlib.ExitStack() as closing:
        for worker in workers:
            closing.callback(worker.close)
        closing.callback(threads.shutdown, wait=False, cancel_futures=True)
        for _, future in as_finished(lambda task: threads.submit(run, task), tasks, lambda: 2 * jobs):
            yield future.result()
