"""The inside of a worker: a runner that answers calls, under a supervisor that outlives it to clear up.

A solver can hold the GIL for ever, so only another process can end it. The supervisor also ends the runner when the
run's own process dies, and inherits whatever the runner leaves behind.
"""

import contextlib
import os
import pickle
import signal
import sys
import threading
import time
from typing import NamedTuple, NoReturn

from gamut.core.errors import GamutError

_PR_SET_CHILD_SUBREAPER = 36


class CallFailed(Exception):
    """`kind` is timeout, memory, crash or error. `cpu_seconds` is what the call was last seen to have used."""

    def __init__(self, kind: str, detail: str, cpu_seconds: float = 0.0) -> None:
        super().__init__(detail)
        self.kind, self.cpu_seconds = kind, cpu_seconds


class Reply(NamedTuple):
    outcome: str
    """One of ok, refused (a GamutError), or a kind of CallFailed."""
    value: bytes
    cpu_seconds: float
    """The runner's total so far."""
    has_children: bool
    peak_bytes: int
    """The most memory that the runner has held, if that was reached during this call; otherwise 0."""


def cpu_seconds() -> float:
    """The CPU time of this process, and of its children that have been waited for."""
    if sys.platform == "win32":
        return time.process_time()
    import resource

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def has_children() -> bool:
    if not hasattr(os, "waitid"):
        return False
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


def living_children_seconds() -> float:
    """The CPU time of the processes that this one has started and that are still there, such as a solver's helper."""
    total = 0.0
    if has_children():
        import psutil

        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                total += sum(child.cpu_times()[:4])
    return total


def _adopt_orphans() -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _supervise(runner: int, parent: int) -> NoReturn:
    def end_runner(*_: object) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(runner, signal.SIGKILL)

    def watch_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        end_runner()

    signal.signal(signal.SIGTERM, end_runner)
    threading.Thread(target=watch_parent, daemon=True).start()
    os.closerange(0, 2)
    while (ended := os.wait())[0] != runner:
        pass
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    while has_children():
        import psutil

        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                child.kill()
        os.wait()
    # Where orphans cannot be adopted they are still in this group, which the run's process kills after this exit.
    status = os.waitstatus_to_exitcode(ended[1])
    os._exit(status if status >= 0 else 128 - status)


def _serve() -> NoReturn:
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever the called code prints, however much, goes nowhere.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    own_id = os.getpid()
    while True:
        try:
            request = pickle.load(calls)
        except EOFError:
            os._exit(0)
        peak_before = _peak_bytes()
        try:
            function, arguments = pickle.loads(request)
            outcome, value = "ok", pickle.dumps(function(*arguments))
        except GamutError as error:
            outcome, value = "refused", pickle.dumps(str(error))
        except CallFailed as error:
            outcome, value = error.kind, pickle.dumps(str(error))
        except MemoryError:
            outcome, value = "memory", pickle.dumps("out of memory")
        except Exception as error:
            outcome, value = "error", pickle.dumps(f"{type(error).__name__}: {error}"[:500])
        if os.getpid() != own_id:
            os._exit(0)  # The called code forked, and this is the copy.
        peak = _peak_bytes()
        pickle.dump(
            tuple(
                Reply(
                    outcome,
                    value,
                    cpu_seconds() + living_children_seconds(),
                    has_children(),
                    peak * (peak > peak_before),
                )
            ),
            replies,
        )
        replies.flush()


def main(parent: int) -> NoReturn:
    if hasattr(os, "fork"):
        _adopt_orphans()
        if runner := os.fork():
            _supervise(runner, parent)
        _adopt_orphans()
    try:
        _serve()
    except SystemExit as exit:
        os._exit(exit.code if isinstance(exit.code, int) else int(exit.code is not None))
    except BaseException:
        os._exit(1)
