"""In a worker: what a call can leave behind that would slow the next one, or break it."""

import gc
import os
import signal
import sys
import threading
import time
import tracemalloc
import warnings
from pathlib import Path

_THREADS = "/proc/self/task"
_SETTLING_SECONDS = 0.005
_USUAL_RECURSION_LIMIT = 1000


class Leftovers:
    """Make it as the process starts."""

    def __init__(self) -> None:
        self._settings_at_start = _settings()

    def exist(self) -> bool:
        return _has_python_threads() or has_children() or _settings() != self._settings_at_start or _has_busy_threads()


def _has_python_threads() -> bool:
    """Even an idle one may wake later. That of tqdm, which any progress bar leaves, is known to stay idle."""
    if (others := len(sys._current_frames()) - 1) == 0:
        return False
    return others > sum(type(thread).__module__.startswith("tqdm.") for thread in threading.enumerate())


def has_children() -> bool:
    """Whether this process has a child that it has not waited for. Asking neither blocks nor reaps one."""
    if not hasattr(os, "waitid"):  # As on Windows, and on macOS before Python 3.13.
        import psutil

        return bool(psutil.Process().children())
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


def _settings() -> tuple[object, ...]:
    """Those of the whole process that code is apt to change and not change back."""
    try:
        folder = os.getcwd()
    except OSError:  # It has been deleted.
        folder = ""
    has_alarm = hasattr(signal, "getitimer") and any(signal.getitimer(signal.ITIMER_REAL))
    tracers = tracemalloc.is_tracing(), sys.gettrace(), sys.getprofile()
    strictness = _warnings_that_raise(), min(sys.getrecursionlimit(), _USUAL_RECURSION_LIMIT)
    return folder, has_alarm, tracers, strictness, gc.isenabled(), sys.stdout, sys.stderr


def _warnings_that_raise() -> list[object]:
    """Importing a library adds other filters, which cannot make the next call fail."""
    filters = [details for action, *details in warnings.filters if action == "error"]
    numpy_modes = sys.modules["numpy"].geterr() if "numpy" in sys.modules else {}
    return [*filters, *(kind for kind, mode in numpy_modes.items() if mode in ("raise", "call"))]


def _has_busy_threads() -> bool:
    """Compiled libraries keep idle threads, which do no harm. Those may spin for a moment before they sleep."""
    if sys.platform != "linux" or not _another_thread_runs():
        return False
    time.sleep(_SETTLING_SECONDS)
    return _another_thread_runs()


def _another_thread_runs() -> bool:
    others = [thread for thread in os.listdir(_THREADS) if thread != str(os.getpid())]
    return any(is_runnable(Path(_THREADS, thread)) for thread in others)


def is_runnable(thread: Path) -> bool:
    """On Linux: whether the thread with this folder in /proc is running, or would be if it had a core."""
    try:
        _, _, after_name = (thread / "stat").read_bytes().rpartition(b") ")
    except OSError:  # It has ended.
        return False
    return after_name.startswith(b"R")
