"""One path in each of many games, so that small games do not wait for Python between them.

The games' payoffs lie in 0..1. A profile is one row of `profiles`, which is NaN if the path does not end in time.
"""

import numpy as np

from gamut.core.arrays import Floats
from gamut.execution.compiling import without_gil
from gamut.solvers.kernels.global_newton import trace_path
from gamut.solvers.kernels.lemke_howson import follow_path
from gamut.solvers.kernels.supports import RestrictedGame
from gamut.solvers.kernels.tableau import FOUND


@without_gil
def lemke_howson_paths(
    column_payoffs: Floats, row_payoffs: Floats, dropped: int, max_pivots: int, target: float, profiles: Floats
) -> None:
    """The arguments are those of `follow_path`, with the game as each array's first axis."""
    _, rows, _ = column_payoffs.shape
    for game in range(len(profiles)):
        x, y = profiles[game, :rows], profiles[game, rows:]
        outcome, _ = follow_path(column_payoffs[game], row_payoffs[game], dropped, max_pivots, target, x, y)
        if outcome != FOUND:
            profiles[game].fill(np.nan)


@without_gil
def global_newton_paths(
    scratch: RestrictedGame, payoffs: Floats, ray: Floats, max_steps: int, target: float, profiles: Floats
) -> None:
    """`scratch` is any game of this size. It is overwritten with each row of `payoffs` in turn."""
    point = np.empty(len(ray) + 1)  # Every action's probability, and then the ray's scale.
    for game in range(len(profiles)):
        for position in range(len(scratch.payoffs)):
            scratch.payoffs[position] = payoffs[game, position]
        found, _ = trace_path(scratch, ray, target, max_steps, point)
        for action in range(len(ray)):
            profiles[game, action] = point[action] if found else np.nan
