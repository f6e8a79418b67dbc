"""Every figure of the reports, as a function that draws rows of `gamut.results` on the Matplotlib axes it is given."""

from gamut.core.extras import require_installed

require_installed("gamut.plots", "matplotlib", "pandas")

from gamut.benchmarks.solvers.figures import (  # noqa: E402
    every_run,
    growth_with_size,
    performance_profile,
    runtime_quartiles,
    solved_within_time,
    solver_against_solver,
)

__all__ = [
    "every_run",
    "growth_with_size",
    "performance_profile",
    "runtime_quartiles",
    "solved_within_time",
    "solver_against_solver",
]
