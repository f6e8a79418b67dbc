"""All extreme equilibria of a small two-player game, degenerate or not, from the vertices of its polytopes."""

import itertools

import numpy as np

from gamut.core.arrays import Floats, Ints

_TIGHT, _SLACK = 1e-11, 1e-7


class Doubt(Exception):
    """Rounding could decide the answer."""


def _vertices(payoffs: Floats) -> tuple[Floats, Ints]:
    """For the opponent's payoffs [own action, their action]: each vertex's mixture, and its tight constraints as bits.

    The first bits are own actions that go unplayed; the others are the opponent's best replies.
    """
    own, theirs = payoffs.shape
    # Shifting or scaling the payoffs against one action only reweights that action, and evens out a steep game.
    shifted = payoffs - payoffs.min(axis=1, keepdims=True)
    spans = shifted.max(axis=1, keepdims=True)
    spans = np.where(spans > 0, spans, 1)
    # Payoffs too close for the tolerances below would pass for ties.
    gaps = np.diff(np.sort(shifted / spans, axis=1), axis=1)
    if ((gaps > 0) & (gaps < _SLACK)).any():
        raise Doubt
    constraints = np.vstack([-np.eye(own), (shifted / spans + 1).T])
    bounds = np.append(np.zeros(own), np.ones(theirs))
    bases = np.array(list(itertools.combinations(range(own + theirs), own))[1:])
    bases = bases[np.linalg.det(constraints[bases]) != 0]
    points = np.linalg.solve(constraints[bases], bounds[bases][..., None])[..., 0]
    slacks = bounds - points @ constraints.T
    feasible = slacks.min(axis=1) > -_SLACK
    points, slacks = points[feasible], np.abs(slacks[feasible])
    if ((slacks > _TIGHT) & (slacks <= _SLACK)).any():
        raise Doubt
    # A basis that is singular but for rounding gives a point on an edge or face, which is no vertex.
    tight = slacks <= _TIGHT
    labels, first = np.unique(tight @ (1 << np.arange(own + theirs)), return_index=True)
    vertex = np.linalg.matrix_rank(constraints * tight[first][..., None], tol=1e-9) == own
    mixtures = np.where(tight[first, :own], 0, points[first]) / spans.T
    return (mixtures / mixtures.sum(axis=1, keepdims=True))[vertex], labels[vertex]


def extreme_equilibria(first: Floats, second: Floats) -> list[tuple[Floats, Floats]]:
    """The work grows as C(rows + columns, rows), and there may be at most 62 actions in all. Raises `Doubt`."""
    rows, columns = first.shape
    row_mixtures, row_labels = _vertices(second)
    column_mixtures, labels = _vertices(first.T)
    column_labels = (labels >> columns) | ((labels & (1 << columns) - 1) << rows)
    complete = (row_labels[:, None] | column_labels) == (1 << rows + columns) - 1
    return [(row_mixtures[x], column_mixtures[y]) for x, y in np.argwhere(complete)]
