"""All extreme equilibria of a small two-player game, degenerate or not, by enumerating vertices.

Each player has a best response polytope. A vertex's labels are its tight constraints: the player's own actions that go
unplayed, and the opponent's actions that are best responses. A pair of vertices with every label is an equilibrium.
"""

import itertools
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints

MOST_ACTIONS = 62
"""For both players together, since a set of labels is held in the bits of one integer."""

_SURELY_TIGHT = 1e-11
_SURELY_SLACK = 1e-7
_RANK_TOLERANCE = 1e-9


class Doubt(Exception):
    """Rounding could decide the answer."""


class _Vertices(NamedTuple):
    strategies: Floats
    """One mixed strategy for each vertex."""
    labels: Ints
    """One set of bits for each vertex. The low bits are the player's own actions, and the others the opponent's."""


def _scaled_by_row(opponent_payoffs: Floats) -> tuple[Floats, Floats]:
    """The payoffs with each row scaled to 0..1, and a column of the ranges by which the rows were divided.

    Shifting or scaling the payoffs against one action only reweights that action, and it evens out a steep game.
    """
    shifted = opponent_payoffs - opponent_payoffs.min(axis=1, keepdims=True)
    ranges = shifted.max(axis=1, keepdims=True)
    ranges = np.where(ranges > 0, ranges, 1)
    scaled = shifted / ranges
    # Payoffs that are closer than the tolerances would pass for ties.
    gaps = np.diff(np.sort(scaled, axis=1), axis=1)
    if ((gaps > 0) & (gaps < _SURELY_SLACK)).any():
        raise Doubt
    return scaled, ranges


def _basic_solutions(constraints: Floats, bounds: Floats) -> Floats:
    """Every point, other than the origin, at which a regular square set of the constraints is tight."""
    count, dimension = constraints.shape
    _origin, *subsets = itertools.combinations(range(count), dimension)
    bases = np.array(subsets)
    bases = bases[np.linalg.det(constraints[bases]) != 0]
    points: Floats = np.linalg.solve(constraints[bases], bounds[bases][..., np.newaxis]).squeeze(axis=-1)
    return points


def _vertices(opponent_payoffs: Floats) -> _Vertices:
    """The vertices of a player's polytope. The payoffs are indexed [own action, the opponent's action]."""
    own_actions, opponent_actions = opponent_payoffs.shape
    scaled, ranges = _scaled_by_row(opponent_payoffs)
    constraints = np.vstack([-np.eye(own_actions), (scaled + 1).T])
    bounds = np.append(np.zeros(own_actions), np.ones(opponent_actions))

    points = _basic_solutions(constraints, bounds)
    slacks = bounds - points @ constraints.T
    feasible = slacks.min(axis=1) > -_SURELY_SLACK
    points = points[feasible]
    slacks = np.abs(slacks[feasible])
    if ((slacks > _SURELY_TIGHT) & (slacks <= _SURELY_SLACK)).any():
        raise Doubt

    # In a degenerate game several bases give the same vertex.
    tight = slacks <= _SURELY_TIGHT
    bits = 1 << np.arange(len(constraints))
    labels, distinct = np.unique(tight @ bits, return_index=True)
    points = points[distinct]
    tight = tight[distinct]

    # A basis that is singular but for rounding gives a point on an edge or a face, which is no vertex.
    is_vertex = np.linalg.matrix_rank(constraints * tight[..., np.newaxis], tol=_RANK_TOLERANCE) == own_actions
    weights = np.where(tight[:, :own_actions], 0, points) / ranges.T
    strategies = weights / weights.sum(axis=1, keepdims=True)
    return _Vertices(strategies[is_vertex], labels[is_vertex])


def _low_bits(count: int) -> int:
    return (1 << count) - 1


def extreme_equilibria(row_payoffs: Floats, column_payoffs: Floats) -> list[tuple[Floats, Floats]]:
    """Both matrices are indexed [row, column], with at most MOST_ACTIONS rows and columns in all.

    The work grows as C(rows + columns, rows). Raises `Doubt` if rounding could change the answer.
    """
    rows, columns = row_payoffs.shape
    p = _vertices(column_payoffs)
    q = _vertices(row_payoffs.T)
    # Put the column player's labels in the row player's order: the rows first, and then the columns.
    best_response_rows = q.labels >> columns
    unplayed_columns = q.labels & _low_bits(columns)
    q_labels = best_response_rows | (unplayed_columns << rows)
    completely_labelled = (p.labels[:, np.newaxis] | q_labels) == _low_bits(rows + columns)
    return [(p.strategies[i], q.strategies[j]) for i, j in np.argwhere(completely_labelled)]
