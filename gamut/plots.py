"""Every figure of the reports, as a function that draws rows of `gamut.results` on the Matplotlib axes it is given."""

from gamut.core.extras import require_installed

require_installed("gamut.plots", "matplotlib", "pandas")

from gamut.benchmarks.learning.convergence import convergence_curves  # noqa: E402
from gamut.benchmarks.learning.figures import (  # noqa: E402
    agent_against_agent,
    head_to_head,
    learning_curves,
    pairwise_wins,
    payoff_quartiles,
)
from gamut.benchmarks.learning.meta_report import ranks_by_method  # noqa: E402
from gamut.benchmarks.learning.paths import policy_paths  # noqa: E402
from gamut.benchmarks.report.figures import mean_ranks, pairwise_differences  # noqa: E402
from gamut.benchmarks.solvers.anytime.figures import regret_against_time  # noqa: E402
from gamut.benchmarks.solvers.figures import (  # noqa: E402
    every_run,
    growth_with_size,
    performance_profile,
    runtime_quartiles,
    solved_within_time,
    solver_against_solver,
)
from gamut.benchmarks.solvers.hardness.figures import time_against  # noqa: E402
from gamut.benchmarks.taikun.figures import training_curves, win_rates  # noqa: E402
from gamut.benchmarks.turing.figures import (  # noqa: E402
    calibration,
    detector_by_emulator,
    detector_leaderboard,
    emulator_leaderboard,
)
from gamut.benchmarks.turing.play_figures import (  # noqa: E402
    contributions_by_round,
    play_side_by_side,
    separating_features,
)

__all__ = [
    "agent_against_agent",
    "calibration",
    "contributions_by_round",
    "convergence_curves",
    "detector_by_emulator",
    "detector_leaderboard",
    "emulator_leaderboard",
    "every_run",
    "growth_with_size",
    "head_to_head",
    "learning_curves",
    "mean_ranks",
    "pairwise_differences",
    "pairwise_wins",
    "payoff_quartiles",
    "performance_profile",
    "play_side_by_side",
    "policy_paths",
    "ranks_by_method",
    "regret_against_time",
    "runtime_quartiles",
    "separating_features",
    "solved_within_time",
    "solver_against_solver",
    "time_against",
    "training_curves",
    "win_rates",
]
