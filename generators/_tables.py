"""Tables for vectorized generators. For many games, each has one more axis at its end."""

import math
from typing import TYPE_CHECKING

import numpy as np

from gamut.core.arrays import Floats
from gamut.generation.settings import Settings

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def table_shape(p: Settings) -> tuple[int, ...]:
    """That of a table indexed [profile, player]. One that is over the size limit is refused."""
    p.reserve_table()
    return (math.prod(p.actions), len(p.actions), *p.stream.game_axis)


def bimatrix(row_payoffs: "ArrayLike", column_payoffs: "ArrayLike") -> Floats:
    """The table of two matrices, each indexed [row, column]."""
    by_player = np.array([row_payoffs, column_payoffs], dtype=np.float64)
    return by_player.swapaxes(0, 2)
