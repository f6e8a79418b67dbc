"""Where work is done, and under which limits."""

from typing import NamedTuple

from gamut.core.errors import require
from gamut.execution.pool import available_cores
from gamut.execution.workers import Limits, most_memory


class ExecutionOptions(NamedTuple):
    jobs: int | None = None
    scheduler: str | None = None
    progress: bool = False

    def checked(self) -> "ExecutionOptions":
        require(self.jobs is None or (type(self.jobs) is int and self.jobs > 0), "jobs must be a positive integer.")
        require(self.jobs is None or self.scheduler is None, "With a scheduler, its workers decide the jobs. Give one.")
        return self

    @property
    def crowding(self) -> float:
        """How many jobs share each core, at least 1. Limits on wall time must stretch by this much."""
        return max((self.jobs or 1) / available_cores(), 1.0)

    def limits(self, cap: float) -> Limits:
        """For a call of a user's code. The backstop for one that sleeps leaves room for one that waits for a core."""
        return Limits(cap, (2 * cap + 2) * self.crowding, most_memory())
