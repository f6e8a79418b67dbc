"""Whether the rounding of a two-player game's payoffs changes the number of its equilibria.

Enumeration is exact for the payoffs as they are stored. But scaling a degenerate game breaks its ties by a little, and
that can leave just one point of a whole segment of equilibria, or split one into several.
"""

import numpy as np

from gamut.analysis.bimatrix.exact import exact_vertices
from gamut.analysis.bimatrix.floating import Doubt, proved_vertices
from gamut.analysis.bimatrix.rational import Polytope, are_simple, as_integers
from gamut.analysis.bimatrix.walk import Spend
from gamut.analysis.tolerance import SURELY_A_TIE, ULPS_OF_ROUNDING
from gamut.core.arrays import Bools, Floats

_SURELY_NO_TIE = 1e-7
_ROUNDED_ABOVE = 2.0**48
"""Beyond this, a payoff may be an integer only because it was rounded."""


def are_exact(payoffs: Floats) -> bool:
    """Whether no payoff shows a sign of rounding."""
    return bool(np.abs(payoffs).max() < _ROUNDED_ABOVE) and all(are_simple(own_payoffs) for own_payoffs in payoffs)


def ideal_count(payoffs: Floats, exact_count: int, spend: Spend) -> int:
    """How many extreme equilibria it has once near ties count as ties. Raises `Doubt` if that is unclear.

    Where there are several, it may count too many. `exact_count` is that of the payoffs as they are.
    """
    row_payoffs, column_payoffs = payoffs
    opponent_payoffs = column_payoffs, row_payoffs.T
    polytopes = [Polytope.of(as_integers(matrix)) for matrix in opponent_payoffs]
    if all(_has_no_near_ties(own, matrix, spend) for own, matrix in zip(polytopes, opponent_payoffs, strict=True)):
        return exact_count

    # A pair of vertices is an equilibrium if every action is either unplayed or a best response.
    (unplayed_rows, best_columns), (unplayed_columns, best_rows) = (_near_labels(own, spend) for own in polytopes)
    pairs = 0
    for unplayed, best in zip(unplayed_rows, best_columns, strict=True):
        pairs += ((unplayed | best_rows).all(axis=1) & (unplayed_columns | best).all(axis=1)).sum()
    return int(pairs)


def _has_no_near_ties(polytope: Polytope, opponent_payoffs: Floats, spend: Spend) -> bool:
    """Whether its vertices are proved to keep their labels under any rounding of the payoffs."""
    ranges = np.ptp(opponent_payoffs, axis=1)
    roundings = ULPS_OF_ROUNDING * np.spacing(np.abs(opponent_payoffs).max(axis=1))
    entry_error = float((roundings / np.maximum(ranges, roundings)).max())
    try:
        for _ in proved_vertices(polytope.floats, spend, entry_error):
            pass
    except Doubt:
        return False
    return True


def _near_labels(polytope: Polytope, spend: Spend) -> tuple[Bools, Bools]:
    """The actions that are all but unplayed, and those that are all but best responses, indexed [vertex, action]."""
    units = polytope.integers.min(axis=1).tolist()
    by_vertex = []
    for vertex in exact_vertices(polytope.integers, spend):
        weights = [weight * unit for weight, unit in zip(vertex.weights, units, strict=True)]
        by_vertex.append([value / vertex.denominator for value in (*weights, *vertex.slacks)])
    values = np.array(by_vertex)
    if ((values > SURELY_A_TIE) & (values <= _SURELY_NO_TIE)).any():
        raise Doubt
    unplayed, best_responses = np.hsplit(np.unique(values <= SURELY_A_TIE, axis=0), [len(units)])
    return unplayed, best_responses
