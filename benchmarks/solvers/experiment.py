"""The solver benchmark from Python."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gamut.benchmarks.experiments import run_and_read
from gamut.benchmarks.runs.games import choose_games
from gamut.benchmarks.solvers.plan import SolverPlan
from gamut.core.files import PathLike
from gamut.execution.options import ExecutionOptions
from gamut.solvers.attempt import SolveOptions

if TYPE_CHECKING:
    import pandas


def bench_solvers(
    solvers: Any = None,
    *,
    suite: PathLike | None = None,
    games: Any = None,
    size: str | Sequence[str] | None = None,
    instances: int | None = None,
    files: PathLike | Sequence[PathLike] | None = None,
    cap: float = 60,
    tolerance: float = 1e-6,
    memory: float | None = None,
    dominance: str = "none",
    out: PathLike | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> "pandas.DataFrame":
    """`gamut bench solvers`, with its flags as keywords. Returns every row of the run; without `out`, none is kept.

    `solvers` is a list of names and functions, or a dict that labels them. An item of `games` may be a dict, as in a
    suite's file.
    """
    where = ExecutionOptions(jobs, scheduler, progress)
    chosen = choose_games(suite, games, size, instances, files, seed).resuming(out)
    return run_and_read(SolverPlan(chosen, solvers, SolveOptions(cap, tolerance, memory, dominance), where), out, where)
