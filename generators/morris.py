"""Games on which every Lemke-Howson path is exponentially long."""

import decimal
import functools
from decimal import Decimal

import numpy as np

from gamut.core.arrays import Floats, Objects
from gamut.games.models import Table
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS
from gamut.generators import generator

SIZES = range(4, 17, 2)
"""At these, exact arithmetic confirms that the stored payoffs have one equilibrium, and that it is completely mixed.
Beyond them, rounding changes the path of Lemke-Howson."""

_DIGITS = 60
"""The matrix is very ill-conditioned. With so many digits, every payoff is correctly rounded on any machine."""
_PI = Decimal("3.141592653589793238462643383279502884197169399375105820974944592")
_SERIES_TERMS = 100
_ROUNDING = 1e-30


def _check(p: Settings) -> None:
    p.require(set(p["actions"]) <= set(SIZES), f"an even number of {{actions:name}} from {SIZES[0]} to {SIZES[-1]}")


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
def _column_payoffs(actions: int) -> Floats:
    """Those that make the row player's best response polytope the dual of a cyclic polytope."""
    with decimal.localcontext(decimal.Context(prec=_DIGITS)):
        coordinates = _in_the_basis_of_the_first_half(_points_on_the_curve(actions))
        facets = -coordinates / (1 - coordinates.sum(axis=1, keepdims=True))
    payoffs: Floats = facets.T.astype(float)
    payoffs[np.abs(payoffs) < _ROUNDING] = 0
    return payoffs


def _row_payoffs(actions: int) -> Floats:
    """Each column is a unit vector. From the last column back, their 1s are in the rows 1, 3, 2, 5, 4 and so on."""
    swapped_pairs = [row for first in range(1, actions - 1, 2) for row in (first + 1, first)]
    rows = [0, *swapped_pairs, actions - 1]
    return np.eye(actions)[:, rows[::-1]]


@generator("MorrisGame", "Morris's Game With Long Lemke-Howson Paths", EQUAL_ACTIONS, check=_check, original=False)
def morris_game(p: Settings) -> Table:
    """A two-player game whose one equilibrium is completely mixed, and takes Lemke-Howson exponentially many pivots.

    From Morris (1994), as the unit vector game of Savani and von Stengel (2016). The actions are an even number from 4
    to 16. Nothing is random. From label 0 the paths have 12, 32, 80, 196, 476, 1152 and 2784 pivots.
    """
    actions = p.actions[0]
    return Table.of(_row_payoffs(actions), _column_payoffs(actions))
