"""How a call can fail, and what is kept of the failure. Both sides of a worker import this."""

import contextlib
import errno
import signal
from collections.abc import Iterator
from typing import Literal, get_args

from gamut.core.errors import GamutError

FailureKind = Literal["timeout", "memory", "crash", "error"]
FAILURE_KINDS: tuple[FailureKind, ...] = get_args(FailureKind)

SIGNAL_STATUS_OFFSET = 128
"""As in a shell, the status 128 + n says that signal n killed the process."""

_OUR_PACKAGE, _, _ = __name__.partition(".")
_FIRST_REAL_TIME_SIGNAL = 32
_LONGEST_TRACEBACK = 4000
_NO_ROOM_FOR_A_PROCESS = (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE)


class CallFailed(Exception):
    """A call broke a limit, killed its process, or raised an exception other than GamutError."""

    def __init__(
        self, kind: FailureKind, detail: str, cpu_seconds: float = 0.0, *, traceback: str = "", exit_status: int = 0
    ) -> None:
        super().__init__(detail)
        self.kind: FailureKind = kind
        self.cpu_seconds = cpu_seconds
        """What the call was last seen to have used."""
        self.traceback = traceback
        self.exit_status = exit_status
        """That of the process whose end was the failure, if there is one."""
        self.output = ""
        """The end of what was printed."""


class CallRefused(GamutError):
    """A GamutError that was raised in another process."""

    kind: FailureKind = "error"

    def __init__(self, message: str, traceback: str = "") -> None:
        super().__init__(message)
        self.traceback = traceback
        self.output = ""


class MachineFault(GamutError):
    """A task could not be done for a reason that is no entrant's, such as a full disk. It has no result."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause.rstrip(".")

    def __str__(self) -> str:
        return f"The machine failed: {self.cause}. Mend that, and run the same command again."


@contextlib.contextmanager
def starting_a_process() -> Iterator[None]:
    """Around our own start of a process for an entrant: the system's lack of room for it is a MachineFault."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM_FOR_A_PROCESS:
            raise MachineFault(f"A process could not be started: {error.strerror}") from None
        raise


def traceback_of(error: BaseException) -> str:
    """The end of its traceback, from the first frame of the user's own code if there is one."""
    import traceback

    if isinstance(error, (CallFailed, CallRefused)):
        return error.traceback
    if isinstance(error, GamutError) and error.__cause__:
        error = error.__cause__  # It only says whose exception this was.
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(f"{_OUR_PACKAGE}."):
        frames = frames.tb_next
    lines = traceback.format_exception(type(error), error, frames or error.__traceback__)
    return "".join(lines)[-_LONGEST_TRACEBACK:]


def fatal_signal(status: int) -> str | None:
    """The name of the signal that an exit status stands for, in Python's way or in a shell's."""
    number = status - SIGNAL_STATUS_OFFSET if status > SIGNAL_STATUS_OFFSET else -status
    if number in signal.valid_signals() and number < _FIRST_REAL_TIME_SIGNAL:
        return signal.Signals(number).name
    return None


def how_it_ended(status: int) -> str:
    """Put a process's exit status into words.

    Examples
    --------
    >>> how_it_ended(3)
    'exited with status 3'
    >>> how_it_ended(-15), how_it_ended(143)
    ('killed by SIGTERM', 'killed by SIGTERM')
    """
    if name := fatal_signal(status):
        return f"killed by {name}"
    return f"exited with status {status}"
