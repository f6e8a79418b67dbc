"""When payoffs count as equal. Every tolerance follows the numbers compared, so that their scale changes no answer."""

import functools
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats

ULPS_OF_ROUNDING = 16
"""How far a payoff may be off by its own rounding."""
SURELY_A_TIE = 1e-11
"""So small a share of the range is left over from scaling, which may have removed a large offset."""

_ROUNDING = ULPS_OF_ROUNDING * float(np.finfo(np.float64).eps)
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
        ascending = np.sort(own_payoffs, axis=None)
        gaps = ascending[1:] - ascending[:-1]
        is_wide = gaps > _ROUNDING * np.abs(ascending[1:])
        if gaps[~is_wide].any():
            # Each payoff moves down to the nearest level.
            levels = ascending[np.append(True, is_wide)]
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
        self._payoffs = payoffs
        least, greatest = float(payoffs.min()), float(payoffs.max())
        self._largest = max(greatest, -least)
        self._rounding_of_largest = 1e-13 * self._largest
        self._most_allowance = 1e-9 * (greatest - least) + len(payoffs) * _ROUNDING * self._largest
        self.beyond_doubt = max(self._most_allowance, self._rounding_of_largest)
        """No sum that is further from 0 than this is 0, whatever its terms."""

    @functools.cached_property
    def _sample(self) -> Floats:
        stride = self._payoffs.size // _SAMPLE_SIZE + 1
        return np.abs(self._payoffs.reshape(-1)[::stride])

    @functools.cached_property
    def _is_exact(self) -> bool:
        # The sample usually spares a pass over the whole table.
        return self._largest < _EXACT_BELOW and _all_integers(self._sample) and _all_integers(self._payoffs)

    @functools.cached_property
    def _least_allowance(self) -> float:
        """Normalising leaves a payoff near 0 with the rounding error of a larger one."""
        positive = self._sample[self._sample > 0]
        return 1e-12 * float(np.quantile(positive, 0.1)) if len(positive) else 0.0

    def allowance(self, magnitudes: Floats) -> Floats:
        """How far from 0 rounding can put sums with these magnitudes."""
        if self._is_exact:
            return np.zeros_like(magnitudes)
        return np.minimum(1e-10 * magnitudes + self._least_allowance, self._most_allowance)

    def all_zero(self, batches: Iterable[Sums]) -> bool | None:
        """Whether all the sums are 0. None if some are not, but only by the rounding error of far larger payoffs."""
        verdict: bool | None = True
        for sums in batches:
            errors = np.abs(sums.values)
            if errors.max(initial=0) > self.beyond_doubt:
                return False
            excessive = errors[errors > self.allowance(sums.magnitudes)]
            if excessive.size > 0:
                if self._is_exact or excessive.max() > self._rounding_of_largest:
                    return False
                verdict = None
        return verdict


def _all_integers(values: Floats) -> bool:
    return not (values % 1).any()


def cross_differences(values: Floats, magnitudes: Floats, i: int, j: int) -> Sums:
    """The second differences along the axes i and j, between neighbouring actions."""
    # Each difference has four terms, at the corners of a square.
    return Sums(around_squares(np.subtract, values, i, j), around_squares(np.add, magnitudes, i, j))


def around_squares(combine: np.ufunc, values: Floats, i: int, j: int) -> Floats:
    """Combine each entry with its neighbour along the axis i, and then the results along the axis j."""
    for axis in (i, j):
        along = values.swapaxes(0, axis)
        values = combine(along[1:], along[:-1]).swapaxes(0, axis)
    return values


def unit_scaled(payoffs: Floats) -> Floats:
    """A copy in C order, with each player's payoffs scaled to 0..1."""
    scaled: Floats = np.array(payoffs, dtype=float, order="C")
    by_player = scaled.reshape(len(scaled), -1)
    least, greatest = by_player.min(axis=1, keepdims=True), by_player.max(axis=1, keepdims=True)
    with np.errstate(over="ignore"):
        range_overflows = np.isinf(greatest - least).ravel()
    if range_overflows.any():
        for numbers in (by_player, least, greatest):
            numbers[range_overflows] /= 2
    by_player -= least
    by_player /= np.where(greatest > least, greatest - least, 1)
    return scaled
