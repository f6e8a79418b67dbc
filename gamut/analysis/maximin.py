"""The mixed strategy that guarantees the most, and the saddle point that two of them make."""

from typing import Any

import numpy as np

from gamut.core.arrays import Floats

TIGHTEST_TOLERANCES: Any = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
"""The options of `linprog` that ask the most of HiGHS."""
_LARGEST_LINEAR_PROGRAM = 200_000
_CLEARLY_POSITIVE = 1e-9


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
        options=TIGHTEST_TOLERANCES,
    )
    if not result.success or result.x is None:
        raise ArithmeticError(f"The maximin linear program failed: {result.message}")
    strategy = np.maximum(result.x[:rows], 0)
    strategy /= strategy.sum()
    return strategy, float((strategy @ matrix).min())


def sole_saddle_point(payoffs: Floats) -> tuple[Floats, Floats] | None:
    """The equilibrium of a two-player constant-sum game, if it is clearly the only one. Any other game gives None.

    That is so of a strictly complementary solution on a nonsingular square of actions.
    """
    if len(payoffs) != 2 or payoffs[0].size > _LARGEST_LINEAR_PROGRAM:
        return None
    row_payoffs, column_payoffs = payoffs
    payoff_range = np.ptp(row_payoffs)
    is_constant_sum = np.ptp(row_payoffs + column_payoffs) <= 1e-13 * payoff_range
    if payoff_range == 0 or not is_constant_sum:
        return None

    matrix = (row_payoffs - row_payoffs.min()) / payoff_range + 1
    try:
        x, value = maximin(matrix)
        y, _ = maximin(-matrix.T)
    except ArithmeticError:
        return None

    row_support = x > _CLEARLY_POSITIVE
    column_support = y > _CLEARLY_POSITIVE
    rank = np.linalg.matrix_rank(matrix[np.ix_(row_support, column_support)], tol=_CLEARLY_POSITIVE)
    best_rows = matrix @ y > value - _CLEARLY_POSITIVE
    best_columns = x @ matrix < value + _CLEARLY_POSITIVE
    is_sole = (
        row_support.sum() == column_support.sum() == rank
        and np.array_equal(best_rows, row_support)
        and np.array_equal(best_columns, column_support)
    )
    return (x, y) if is_sole else None
