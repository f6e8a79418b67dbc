"""Pure equilibria and regrets in many games at once.

Games are indexed [game, player, a1, ..., an], and each player's strategies [game, action]. For the arithmetic the game
becomes the last axis, since NumPy is quickest along that.
"""

import math
from collections.abc import Sequence

import numpy as np

from gamut.analysis.pure import pure_equilibria
from gamut.core.arrays import Bools, Floats

_BLOCK_PAYOFFS = 1 << 17


def games_a_block(shape: Sequence[int]) -> int:
    """How many games of an array of this shape to work on at a time: few enough to stay in the cache."""
    return max(_BLOCK_PAYOFFS // math.prod(shape[1:]), 1)


def _game_last(array: Floats) -> Floats:
    return np.moveaxis(array, 0, -1).copy()


def each_unit_scaled(games: Floats) -> Floats:
    """A copy in which each player's payoffs in each game are scaled to 0..1."""
    scaled = games.reshape(*games.shape[:2], math.prod(games.shape[2:])).copy()
    least, greatest = scaled.min(axis=-1, keepdims=True), scaled.max(axis=-1, keepdims=True)
    with np.errstate(over="ignore"):
        range_overflows = np.isinf(greatest - least)[..., 0]
    for numbers in (scaled, least, greatest):
        numbers[range_overflows] /= 2
    scaled -= least
    scaled /= np.where(greatest > least, greatest - least, 1)
    return scaled.reshape(games.shape)


def first_pure_equilibria(games: Floats) -> tuple[Bools, list[Floats]]:
    """Mark the games that have a pure equilibrium, and give the strategies of the first in C order."""
    count, _, *actions = games.shape
    is_equilibrium = pure_equilibria(_game_last(games)).reshape(-1, count)
    chosen = np.unravel_index(is_equilibrium.argmax(axis=0), actions)
    strategies = [np.zeros((count, own_actions)) for own_actions in actions]
    for strategy, action in zip(strategies, chosen, strict=True):
        strategy[np.arange(count), action] = 1
    return np.asarray(is_equilibrium.any(axis=0)), strategies


def regrets(games: Floats, strategies: Sequence[Floats]) -> Floats:
    """For each game, the most that a player gains by deviating, as a share of that player's payoff range.

    It is right to about 1e-15, and is NaN if a strategy is.
    """
    by_action = [_game_last(strategy) for strategy in strategies]
    largest = np.zeros(len(games))
    for player, own_payoffs in enumerate(_game_last(each_unit_scaled(games))):
        values = np.moveaxis(own_payoffs, player, -2)
        for other, strategy in enumerate(by_action):
            if other != player:
                values = np.einsum("a...g,ag->...g", values, strategy)
        gains = ((values.max(axis=0) - values) * by_action[player]).sum(axis=0)
        largest = np.maximum(largest, gains)
    return largest
