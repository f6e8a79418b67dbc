"""Processes that run calls under limits, can be killed at any moment, and leave nothing behind.

They are started through `subprocess`, so they work inside Dask's daemonic workers and need no `__main__` guard.
"""

import contextlib
import functools
import json
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import psutil

from gamut.core.errors import GamutError
from gamut.execution.worker_process import CallFailed, Reply

__all__ = ["CallFailed", "Limits", "Worker", "ending", "most_memory"]

Result = TypeVar("Result")

_START = "import json, sys; sys.path[:] = json.loads(sys.argv[1]); from gamut.execution.worker_process import main; "
_THREAD_COUNTS = ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMBA", "NUMEXPR", "RAYON")
_ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in _THREAD_COUNTS} | {"VECLIB_MAXIMUM_THREADS": "1"}
_POLL_SECONDS = 0.05


class Limits(NamedTuple):
    """For one call, counting every process that it starts."""

    cpu_seconds: float = math.inf
    wall_seconds: float = math.inf
    memory_bytes: float = math.inf


@functools.cache
def most_memory() -> float:
    """The limit where the user sets none: it stops a runaway before that takes the whole machine down."""
    return 0.75 * psutil.virtual_memory().total


class _Watch:
    def __init__(self, limits: Limits, cpu_before: float) -> None:
        self.limits, self.cpu_before, self.started = limits, cpu_before, time.monotonic()
        self.cpu_used = 0.0
        self.broken: tuple[str, str] | None = None


def _usage(processes: list[psutil.Process]) -> tuple[float, int]:
    """The CPU seconds and resident bytes of those processes that are still there."""
    cpu, memory = 0.0, 0
    for process in processes:
        with contextlib.suppress(psutil.Error), process.oneshot():
            cpu += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
    return cpu, memory


class Worker:
    """One process, started on the first call and again after any that killed it. Module state lasts between calls."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._cpu_seconds = 0.0
        self._watch: _Watch | None = None
        self._lock = threading.Lock()
        self._closed = False

    @property
    def running(self) -> bool:
        """Whether the next call will find the state that the last one left."""
        return self._process is not None

    def _started(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._closed:
                raise CallFailed("crash", "the worker was closed")
            if self._process is None:
                self._cpu_seconds = 0.0
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", f"{_START}main({os.getpid()})", json.dumps([*map(str, sys.path)])],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | _ONE_THREAD,
                    start_new_session=True,  # Ctrl-C is for the run, which then closes its workers in good order.
                )
                threading.Thread(target=self._enforce, args=(self._process,), daemon=True).start()
            return self._process

    def call(
        self,
        function: Callable[..., Result],
        *arguments: Any,
        limits: Limits | None = None,
        keep_children: bool = False,
    ) -> Result:
        """`function(*arguments)` in the process. Its GamutError is raised here, and any other failure as CallFailed.

        If the call leaves processes running, the worker is restarted to be rid of them, unless `keep_children`.
        """
        request = pickle.dumps((function, arguments))
        process = self._started()
        assert process.stdin and process.stdout
        watch = self._watch = _Watch(limits or Limits(), self._cpu_seconds)
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            reply = Reply(*pickle.load(process.stdout))
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            status = self.restart()
            raise CallFailed(*(watch.broken or ("crash", ending(status))), watch.cpu_used) from None
        except BaseException:
            self.restart()  # After Ctrl-C the call is still running, and its reply would be taken for the next one's.
            raise
        finally:
            with self._lock:
                self._watch = None
        used, self._cpu_seconds = reply.cpu_seconds - watch.cpu_before, reply.cpu_seconds
        if reply.peak_bytes > watch.limits.memory_bytes:
            watch.broken = watch.broken or _too_large(watch.limits)  # It came and went between two looks.
        if watch.broken or reply.outcome == "memory" or (reply.has_children and not keep_children):
            self.restart()
        if watch.broken:
            raise CallFailed(*watch.broken, used)
        value: Result = pickle.loads(reply.value)
        if reply.outcome == "refused":
            raise GamutError(value)
        if reply.outcome != "ok":
            raise CallFailed(reply.outcome, str(value), used)
        return value

    def _enforce(self, process: "subprocess.Popen[bytes]") -> None:
        while self._process is process:
            time.sleep(_POLL_SECONDS)
            watch = self._watch
            if watch is None or watch.limits == Limits() or time.monotonic() - watch.started < _POLL_SECONDS / 2:
                continue
            try:
                top = psutil.Process(process.pid)
                cpu, memory = _usage(top.children(recursive=True) + [top] * (not hasattr(os, "fork")))
            except psutil.Error:
                continue
            with self._lock:
                if self._watch is not watch or self._process is not process:
                    continue
                watch.cpu_used = max(cpu - watch.cpu_before, watch.cpu_used)
                if memory > watch.limits.memory_bytes:
                    watch.broken = _too_large(watch.limits)
                elif watch.cpu_used > watch.limits.cpu_seconds:
                    watch.broken = "timeout", f"used over {watch.limits.cpu_seconds:g} s of CPU"
                elif time.monotonic() - watch.started > watch.limits.wall_seconds:
                    watch.broken = "timeout", f"no answer within {watch.limits.wall_seconds:g} s of wall time"
                if watch.broken:
                    _terminate(process)

    def restart(self) -> int:
        """End the process and all that it started, and return its status. The next call starts another."""
        with self._lock:
            process, self._process = self._process, None
        if process is None:
            return 0
        assert process.stdin and process.stdout
        _terminate(process)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(10)
        if hasattr(os, "killpg"):
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        for pipe in (process.stdin, process.stdout):
            with contextlib.suppress(OSError):
                pipe.close()
        return process.wait()

    def close(self) -> None:
        """End the process for good. Any thread may do this, and a call in progress then fails."""
        self._closed = True
        self.restart()


def _too_large(limits: Limits) -> tuple[str, str]:
    return "memory", f"used over {limits.memory_bytes / 1e6:.0f} MB"


def _terminate(process: "subprocess.Popen[bytes]") -> None:
    if not hasattr(os, "fork"):
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
    process.terminate()


def ending(status: int) -> str:
    number = status - 128 if status > 128 else -status
    if number in signal.valid_signals() and number < 32:
        return f"killed by {signal.Signals(number).name}"
    return f"exited with status {status}"
