"""Post-processing of the final game's payoffs: normalising, rounding to integers, and refusing what is not finite."""

from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError

_BLOCK = 1 << 16


def require_finite(values: Floats) -> None:
    if np.count_nonzero(np.isfinite(values)) < values.size:
        raise GamutError(
            "Some payoffs of this game overflow or are undefined. "
            "Use smaller parameters (such as an ExpFunction's -alpha), or another seed if they were drawn."
        )


class Scaling(NamedTuple):
    """v -> (v - shift)*factor + floor if `affine` is set, then the integer nearest to v*multiplier if that is."""

    affine: tuple[float, float, float] | None = None
    multiplier: int | None = None

    @classmethod
    def fit(cls, table: Floats, low: float, high: float, multiplier: int | None = None) -> "Scaling":
        """The scaling that takes the table's least and greatest payoff to `low` and `high`."""
        least, greatest = float(table.min()), float(table.max())
        factor = (high - low) / (greatest - least) if greatest > least else 0.0
        return cls((least, factor, low), multiplier)

    def apply(self, values: Floats) -> Floats:
        """Scale a contiguous array in place, a block at a time so that no second copy is made."""
        flat = values.reshape(-1)
        for start in range(0, flat.size, _BLOCK):
            block = flat[start : start + _BLOCK]
            if self.affine:
                shift, factor, floor = self.affine
                with np.errstate(all="ignore"):
                    block -= shift
                    block *= factor
                    block += floor
            require_finite(block)
            if self.multiplier:
                _round_in_place(block, self.multiplier)
        return values


def _round_in_place(block: Floats, multiplier: int) -> None:
    largest = float(np.abs(block).max())
    if largest * multiplier >= 2.0**63:
        raise GamutError(
            f"The payoff {largest:.3g} times -int_mult {multiplier} does not fit in a 64-bit integer. "
            "Lower -int_mult, or add -normalize."
        )
    block *= multiplier
    # Halves go up. Adding 0.5 before the floor would itself round, for the largest and the smallest values.
    below = np.floor(block)
    np.add(below, block - below >= 0.5, out=block)
