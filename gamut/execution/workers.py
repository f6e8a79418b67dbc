"""Processes that run calls under limits, can be killed at any moment, and leave nothing behind.

They are started through `subprocess`, so they work inside Dask's daemonic workers and need no `__main__` guard. This is
the caller's side. What runs inside them is in worker_process.py.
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
from typing import NamedTuple, TypeAlias, TypeVar, TypeVarTuple

import psutil

from gamut.core import spelling
from gamut.core.errors import GamutError
from gamut.execution.worker_process import (
    CAN_FORK,
    SIGNAL_STATUS_OFFSET,
    CallFailed,
    FailureKind,
    Reply,
    cpu_seconds_of,
    kill_descendants,
)

__all__ = ["CallFailed", "FailureKind", "Limits", "Worker", "how_it_ended", "most_memory"]

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
_Process: TypeAlias = "subprocess.Popen[bytes]"

_PROGRAM = (
    "import json, sys; "
    "sys.path[:] = json.loads(sys.argv[1]); "
    "from gamut.execution.worker_process import main; "
    "main({parent_pid})"
)
_ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "BLIS_NUM_THREADS": "1",
    "NUMBA_NUM_THREADS": "1",
    "NUMEXPR_NUM_THREADS": "1",
    "RAYON_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
_POLL_SECONDS = 0.05
_CLEARING_UP_SECONDS = 10
_FIRST_REAL_TIME_SIGNAL = 32


class Limits(NamedTuple):
    """What one call may use, counting every process that it starts."""

    cpu_seconds: float = math.inf
    wall_seconds: float = math.inf
    memory_bytes: float = math.inf


_UNLIMITED = Limits()


@functools.cache
def most_memory() -> float:
    """The limit in bytes where the user sets none. It stops a runaway before that takes the whole machine down."""
    return 0.75 * psutil.virtual_memory().total


def how_it_ended(status: int) -> str:
    """Put a process's exit status into words. A signal may be given in Python's way or in a shell's.

    Examples
    --------
    >>> how_it_ended(3)
    'exited with status 3'
    >>> how_it_ended(-15), how_it_ended(143)
    ('killed by SIGTERM', 'killed by SIGTERM')
    """
    number = status - SIGNAL_STATUS_OFFSET if status > SIGNAL_STATUS_OFFSET else -status
    if number in signal.valid_signals() and number < _FIRST_REAL_TIME_SIGNAL:
        return f"killed by {signal.Signals(number).name}"
    return f"exited with status {status}"


class _Usage(NamedTuple):
    cpu_seconds: float
    memory_bytes: int


class _Breach(NamedTuple):
    """The limit that a call broke."""

    kind: FailureKind
    detail: str


class _Meter:
    """What one call has been seen to use, and whether that broke its limits."""

    def __init__(self, limits: Limits, cpu_seconds_before: float) -> None:
        self.limits = limits
        self.cpu_seconds = 0.0
        self.breach: _Breach | None = None
        self._cpu_seconds_before = cpu_seconds_before
        self._started = time.monotonic()

    @property
    def wall_seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def is_worth_polling(self) -> bool:
        """A poll reads the system's table of processes, which costs more than many a short call."""
        return self.limits != _UNLIMITED and self.wall_seconds >= _POLL_SECONDS / 2

    def record_poll(self, usage: _Usage) -> None:
        self.cpu_seconds = max(usage.cpu_seconds - self._cpu_seconds_before, self.cpu_seconds)
        if usage.memory_bytes > self.limits.memory_bytes:
            self.breach = self._memory_breach()
        elif self.cpu_seconds > self.limits.cpu_seconds:
            self.breach = _Breach("timeout", f"used over {self.limits.cpu_seconds:g} s of CPU")
        elif self.wall_seconds > self.limits.wall_seconds:
            self.breach = _Breach("timeout", f"no answer within {self.limits.wall_seconds:g} s of wall time")

    def record_reply(self, reply: Reply) -> None:
        """The runner's own figures are exact, and they show a peak of memory that came and went between two polls."""
        self.cpu_seconds = reply.total_cpu_seconds - self._cpu_seconds_before
        if self.breach is None and reply.peak_bytes > self.limits.memory_bytes:
            self.breach = self._memory_breach()

    def _memory_breach(self) -> _Breach:
        return _Breach("memory", f"used over {self.limits.memory_bytes / 1e6:.0f} MB")


