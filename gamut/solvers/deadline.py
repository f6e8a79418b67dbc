"""A cap on a search that runs in this process, and so must watch the clock itself."""

import time

from gamut.core.errors import Unfinished


class Deadline:
    """It counts this thread's CPU time from when it is made."""

    def __init__(self, cap: float) -> None:
        self._cap = cap
        self._start = time.thread_time()

    def seconds_left(self) -> float:
        """Raises `Unfinished` if there are none."""
        seconds = self._cap - (time.thread_time() - self._start)
        if seconds <= 0:
            raise self.reached()
        return seconds

    def reached(self) -> Unfinished:
        return OutOfTime(f"the search reached its cap of {self._cap:g} s")


class OutOfTime(Unfinished):
    """A higher cap would let the search go on."""
