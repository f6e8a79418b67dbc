"""Normal payoffs that are correlated between the players."""

import math

from gamut.core.parameters import Real
from gamut.games.models import Table
from gamut.generation.settings import Settings
from gamut.generation.sizes import ACTIONS, PLAYERS
from gamut.generators import generator

_BLOCK_PROFILES = 4096


def _least_correlation(p: Settings) -> float:
    return -1 / (int(p["players"]) - 1)


def _check(p: Settings) -> None:
    least = _least_correlation(p)
    p.require(p["r"] >= least, f"-r of at least {least} with {{players}} players, not {{r}}")


def _cholesky_columns(players: int, r: float) -> list[tuple[float, float]]:
    """Each column's diagonal entry and the one value below it. Library routines refuse the singular ends of r."""
    columns, explained = [], 0.0
    for _ in range(players):
        diagonal = math.sqrt(max(1 - explained, 0))
        below = (r - explained) / diagonal if diagonal else 0.0
        columns.append((diagonal, below))
        explained += below * below
    return columns


@generator(
    "CovariantGame",
    "A Game With Normal Covariant Random Payoffs",
    PLAYERS,
    ACTIONS,
    Real("r", -1, 1, "the correlation, at least -1/(players - 1)", default=0.5),
    draw=lambda p: p.draw("r", p.stream.uniform, _least_correlation(p), 1),
    check=_check,
)
def covariant_game(p: Settings) -> Table:
    """Standard normal payoffs, with correlation r between two players at one profile (Rinott and Scarsini 2000).

    At r = 1 all players get the same; at the least r each profile's payoffs sum to 0, within 1e-6.
    """
    table = p.stream.gaussians(p.reserve_table()).reshape(-1, p["players"])
    columns = _cholesky_columns(p["players"], p["r"])
    for start in range(0, len(table), _BLOCK_PROFILES):
        shared = 0.0
        for normals, (diagonal, below) in zip(table[start : start + _BLOCK_PROFILES].T, columns, strict=True):
            normals[:], shared = shared + diagonal * normals, shared + below * normals
    return Table(p.actions, table)
