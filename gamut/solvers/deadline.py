"""A cap on a search that runs in this process, and so must watch the clock itself."""

import time

from gamut.core.errors import Unfinished


class OutOfTime(Unfinished):
    """A higher cap would let the search go on."""


class Deadline:
    """It counts this thread's CPU time from when it is made."""

    def __init__(self, cap: float) -> None:
        self._cap = cap
        self._start = time.thread_time()

    @property
    def seconds_left(self) -> float:
        return max(self._cap - (time.thread_time() - self._start), 0.0)

    def check(self) -> None:
        if not self.seconds_left:
            raise self.reached()

    def reached(self) -> OutOfTime:
        return OutOfTime(f"the search reached its cap of {self._cap:g} s")
