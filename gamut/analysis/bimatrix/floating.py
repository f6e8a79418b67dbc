"""What floating point can prove of a polytope, for many bases at once.

Each basis is solved afresh, and its residuals give a rigorous bound on the error. Nothing is concluded from a number
that lies within that bound of 0. The basis is every array's last axis, since NumPy is quickest along that.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gamut.analysis.bimatrix.walk import Labels, Spend, breadth_first, label_bits
from gamut.core.arrays import Bools, Floats, Ints, Objects

_EPSILON = float(np.finfo(float).eps)
_LARGEST_ENTRY = 2.0
_SMALL_PIVOT = 1e-6
_ENTRIES_A_BATCH = 2**18
_COST_OF_A_BATCH = 300_000
_COST_OF_AN_ENTRY = 20


class Doubt(Exception):
    """A vertex may be degenerate, so only exact arithmetic can go on."""


class _BasicSolutions(NamedTuple):
    """Those of some bases whose supports have one size."""

    support: Ints
    unplayed: Ints
    responses: Ints
    others: Ints
    """The opponent's other actions. These four hold the actions' numbers."""
    inverses: Floats
    """Of the squares in which the supports and the responses meet."""
    against_others: Floats
    """The matrix where the support and the others meet."""
    values: Floats
    """The support's weights, and then the others' slacks."""
    errors: Floats
    """No value is further than this from the true one. It is infinite if the square may be singular."""


def _marked_and_not(marks: Bools) -> tuple[Ints, Ints]:
    """The positions of each basis's marks, of which all have equally many, and those of the rest."""
    actions, bases = marks.shape
    marked, unmarked = (np.flatnonzero(chosen.T) % actions for chosen in (marks, ~marks))
    return marked.reshape(bases, -1).T.copy(), unmarked.reshape(bases, -1).T.copy()


def _submatrices(matrix: Floats, rows: Ints, columns: Ints) -> Floats:
    submatrices: Floats = matrix.take(rows[:, np.newaxis] * matrix.shape[1] + columns)
    return submatrices


def _times(left: Floats, right: Floats) -> Floats:
    """For each basis, a vector or a matrix times a matrix."""
    product: Floats = np.einsum("...jb,jkb->...kb", left, right)
    return product


def _inverses(squares: Floats) -> Floats:
    """Gauss-Jordan elimination down the diagonal, which for small squares is about twice as fast as LAPACK.

    LAPACK does the few that meet a small pivot. A singular square gives nonsense, which its residual then shows.
    """
    inverses = squares.copy()
    has_small_pivot = np.zeros(squares.shape[-1], dtype=bool)
    for step in range(len(squares)):
        column = inverses[:, step].copy()
        has_small_pivot |= np.abs(column[step]) < _SMALL_PIVOT
        inverses[:, step] = 0
        inverses[step, step] = 1
        row = inverses[step] / column[step]
        inverses -= column[:, np.newaxis] * row
        inverses[step] = row
    if has_small_pivot.any():
        inverses[..., has_small_pivot] = np.linalg.pinv(squares[..., has_small_pivot].T).T
    return inverses


def _basic_solutions(matrix: Floats, labels: Labels, entry_error: float = 0.0) -> _BasicSolutions:
    support, unplayed = _marked_and_not(labels.supports)
    responses, others = _marked_and_not(labels.responses)
    squares, against_others = _submatrices(matrix, support, responses), _submatrices(matrix, support, others)
    with np.errstate(all="ignore"):
        inverses = _inverses(squares)
        weights = inverses.sum(axis=0)
        weights += _times(1 - _times(weights, squares), inverses)  # One step of iterative refinement.
        values = np.concatenate([weights, 1 - _times(weights, against_others)])
        errors = _error_bounds(squares, inverses, weights, entry_error)
    return _BasicSolutions(support, unplayed, responses, others, inverses, against_others, values, errors)


