"""Where work is done, and under which limits."""

from dataclasses import dataclass

from gamut.core.errors import GamutError
from gamut.core.options import Flag, Options, count_field, field
from gamut.core.spelling import option
from gamut.execution.pool import available_cores
from gamut.execution.workers import Limits, most_memory

RUNNING = "where it runs"
"""The heading of these options in the help."""


@dataclass(frozen=True, kw_only=True)
class ExecutionOptions(Options):
    jobs: int | None = count_field(None, "worker processes (default: one a core)", heading=RUNNING)
    scheduler: str | None = field(None, Flag("run on this Dask scheduler's workers", "ADDRESS", heading=RUNNING))
    progress: bool = field(False, None)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.jobs is not None and self.scheduler is not None:
            both = f"{option('jobs')} and {option('scheduler')}"
            raise GamutError(f"A scheduler's workers decide the number of jobs. Give one of {both}.")

    @property
    def is_local(self) -> bool:
        return self.scheduler is None

    @property
    def crowding(self) -> float:
        """How many jobs share each core, and at least 1. Limits on wall time must stretch by this much."""
        return max((self.jobs or 1) / available_cores(), 1.0)

    def limits(self, cap: float) -> Limits:
        """For a call of a user's code. The backstop for one that sleeps leaves room for one that waits for a core."""
        return Limits(cpu_seconds=cap, wall_seconds=(2 * cap + 2) * self.crowding, memory_bytes=most_memory())
