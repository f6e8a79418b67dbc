"""What may befall a task that is not the entrant's doing, and how often the task is then tried."""

import errno
import os
import shutil
import sys
import tempfile
from typing import NamedTuple

from gamut.core.files import NO_ROOM
from gamut.core.text import printable
from gamut.execution.failures import fatal_signal

_SIGNALS_FROM_OUTSIDE = {"SIGHUP", "SIGINT", "SIGKILL", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2", "SIGXCPU"}
"""Those that people, batch systems and the out-of-memory killer send. A faulty program gets others, such as SIGSEGV."""
_LONGEST_LINE = 200
_LEAST_FREE_BYTES = 1 << 16


class Incident(NamedTuple):
    description: str
    most_tries: int
    last_result_stands: bool = True
    """What happens on every try is the entrant's doing, or does no harm to a measure of CPU time."""


PAUSED = Incident("it was paused", most_tries=2)
STARVED = Incident("it failed while it was short of a core", most_tries=2)
INHERITED_MEMORY = Incident("earlier tasks may have held some of its memory", most_tries=2)
SIGNALLED = Incident("a signal ended it or kept it stopped", most_tries=3)


def system_failure(description: str) -> Incident:
    return Incident(description, most_tries=3, last_result_stands=False)


def incident_of_exit(status: int) -> Incident | None:
    name = fatal_signal(status)
    if name == "SIGXFSZ":
        return system_failure(os.strerror(errno.EFBIG))
    return SIGNALLED if name in _SIGNALS_FROM_OUTSIDE else None


def lack_of_disk(last_words: str) -> Incident | None:
    """Whether a full disk explains a failure. Programs in any language say so in the system's own words."""
    # With no limit on a file's size, "File too large" is more likely the entrant's own complaint.
    numbers = [number for number in NO_ROOM if number != errno.EFBIG or _file_size_is_limited()]
    for line in last_words.splitlines():
        if any(os.strerror(number) in line for number in numbers):
            return system_failure(printable(line.strip()[-_LONGEST_LINE:]))
    try:
        folder = tempfile.gettempdir()
        is_full = shutil.disk_usage(folder).free < _LEAST_FREE_BYTES
    except OSError as error:
        return system_failure(str(error))
    return system_failure(f"The temporary folder {folder} is full") if is_full else None


def _file_size_is_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
    return limit != resource.RLIM_INFINITY
