"""The solver benchmark from Python."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gamut.benchmarks.experiments import results
from gamut.benchmarks.runs.games import choose_games
from gamut.benchmarks.runs.running import Where, execute, run_folder
from gamut.benchmarks.solvers.attempt import Rules
from gamut.benchmarks.solvers.plan import SolverPlan
from gamut.core.extras import require_installed
from gamut.core.files import PathLike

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
    require_installed("bench_solvers", "pandas")
    where = Where(jobs, scheduler, progress)
    chosen = choose_games(suite, games, size, instances, files, seed)
    plan = SolverPlan(chosen, solvers, Rules(cap, tolerance, memory, dominance), where)
    with run_folder(out) as folder:
        execute(plan, folder, where)
        return results(folder)
