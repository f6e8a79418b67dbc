"""Tables for vectorized generators. For many games, each has one more axis at its end."""

import math
from typing import TYPE_CHECKING

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models import Formula, profiles_between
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


def formula_tables(p: Settings, formula: Formula) -> Floats:
    """The tables of many games. The grid gets a last axis of length 1, so that it broadcasts against their draws."""
    tables = np.empty(table_shape(p))
    grid = profiles_between(p.actions, 0, len(tables))[..., np.newaxis]
    for player, payoffs in enumerate(formula.on_grid(list(grid))):
        tables[:, player] = payoffs
    return tables


def looked_up(values: Floats, positions: Ints) -> Floats:
    """`values[positions]`, for a formula. In many games, the values' last axis takes the place of the grid's."""
    is_one_game = values.ndim == 1
    return values[positions] if is_one_game else values[positions[..., 0]]
