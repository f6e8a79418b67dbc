"""Post-processing of the final game's payoffs: normalising, rounding to integers, and refusing what is not finite."""

from typing import Any, NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError
from gamut.core.spelling import either, parameter

_BLOCK = 1 << 16


def require_finite(values: Floats) -> None:
    if np.count_nonzero(np.isfinite(values)) < values.size:
        raise GamutError(
            "Some payoffs of this game overflow or are undefined. "
            f"Use smaller parameters (such as an ExpFunction's {parameter('alpha')}), "
            "or another seed if they were drawn."
        )


class Affine(NamedTuple):
    """The map from v to (v - shift) * factor + floor. The factor is never negative."""

    shift: float
    factor: float
    floor: float

    @classmethod
    def between(cls, least: Any, greatest: Any, low: float, high: float) -> "Affine":
        """The map that takes `least` to `low`, and `greatest` to `high`. Arrays of those give a map for each entry."""
        with np.errstate(all="ignore"):
            factor: Any = np.where(greatest > least, (high - low) / (greatest - least), 0.0)
        return cls(least, factor, low)

    def apply(self, values: Floats) -> None:
        with np.errstate(all="ignore"):
            values -= self.shift
            values *= self.factor
            values += self.floor


UNCHANGED = Affine(shift=0.0, factor=1.0, floor=0.0)


class Scaling(NamedTuple):
    """First the affine map, if there is one. Then, with a multiplier, the integer nearest to the payoff times that."""

    affine: Affine | None = None
    multiplier: int | None = None

    @classmethod
    def fit(cls, payoffs: Floats, low: float, high: float, multiplier: int | None = None) -> "Scaling":
        """The scaling that takes the least and the greatest of these payoffs to `low` and `high`."""
        shift, factor, floor = Affine.between(payoffs.min(), payoffs.max(), low, high)
        return cls(Affine(float(shift), float(factor), floor), multiplier)

    @property
    def changes_payoffs(self) -> bool:
        return bool(self.affine or self.multiplier)

    @property
    def numbers(self) -> Floats:
        """The shift, the factor, the floor and the multiplier, which is 0 if there is none. Files hold these."""
        return np.array([*(self.affine or UNCHANGED), self.multiplier or 0], dtype=np.float64)

    def apply(self, values: Floats) -> Floats:
        """Scale a C-ordered array in place, a block at a time so that no second copy is made."""
        flat = values.reshape(-1)
        for start in range(0, flat.size, _BLOCK):
            block = flat[start : start + _BLOCK]
            if self.affine:
                self.affine.apply(block)
            require_finite(block)
            if self.multiplier:
                _require_64_bits(block, self.multiplier)
                _round_in_place(block, self.multiplier)
        return values

    def apply_unchecked(self, values: Floats) -> Floats:
        """Scale an array in place, and let payoffs overflow where `apply` would refuse them."""
        if self.affine:
            self.affine.apply(values)
        if self.multiplier:
            with np.errstate(all="ignore"):
                _round_in_place(values, self.multiplier)
        return values


def scale_each(games: Floats, bounds: tuple[float, float] | None, multiplier: int | None) -> None:
    """Scale each row of a C-ordered [game, payoff] array in place, as that game alone would be scaled."""
    if bounds:
        least, greatest = games.min(axis=1, keepdims=True), games.max(axis=1, keepdims=True)
        Affine.between(least, greatest, *bounds).apply(games)
    Scaling(multiplier=multiplier).apply(games)


def _require_64_bits(block: Floats, multiplier: int) -> None:
    largest = float(np.abs(block).max())
    if largest * multiplier >= 2.0**63:
        given = either(shell=f"-int_mult {multiplier}", python=f"int_mult={multiplier}")
        raise GamutError(
            f"The payoff {largest:.3g} times {given} does not fit in a 64-bit integer. "
            f"Lower {parameter('int_mult')}, or add {parameter('normalize')}."
        )


def _round_in_place(block: Floats, multiplier: int) -> None:
    block *= multiplier
    # Halves go up. Adding 0.5 before the floor would itself round, for the largest and the smallest values.
    below = np.floor(block)
    np.add(below, block - below >= 0.5, out=block)