class Worker:
    """One process, started on the first call and again after any that killed it. Module state lasts between calls."""

    def __init__(self) -> None:
        self._process: _Process | None = None
        self._total_cpu_seconds = 0.0
        """What the process had used by its last reply."""
        self._meter: _Meter | None = None
        """The meter of the call in progress, which the thread that enforces limits shares."""
        self._lock = threading.Lock()
        self._closed = False

    @property
    def running(self) -> bool:
        """Whether the next call will find the state that the last one left."""
        return self._process is not None

    def call(
        self,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        limits: Limits | None = None,
        keep_children: bool = False,
    ) -> Result:
        """Return `function(*arguments)`, computed in the process, where messages spell parameters as they do here.

        The function's GamutError is raised here, and any other failure as CallFailed. If the call leaves processes
        running, the worker is restarted to be rid of them, unless `keep_children`.
        """
        pickled_call = pickle.dumps((function, arguments))
        process = self._running_process()
        meter = _Meter(limits or _UNLIMITED, self._total_cpu_seconds)
        reply = self._exchange(process, pickled_call, meter)
        meter.record_reply(reply)
        self._total_cpu_seconds = reply.total_cpu_seconds

        if meter.breach is not None:
            self.restart()
            raise CallFailed(meter.breach.kind, meter.breach.detail, meter.cpu_seconds)
        if reply.outcome == "memory" or (reply.has_children and not keep_children):
            self.restart()

        if reply.outcome == "ok":
            result: Result = pickle.loads(reply.pickled_value)
            return result
        message: str = pickle.loads(reply.pickled_value)
        if reply.outcome == "refused":
            raise GamutError(message)
        raise CallFailed(reply.outcome, message, meter.cpu_seconds)

    def restart(self) -> int:
        """End the process and all that it started, and return its status. The next call starts another."""
        with self._lock:
            process = self._process
            self._process = None
        if process is None:
            return 0
        return _end_process(process)

    def close(self) -> None:
        """End the process for good. Any thread may do this, and a call in progress then fails."""
        self._closed = True
        self.restart()

    def _running_process(self) -> _Process:
        with self._lock:
            if self._closed:
                raise CallFailed("crash", "the worker was closed")
            if self._process is None:
                self._total_cpu_seconds = 0.0
                self._process = _start_process()
                threading.Thread(target=self._enforce_limits, args=(self._process,), daemon=True).start()
            return self._process

    def _exchange(self, process: _Process, pickled_call: bytes, meter: _Meter) -> Reply:
        """Send a request and wait for the reply. Meanwhile the meter's limits are enforced."""
        assert process.stdin
        assert process.stdout
        self._meter = meter
        try:
            pickle.dump((pickled_call, spelling.in_shell()), process.stdin)
            process.stdin.flush()
            return Reply(*pickle.load(process.stdout))
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            status = self.restart()
            if meter.breach is not None:
                raise CallFailed(meter.breach.kind, meter.breach.detail, meter.cpu_seconds) from None
            raise CallFailed("crash", how_it_ended(status), meter.cpu_seconds) from None
        except BaseException:
            self.restart()  # After Ctrl-C the call is still running, and its reply would be taken for the next one's.
            raise
        finally:
            with self._lock:
                self._meter = None

    def _enforce_limits(self, process: _Process) -> None:
        """In a thread, for as long as the process lasts: poll it, and end it when a call breaks a limit."""
        while self._process is process:
            time.sleep(_POLL_SECONDS)
            meter = self._meter
            if meter is None or not meter.is_worth_polling:
                continue
            try:
                usage = _usage(process)
            except psutil.Error:
                continue
            with self._lock:
                if self._meter is not meter or self._process is not process:
                    continue  # The call ended during the poll.
                meter.record_poll(usage)
                if meter.breach is not None:
                    _terminate(process)


def _start_process() -> _Process:
    program = _PROGRAM.format(parent_pid=os.getpid())
    import_path = json.dumps([str(folder) for folder in sys.path])
    return subprocess.Popen(
        [sys.executable, "-P", "-c", program, import_path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | _ONE_THREAD,
        start_new_session=True,  # Ctrl-C is for the run, which then closes its workers in good order.
    )


def _usage(process: _Process) -> _Usage:
    """The CPU time and resident memory of the runner and all that it started. The supervisor's do not count."""
    root = psutil.Process(process.pid)
    members = root.children(recursive=True)
    if not CAN_FORK:
        members.append(root)  # There is no supervisor, so this is the runner.
    cpu_seconds, memory_bytes = 0.0, 0
    for member in members:
        with contextlib.suppress(psutil.Error), member.oneshot():
            cpu_seconds += cpu_seconds_of(member)
            memory_bytes += member.memory_info().rss
    return _Usage(cpu_seconds, memory_bytes)


def _terminate(process: _Process) -> None:
    """Tell the supervisor to kill the runner and its descendants. Where there is no supervisor, do so from here."""
    if not CAN_FORK:
        with contextlib.suppress(psutil.Error):
            kill_descendants(process.pid)
    process.terminate()


def _end_process(process: _Process) -> int:
    """Give the supervisor time to clear up, kill whatever is left of its process group, and return its status."""
    assert process.stdin
    assert process.stdout
    _terminate(process)
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(_CLEARING_UP_SECONDS)
    if hasattr(os, "killpg"):
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for pipe in (process.stdin, process.stdout):
        with contextlib.suppress(OSError):
            pipe.close()
    return process.wait()
