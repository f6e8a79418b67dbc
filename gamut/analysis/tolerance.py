"""When payoffs count as equal. Every tolerance follows the numbers compared, so that their scale changes no answer."""

import math
from collections.abc import Iterable

import numpy as np

from gamut.core.arrays import Floats

_ROUNDING = 16 * float(np.finfo(np.float64).eps)
_EXACT_BELOW = 2.0**48


def snapped(u: Floats) -> Floats:
    """A C-ordered copy in which those of a player's payoffs that differ only by their own rounding are equal.

    After this, payoffs can be compared exactly. Extreme ones are scaled by a power of two, so that no sum overflows.
    """
    power = math.frexp(max(u.max(), -u.min()))[1]
    copy: Floats = np.ldexp(u, -power if abs(power) > 500 else 0, order="C")
    for own in copy:
        distinct = np.unique(own)
        apart = np.append(True, np.diff(distinct) > _ROUNDING * np.abs(distinct[1:]))
        if not apart.all():
            kept = distinct[apart]
            own[...] = kept[np.searchsorted(kept, own, side="right") - 1]
    return copy


class Identities:
    """Judges equations between sums of a game's payoffs. Those of an integer game must hold exactly."""

    def __init__(self, u: Floats) -> None:
        largest = max(float(u.max()), -float(u.min()))
        sample = np.abs(u.reshape(-1)[:: u.size // 9973 + 1])
        exact = largest < _EXACT_BELOW and not (sample % 1).any() and not (u % 1).any()
        # Normalising leaves a payoff near 0 with the rounding error of a larger one.
        self._floor = 0.0 if exact else 1e-12 * float(np.quantile(sample[sample > 0], 0.1) if sample.any() else 0)
        self._ceiling = 0.0 if exact else 1e-9 * float(np.ptp(u)) + len(u) * _ROUNDING * largest
        self._unclear = 0.0 if exact else 1e-13 * largest

    def allowance(self, magnitude: Floats) -> Floats:
        """How far from 0 rounding can put a sum whose terms' sizes add up to `magnitude`."""
        return np.minimum(1e-10 * magnitude + self._floor, self._ceiling)

    def hold(self, equations: Iterable[tuple[Floats, Floats]]) -> bool | None:
        """For residuals and their magnitudes. None if one fails, but only by the rounding of far larger payoffs."""
        verdict: bool | None = True
        for residual, magnitude in equations:
            errors = np.abs(residual)
            if (failing := errors[errors > self.allowance(magnitude)]).size:
                if failing.max() > self._unclear:
                    return False
                verdict = None
        return verdict


def cross_differences(values: Floats, magnitudes: Floats, i: int, j: int) -> tuple[Floats, Floats]:
    """The second differences along two axes, between neighbouring actions, and the magnitudes of their terms."""
    sizes = np.moveaxis(magnitudes, (i, j), (0, 1))
    sizes = sizes[1:] + sizes[:-1]
    return np.diff(np.diff(values, axis=i), axis=j), np.moveaxis(sizes[:, 1:] + sizes[:, :-1], (0, 1), (i, j))


def unit_scaled(u: Floats) -> Floats:
    """A C-ordered copy with each player's payoffs scaled to 0..1."""
    scaled: Floats = np.array(u, dtype=float, order="C")
    for own in scaled:
        if math.isinf(float(own.max()) - float(own.min())):
            own /= 2
        own -= own.min()
        own /= own.max() or 1
    return scaled
