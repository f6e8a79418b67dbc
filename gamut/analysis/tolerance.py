"""When payoffs count as equal. Every tolerance follows the numbers compared, so that their scale changes no answer."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats

_ROUNDING = 16 * float(np.finfo(np.float64).eps)
_LARGEST_SAFE_EXPONENT = 500
_EXACT_BELOW = 2.0**48
"""Sums of a few integers below this have no rounding error."""
_SAMPLE_SIZE = 9973


def snapped(payoffs: Floats) -> Floats:
    """A copy in C order, in which those of a player's payoffs that differ only by their own rounding are equal.

    After this, payoffs can be compared exactly. Extreme ones are scaled by a power of two, so that no sum overflows.
    """
    _, exponent = math.frexp(max(payoffs.max(), -payoffs.min()))
    shift = -exponent if abs(exponent) > _LARGEST_SAFE_EXPONENT else 0
    copy: Floats = np.ldexp(payoffs, shift, order="C")
    for own_payoffs in copy:
        distinct = np.unique(own_payoffs)
        starts_a_level = np.append(True, np.diff(distinct) > _ROUNDING * np.abs(distinct[1:]))
        if not starts_a_level.all():
            # Each payoff moves down to the nearest level.
            levels = distinct[starts_a_level]
            own_payoffs[...] = levels[np.searchsorted(levels, own_payoffs, side="right") - 1]
    return copy


class Sums(NamedTuple):
    """Sums of payoffs, with what is needed to tell whether they are 0 but for rounding."""

    values: Floats
    magnitudes: Floats
    """For each sum, the total of its terms' absolute values."""


class Tolerance:
    """Judges whether sums of one game's payoffs are 0. In a game of integers they must be exactly 0."""

    def __init__(self, payoffs: Floats) -> None:
        largest = max(float(payoffs.max()), -float(payoffs.min()))
        stride = payoffs.size // _SAMPLE_SIZE + 1
        sample = np.abs(payoffs.reshape(-1)[::stride])
        # The sample usually spares a pass over the whole table.
        if largest < _EXACT_BELOW and _all_integers(sample) and _all_integers(payoffs):
            self._least_allowance = self._most_allowance = self._rounding_of_largest = 0.0
            return
        # Normalising leaves a payoff near 0 with the rounding error of a larger one.
        small_payoff = float(np.quantile(sample[sample > 0], 0.1)) if sample.any() else 0.0
        self._least_allowance = 1e-12 * small_payoff
        self._most_allowance = 1e-9 * float(np.ptp(payoffs)) + len(payoffs) * _ROUNDING * largest
        self._rounding_of_largest = 1e-13 * largest

    def allowance(self, magnitudes: Floats) -> Floats:
        """How far from 0 rounding can put sums with these magnitudes."""
        return np.minimum(1e-10 * magnitudes + self._least_allowance, self._most_allowance)

    def all_zero(self, batches: Iterable[Sums]) -> bool | None:
        """Whether all the sums are 0. None if some are not, but only by the rounding error of far larger payoffs."""
        verdict: bool | None = True
        for sums in batches:
            errors = np.abs(sums.values)
            excessive = errors[errors > self.allowance(sums.magnitudes)]
            if excessive.size > 0:
                if excessive.max() > self._rounding_of_largest:
                    return False
                verdict = None
        return verdict


def _all_integers(values: Floats) -> bool:
    return not (values % 1).any()


def cross_differences(values: Floats, magnitudes: Floats, i: int, j: int) -> Sums:
    """The second differences along the axes i and j, between neighbouring actions."""
    differences = np.diff(np.diff(values, axis=i), axis=j)
    # Each difference has four terms, at the corners of a square.
    corners = np.moveaxis(magnitudes, (i, j), (0, 1))
    edges = corners[1:] + corners[:-1]
    squares = edges[:, 1:] + edges[:, :-1]
    return Sums(differences, np.moveaxis(squares, (0, 1), (i, j)))


def unit_scaled(payoffs: Floats) -> Floats:
    """A copy in C order, with each player's payoffs scaled to 0..1."""
    scaled: Floats = np.array(payoffs, dtype=float, order="C")
    for own_payoffs in scaled:
        range_overflows = math.isinf(float(own_payoffs.max()) - float(own_payoffs.min()))
        if range_overflows:
            own_payoffs /= 2
        own_payoffs -= own_payoffs.min()
        own_payoffs /= own_payoffs.max() or 1
    return scaled
