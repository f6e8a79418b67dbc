"""The simplex method for a zero-sum game, in plain NumPy.

`analysis.maximin` is sturdier, but importing SciPy's linear programming takes longer than all the rest of a command.
"""

from collections.abc import Callable

import numpy as np

from gamut.core.arrays import Floats

_TRUE_VALUES = -2
_PERTURBED_VALUES = -1
_OBJECTIVE = -1
_PERTURBATION = 1e-9
_LEAST_IMPROVEMENT = 1e-13
_LEAST_PIVOT = 1e-9
_ROUNDING = 1e-15
_MOST_PIVOTS_PER_ACTION = 20


def saddle_point(row_payoffs: Floats, has_time: Callable[[], bool]) -> list[Floats] | None:
    """Both players' optimal strategies, for payoffs in 0..1. None if rounding breaks the method, or time runs out.

    With A the payoffs plus 1, this maximises sum(y) subject to Ay <= 1 and y >= 0. The column player's strategy is
    proportional to y, and the row player's to the constraints' prices.
    """
    rows, columns = row_payoffs.shape
    # A row for each basic variable, and then the objective. A column for each nonbasic one, and then the basic
    # variables' values twice. The perturbed values choose the pivots, so that ties cannot lead round a cycle.
    tableau = np.zeros((rows + 1, columns + 2))
    tableau[:rows, :columns] = row_payoffs + 1
    tableau[:rows, _TRUE_VALUES] = 1
    tableau[:rows, _PERTURBED_VALUES] = 1 + _PERTURBATION * np.sin(np.arange(rows))
    tableau[_OBJECTIVE, :columns] = -1
    # The variables are numbered as the actions are: each row's slack, and then each column's weight.
    basic, nonbasic = np.arange(rows), np.arange(rows, rows + columns)
    coefficients, costs = tableau[:rows, :columns], tableau[_OBJECTIVE, :columns]

    for _ in range(_MOST_PIVOTS_PER_ACTION * (rows + columns)):
        if costs.min() > -_LEAST_IMPROVEMENT:
            weights = np.zeros(rows + columns)
            weights[nonbasic[nonbasic < rows]] = costs[nonbasic < rows]
            weights[basic[basic >= rows]] = tableau[:rows, _TRUE_VALUES][basic >= rows]
            weights[weights < _ROUNDING] = 0
            return [strategy / strategy.sum() for strategy in (weights[:rows], weights[rows:])]

        edge_lengths = np.sqrt(1 + np.einsum("ij,ij->j", coefficients, coefficients))
        column = int((costs / edge_lengths).argmin())
        limiting = np.flatnonzero(coefficients[:, column] > _LEAST_PIVOT)
        if len(limiting) == 0 or not has_time():
            return None
        row = int(limiting[(tableau[limiting, _PERTURBED_VALUES] / coefficients[limiting, column]).argmin()])
        _pivot(tableau, row, column)
        basic[row], nonbasic[column] = nonbasic[column], basic[row]
    return None


def _pivot(tableau: Floats, row: int, column: int) -> None:
    """The leaving variable takes over the entering variable's column."""
    entering = tableau[:, column].copy()
    tableau[:, column] = 0
    tableau[row, column] = 1
    pivot_row = tableau[row] / entering[row]
    tableau -= np.outer(entering, pivot_row)
    tableau[row] = pivot_row
