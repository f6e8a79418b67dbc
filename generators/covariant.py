"""Normal payoffs that are correlated between the players."""

from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.parameters import Real
from gamut.generation.settings import Settings
from gamut.generation.sizes import ACTIONS, PLAYERS
from gamut.generators import vectorized_generator
from gamut.generators._tables import table_shape

_BLOCK_PROFILES = 4096


def _least_correlation(p: Settings) -> float:
    return -1 / (int(p["players"]) - 1)


def _check(p: Settings) -> None:
    least = _least_correlation(p)
    p.require(p["r"] >= least, f"{{r:name}} to be at least {least} with {{players}} players, not {{r}}")


class _Column(NamedTuple):
    """A column of the correlation matrix's Cholesky factor, in which all entries below the diagonal are equal."""

    diagonal: Floats
    below: Floats


def _cholesky_columns(players: int, r: float) -> list[_Column]:
    """Library routines would refuse the least and the greatest r, at which the matrix is singular."""
    columns = []
    explained_variance = np.zeros(np.shape(r))
    for _ in range(players):
        diagonal = np.sqrt(np.maximum(1 - explained_variance, 0))
        below = np.where(diagonal > 0, (r - explained_variance) / diagonal, 0.0)
        columns.append(_Column(diagonal, below))
        explained_variance += below * below
    return columns


@vectorized_generator(
    "CovariantGame",
    "A Game With Normal Covariant Random Payoffs",
    PLAYERS,
    ACTIONS,
    Real("r", -1, 1, "the correlation, at least -1/(players - 1)", default=0.5),
    draw=lambda p: p.draw("r", p.stream.uniform, _least_correlation(p), 1),
    check=_check,
)
def covariant_game(p: Settings) -> Floats:
    """Standard normal payoffs, with correlation r between two players at one profile (Rinott and Scarsini 2000).

    At r = 1 all players get the same; at the least r each profile's payoffs sum to 0, within 1e-6.
    """
    table = p.stream.gaussians(p.reserve_table()).reshape(table_shape(p))
    columns = _cholesky_columns(p["players"], p["r"])
    for start in range(0, len(table), _BLOCK_PROFILES):
        block = table[start : start + _BLOCK_PROFILES]
        from_earlier_players = np.zeros(1)
        for normals, column in zip(block.swapaxes(0, 1), columns, strict=True):
            payoffs = from_earlier_players + column.diagonal * normals
            from_earlier_players = from_earlier_players + column.below * normals
            normals[:] = payoffs
    return table
