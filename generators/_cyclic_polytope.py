"""The column player's payoffs in Morris's games, computed in decimals."""

import decimal
import functools
from decimal import Decimal

import numpy as np

from gamut.core.arrays import Floats, Objects

_DIGITS = 60
"""The matrix is very ill-conditioned. With so many digits, every payoff is correctly rounded on any machine."""
_PI = Decimal("3.141592653589793238462643383279502884197169399375105820974944592")
_SERIES_TERMS = 100
_ROUNDING = 1e-30


def _cosine_and_sine(angle: Decimal) -> tuple[Decimal, Decimal]:
    """By Taylor's series, whose terms go to the two in turn."""
    terms = [Decimal(1)]
    for power in range(1, _SERIES_TERMS):
        terms.append(terms[-1] * angle / power)
    return sum(terms[0::4]) - sum(terms[2::4], Decimal(0)), sum(terms[1::4]) - sum(terms[3::4], Decimal(0))


def _points_on_the_curve(dimension: int) -> Objects:
    """Twice as many points as dimensions, evenly spaced on the trigonometric moment curve."""
    count = 2 * dimension
    circle = np.array([_cosine_and_sine(2 * _PI * step / count) for step in range(count)])
    steps = np.outer(np.arange(count), np.arange(1, dimension // 2 + 1)) % count
    return circle[steps].reshape(count, dimension)


def _in_the_basis_of_the_first_half(points: Objects) -> Objects:
    """The coordinates of the other half, by Gauss-Jordan elimination."""
    columns = points.T.copy()
    dimension = len(columns)
    for step in range(dimension):
        largest = step + int(np.abs(columns[step:, step]).argmax())
        columns[[step, largest]] = columns[[largest, step]]
        pivot_row = columns[step] / columns[step, step]
        columns -= np.outer(columns[:, step], pivot_row)
        columns[step] = pivot_row
    return columns[:, dimension:].T


@functools.cache
def column_payoffs(actions: int) -> Floats:
    """Those that make the row player's best response polytope the dual of a cyclic polytope."""
    with decimal.localcontext(decimal.Context(prec=_DIGITS)):
        coordinates = _in_the_basis_of_the_first_half(_points_on_the_curve(actions))
        facets = -coordinates / (1 - coordinates.sum(axis=1, keepdims=True))
    payoffs: Floats = facets.T.astype(float)
    payoffs[np.abs(payoffs) < _ROUNDING] = 0
    return payoffs
