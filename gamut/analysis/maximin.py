"""The strategy that guarantees the most."""

import numpy as np

from gamut.core.arrays import Floats


def maximin(matrix: Floats) -> tuple[Floats, float]:
    """The row player's maximin mixture, and the payoff that it guarantees."""
    from scipy.optimize import linprog

    rows, columns = matrix.shape
    shifted = matrix / 2 - matrix.min() / 2
    result = linprog(
        np.append(np.zeros(rows), -1),
        A_ub=np.column_stack([-shifted.T / (shifted.max() or 1), np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[1.0] * rows + [0.0]],
        b_eq=[1.0],
        options={"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10},
    )
    if result.status != 0 or result.x is None:
        raise ArithmeticError(f"The maximin linear program failed: {result.message}")
    mixture = np.maximum(result.x[:-1], 0)
    mixture /= mixture.sum()
    return mixture, float((mixture @ matrix).min())
