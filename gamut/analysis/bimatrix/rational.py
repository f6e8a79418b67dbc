"""The exact numbers that a player's payoffs stand for, and the polytope that they give the opponent."""

import math
import sys
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Objects

_MOST_DIGITS = 12
_CHANCE = 1e-4
"""About how often a double that nobody typed looks like a short decimal, and how often like a simple fraction."""


def _as_typed(payoff: float) -> Fraction | None:
    """The integer, short decimal or simple fraction that is stored as this double, if there is one."""
    if payoff.is_integer():
        return Fraction(payoff)
    if abs(payoff) < sys.float_info.min:  # It has too few digits to tell.
        return None
    decimal = Fraction(f"{payoff:.{_MOST_DIGITS}g}")
    if float(decimal) == payoff:
        return decimal
    # Fractions with denominators of up to n lie about 1 / n**2 apart.
    largest_denominator = math.isqrt(int(_CHANCE / math.ulp(max(abs(payoff), 1))))
    fraction = Fraction(payoff).limit_denominator(max(largest_denominator, 1))
    return fraction if float(fraction) == payoff else None


def _all_as_typed(payoffs: Floats) -> dict[float, Fraction] | None:
    fractions = {}
    for payoff in np.unique(payoffs).tolist():
        fraction = _as_typed(payoff)
        if fraction is None:
            return None
        fractions[payoff] = fraction
    return fractions


def are_simple(payoffs: Floats) -> bool:
    """Whether every payoff is an integer, a short decimal or a simple fraction."""
    return _all_as_typed(payoffs) is not None


def as_fractions(payoffs: Floats) -> list[list[Fraction]]:
    """One player's matrix in the numbers that `as_integers` scales."""
    typed = _all_as_typed(payoffs)
    return [[typed[payoff] if typed else Fraction(payoff) for payoff in row] for row in payoffs.tolist()]


def as_integers(payoffs: Floats) -> Objects:
    """One player's payoffs times a common denominator, as Python's integers.

    If they `are_simple`, 0.1 is a tenth, so that it is still 0.3 less 0.2. Otherwise each is its double's exact value.

    Examples
    --------
    >>> as_integers(np.array([[0.1, 1 / 3], [2, 0]])).tolist()
    [[3, 10], [60, 0]]
    """
    typed = _all_as_typed(payoffs)
    ratios = [(typed[payoff] if typed else payoff).as_integer_ratio() for payoff in payoffs.ravel().tolist()]
    common = math.lcm(*{denominator for _, denominator in ratios})
    integers = [numerator * (common // denominator) for numerator, denominator in ratios]
    return np.array(integers, dtype=object).reshape(payoffs.shape)


class Polytope(NamedTuple):
    """The matrix of a best response polytope, in two forms that have the same labels at the same vertices."""

    integers: Objects
    floats: Floats
    """Each row of the integers over its least entry, correctly rounded. They lie in 1..2."""

    @classmethod
    def of(cls, opponent_payoffs: Objects) -> "Polytope":
        """From integers. Shifting a row changes no best response, and scaling it only reweights that action."""
        shifted = opponent_payoffs - opponent_payoffs.min(axis=1, keepdims=True)
        ranges = np.maximum(shifted.max(axis=1, keepdims=True), 1)
        integers = shifted + ranges
        return cls(integers, (integers / ranges).astype(float))
