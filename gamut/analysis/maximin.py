"""The mixed strategy that guarantees the most."""

import numpy as np

from gamut.core.arrays import Floats


def maximin(matrix: Floats) -> tuple[Floats, float]:
    """The row player's maximin strategy, and the payoff that it guarantees."""
    from scipy.optimize import linprog

    rows, columns = matrix.shape
    # Halving first keeps the differences from overflowing.
    shifted = matrix / 2 - matrix.min() / 2
    scaled = shifted / (shifted.max() or 1)
    # The variables are the mixed strategy and then the value to maximise, which every column must pay.
    result = linprog(
        np.append(np.zeros(rows), -1),
        A_ub=np.column_stack([-scaled.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[1.0] * rows + [0.0]],
        b_eq=[1.0],
        options={"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10},
    )
    if not result.success or result.x is None:
        raise ArithmeticError(f"The maximin linear program failed: {result.message}")
    strategy = np.maximum(result.x[:rows], 0)
    strategy /= strategy.sum()
    return strategy, float((strategy @ matrix).min())
