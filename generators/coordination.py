"""Common-payoff games that reward unanimity. Each of the n players has n actions."""

import numpy as np

from gamut.core.arrays import Floats
from gamut.generation.settings import Settings
from gamut.generation.sizes import PLAYERS
from gamut.generators import vectorized_generator
from gamut.generators._tables import table_shape


def _size(p: Settings) -> tuple[int, ...]:
    players: int = p["players"]
    return (players,) * players


def _fit(actions: tuple[int, ...]) -> dict[str, int] | None:
    """No parameter sets the number of actions, so a size either fits already or never does."""
    return {} if actions[0] == len(actions) else None


def _table_and_gap(p: Settings) -> tuple[Floats, int]:
    """An empty table, and the number of rows from one unanimous profile to the next."""
    table = np.empty(table_shape(p))
    return table, (len(table) - 1) // (p["players"] - 1)


@vectorized_generator("CoordinationGame", "Coordination Game", PLAYERS, actions=_size, fit=_fit)
def coordination_game(p: Settings) -> Floats:
    """All get the same: a random gain if they all choose alike, a random loss otherwise."""
    table, gap = _table_and_gap(p)
    draws = p.stream.uniforms(len(table), 0, 100)
    table[:] = (draws - 100)[:, None]
    table[::gap] = draws[::gap, None]
    return table


@vectorized_generator("CollaborationGame", "Collaboration Game", PLAYERS, actions=_size, fit=_fit)
def collaboration_game(p: Settings) -> Floats:
    """All get the same: 100 if they all choose alike, a random smaller amount otherwise."""
    table, gap = _table_and_gap(p)
    p.stream.uniform()  # 1.0.1 makes this draw and does not use it.
    table[::gap] = 100
    for start in range(1, len(table), gap):
        table[start : start + gap - 1] = p.stream.uniforms(gap - 1, -100, 99)[:, None]
    return table
