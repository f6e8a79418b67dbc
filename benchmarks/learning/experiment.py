"""The learning benchmark, and single matches, from Python."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gamut.benchmarks.experiments import run_and_read
from gamut.benchmarks.learning.measures import Length
from gamut.benchmarks.learning.plan import LearningPlan
from gamut.benchmarks.runs.games import choose_games
from gamut.core.files import PathLike
from gamut.execution.options import ExecutionOptions

if TYPE_CHECKING:
    import pandas


def bench_learning(
    agents: Any = None,
    *,
    suite: PathLike | None = None,
    games: Any = None,
    size: str | Sequence[str] | None = None,
    instances: int | None = None,
    files: PathLike | Sequence[PathLike] | None = None,
    runs: int = 10,
    rounds: int = 100_000,
    scored: int | None = None,
    cap: float = 600,
    out: PathLike | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> "pandas.DataFrame":
    """`gamut bench learning`, with its flags as keywords. Returns every row of the run; without `out`, none is kept.

    `agents` is a list of names and classes, or a dict that labels them.
    """
    where = ExecutionOptions(jobs, scheduler, progress)
    chosen = choose_games(suite, games, size, instances, files, seed, normalize=(-1, 1)).resuming(out)
    return run_and_read(LearningPlan(chosen, agents, runs, Length.checked(rounds, scored), cap, where), out, where)
