"""When two payoffs count as equal. Every tolerance follows the payoffs, so that their scale changes no answer."""

import math

import numpy as np

from gamut.core.arrays import Floats

_ROUNDING = 16 * float(np.finfo(np.float64).eps)


def rescaled(u: Floats) -> Floats:
    """A C-ordered copy scaled by a power of two, which is exact, so that no sum or difference overflows."""
    return np.ldexp(u, -math.frexp(max(u.max(), -u.min()))[1], order="C")


def _tolerance(values: Floats, share: float) -> float:
    least, greatest = float(values.min()), float(values.max())
    return share * (greatest - least) + _ROUNDING * max(greatest, -least)


def tie_tolerances(u: Floats) -> list[float]:
    """For each player, the difference between two of their payoffs that still counts as a tie."""
    return [_tolerance(own, 1e-12) for own in u]


def identity_tolerance(values: Floats) -> float:
    """By how much an equation between sums of these payoffs may fail. Sums carry more rounding than one payoff."""
    return _tolerance(values, 1e-9)


def unit_scaled(u: Floats) -> Floats:
    """A C-ordered copy with each player's payoffs scaled to 0..1. Halving first keeps any range from overflowing."""
    scaled: Floats = np.multiply(u, 0.5, order="C")
    for own in scaled:
        own -= own.min()
        own /= own.max() or 1
    return scaled