def _error_bounds(squares: Floats, inverses: Floats, weights: Floats, entry_error: float) -> Floats:
    """With |.| the sum of the absolute entries, M the exact square, R its computed inverse and w the weights:

    If |I - MR| < 1/2, then M is nonsingular, and its inverse has |.| < 2|R|. The weights are then off by at most
    2|R| |1 - wM|, and a slack by the largest entry times that. Each computed product is allowed the rounding of a sum
    of so many terms, in any order, and that of the matrix's own entries.
    """
    size = len(squares)
    rounding = (size + 2) * _EPSILON + entry_error
    inverse_norms = np.abs(inverses).sum(axis=(0, 1))
    inverse_residuals = np.abs(_times(squares, inverses) - np.eye(size)[..., np.newaxis]).sum(axis=(0, 1))
    inverse_residuals += rounding * size * _LARGEST_ENTRY * inverse_norms

    slack_rounding = rounding * (1 + _LARGEST_ENTRY * np.abs(weights).sum(axis=0))
    residuals = np.abs(1 - _times(weights, squares)).sum(axis=0) + size * slack_rounding
    weight_errors = 2 * inverse_norms * residuals
    # Asking for a quarter, and not a half, leaves room for the rounding of these bounds themselves.
    return np.where(inverse_residuals < 1 / 4, _LARGEST_ENTRY * weight_errors + slack_rounding, np.inf)


def _pivots(matrix: Floats, solutions: _BasicSolutions) -> tuple[Ints, Ints]:
    """For each edge, the label that enters and the label that seems to leave."""
    actions, size = len(matrix), len(solutions.support)
    # Along an edge, either a response stops being a best one, or an unplayed action gains weight.
    entering = np.concatenate([actions + solutions.responses, solutions.unplayed])
    against_responses = _submatrices(matrix, solutions.unplayed, solutions.responses)
    weight_rates = np.concatenate([solutions.inverses, _times(against_responses, solutions.inverses)])
    slack_rates = _times(weight_rates, -solutions.against_others)
    slack_rates[size:] += _submatrices(matrix, solutions.unplayed, solutions.others)

    # These are rates of decrease. Whatever falls fastest for its size reaches 0 first.
    rates = np.concatenate([weight_rates, slack_rates], axis=1)
    rates /= solutions.values
    is_first = rates == rates.max(axis=1, keepdims=True)
    if not is_first.any(axis=1).all():
        raise Doubt
    # This picks the marked label, several times as fast as `argmax` along that axis would.
    basic = np.concatenate([solutions.support, actions + solutions.others])
    return entering, (is_first * basic.astype(np.int32)).max(axis=1)


def _by_support_size(labels: Labels) -> Iterator[Bools]:
    """For each size, mark the vertices that play so many actions and have as many best responses."""
    sizes = labels.supports.sum(axis=0)
    is_square = sizes == labels.responses.sum(axis=0)
    for size in np.flatnonzero(np.bincount(sizes[is_square])).tolist():
        yield is_square & (sizes == size)


def proved_vertices(matrix: Floats, spend: Spend, entry_error: float = 0.0) -> Iterator[Labels]:
    """Every vertex but the origin of any matrix within `entry_error` of this one, unless this raises `Doubt`.

    The ratio test only guesses where an edge leads. But if the basis that it names is proved to have positive values,
    that is the edge's other end. So when every guess has been proved, no vertex is missing.
    """
    actions = len(matrix)
    bits = label_bits(sum(matrix.shape))

    def visit(bases: Objects) -> tuple[Labels, Objects]:
        spend(_COST_OF_A_BATCH + _COST_OF_AN_ENTRY * len(bases) * matrix.size)
        is_set = (bits[:, np.newaxis] & bases) != 0
        labels = Labels(is_set[:actions], is_set[actions:])
        if not bases.any():
            return labels, bits[:actions] | bits[actions + matrix.argmax(axis=1)]
        neighbours = []
        for chosen in _by_support_size(labels):
            solutions = _basic_solutions(matrix, labels.only(chosen), entry_error)
            if not (solutions.values > solutions.errors).all():
                raise Doubt
            entering, leaving = _pivots(matrix, solutions)
            neighbours.append(bases[chosen] ^ bits[entering] ^ bits[leaving])
        return labels, np.concatenate(neighbours, axis=None)

    origin = np.zeros(1, dtype=bits.dtype)
    batches = breadth_first(origin, visit, batch_size=max(_ENTRIES_A_BATCH // matrix.size, 1))
    next(batches)  # The origin is no strategy.
    yield from batches


def proved_impossible(matrix: Floats, labels: Labels) -> Bools:
    """Mark those for which it is proved that no strategy within the support has all these best responses."""
    impossible = np.zeros(labels.vertex_count, dtype=bool)
    for chosen in _by_support_size(labels):
        solutions = _basic_solutions(matrix, labels.only(chosen))
        impossible[chosen] = (solutions.values < -solutions.errors).any(axis=0)
    return impossible
