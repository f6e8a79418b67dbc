"""The vertices of a small game's polytopes, all at once, from the signs of its minors.

Put a row of ones below the opponent's payoffs against a support of k actions. By Cramer's rule, the weights that make k
responses pay alike are minors of size k of that matrix, and what any other response falls short by is a minor of size
k + 1. So the signs of all minors tell every vertex. Laplace's expansion gives them a size at a time, in a few array
operations, where a walk over the polytope takes hundreds.

No conclusion rests on a minor that could be 0 if the payoffs' near ties were true ones.
"""

import functools
import itertools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gamut.analysis.tolerance import SURELY_A_TIE, ULPS_OF_ROUNDING
from gamut.core.arrays import Bools, Floats, Ints

if TYPE_CHECKING:
    from numpy.typing import NDArray

_MOST_ACTIONS = 10
"""Each further action makes the work four times as much."""
_EPSILON = float(np.finfo(float).eps)


class _Subsets(NamedTuple):
    """All those of one size among some actions, in lexicographic order."""

    members: Ints
    """Indexed [place, subset]."""
    without: Ints
    """Indexed [place, subset]: the number of the smaller subset that lacks the member in that place."""
    place_signs: Floats
    """1, -1, 1 and so on, as in Laplace's expansion."""
    cofactor_signs: "NDArray[np.float32]"
    """Indexed [subset, smaller subset]: the sign of the place that the smaller one lacks, or 0 if it is no part."""


class _Vertices(NamedTuple):
    """Those whose supports have one size."""

    is_proved: Bools
    """Indexed [subset of responses, support]. A vertex that is proved is not degenerate."""
    responses: _Subsets
    is_complete: bool
    """Whether there can be no others of this size or a smaller one. So the last size speaks for all."""


@functools.cache
def _subsets(actions: int, size: int) -> _Subsets:
    subsets = list(itertools.combinations(range(actions), size))
    smaller = {subset: number for number, subset in enumerate(itertools.combinations(range(actions), size - 1))}
    members = np.array(subsets, dtype=np.int64).reshape(-1, size).T
    without = np.empty_like(members)
    place_signs: Floats = np.resize([1.0, -1.0], size)
    # Sums of signs are exact in single precision, and quicker.
    cofactor_signs = np.zeros((len(subsets), len(smaller)), dtype=np.float32)
    for number, subset in enumerate(subsets):
        without[:, number] = [smaller[subset[:place] + subset[place + 1 :]] for place in range(size)]
        cofactor_signs[number, without[:, number]] = place_signs
    return _Subsets(members, without, place_signs, cofactor_signs)


def _vertices(opponent_payoffs: Floats) -> Iterator[_Vertices]:
    """For supports of one action, then of two, and so on. The matrix is indexed [own action, opponent's action]."""
    actions, responses = opponent_payoffs.shape
    least, greatest = float(opponent_payoffs.min()), float(opponent_payoffs.max())
    radius = (greatest - least) / 2 or 1.0
    by_response = (opponent_payoffs.T - (least + radius)) / radius
    entry_error = SURELY_A_TIE + ULPS_OF_ROUNDING * _EPSILON * max(greatest, -least) / radius

    # Minors are indexed [subset of responses, support]. The first are those of the row of ones alone.
    minors = np.ones((responses, 1))
    signs = minors.astype(np.float32)
    is_complete = True
    for size in range(1, min(actions, responses) + 1):
        supports = _subsets(actions, size)
        tied_responses = _subsets(responses, size)
        with_another_response = _subsets(responses, size + 1)
        weight_sign_sums = signs @ supports.cofactor_signs.T
        minors = _expanded(minors, by_response, supports, with_another_response)
        error = _error_bound(size + 1, entry_error)
        signs = np.subtract(minors > error, minors < -error, dtype=np.float32)
        lead_sign_sums = with_another_response.cofactor_signs.T @ signs
        is_complete = is_complete and bool(signs.all())
        # At a vertex the weights all have one sign, and the leads of the other responses all have the opposite one.
        # There are as many of those signs as there are responses.
        yield _Vertices(np.abs(weight_sign_sums - lead_sign_sums) == responses, tied_responses, is_complete)


def _expanded(smaller_minors: Floats, by_response: Floats, supports: _Subsets, columns: _Subsets) -> Floats:
    """The minors that are one size larger, each expanded along the row of its support's first action."""
    first_actions, other_actions = supports.members[0], supports.without[0]
    terms = by_response.take(first_actions, axis=1).take(columns.members, axis=0)
    terms *= smaller_minors.take(other_actions, axis=1).take(columns.without, axis=0)
    places, *shape = terms.shape
    minors: Floats = (columns.place_signs @ terms.reshape(places, -1)).reshape(shape)
    return minors


def _error_bound(size: int, entry_error: float) -> float:
    """A determinant is a sum of size! products of entries in -1..1. Each factor brings its error, and some rounding."""
    return 2 * math.factorial(size) * size * (entry_error + size * _EPSILON)


def is_small_bimatrix(payoffs: Floats) -> bool:
    """Whether the functions here take this game."""
    return len(payoffs) == 2 and max(payoffs.shape) <= _MOST_ACTIONS


def has_one_equilibrium(payoffs: Floats) -> bool | None:
    """None if ties leave it open."""
    row_payoffs, column_payoffs = payoffs
    found = 0
    for rows, columns in zip(_vertices(column_payoffs), _vertices(row_payoffs.T), strict=True):
        found += int(np.count_nonzero(rows.is_proved & columns.is_proved.T))
        if found > 1:
            return False
    return found == 1 if rows.is_complete and columns.is_complete else None


def sole_best_responses(rows: Floats) -> Bools | None:
    """Mark the rows that are the only best response to some mixture of the columns. The others are strictly dominated.

    None if ties leave that open.
    """
    is_best = np.zeros(len(rows), dtype=bool)
    for vertices in _vertices(rows.T):
        # Each response at a vertex that is not degenerate is the only best one at some point nearby.
        is_best[vertices.responses.members[:, vertices.is_proved.any(axis=1)]] = True
        if is_best.all():
            return is_best
    return is_best if vertices.is_complete else None
