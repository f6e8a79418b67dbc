"""Pure equilibria and regrets in many games at once.

Games are indexed [game, player, a1, ..., an], and each player's strategies [game, action]. For the arithmetic the game
becomes the last axis, since NumPy is quickest along that.
"""

from collections.abc import Sequence

import numpy as np

from gamut.analysis.pure import pure_equilibria
from gamut.analysis.tolerance import unit_scaled
from gamut.core.arrays import Bools, Floats

PAYOFFS_A_BLOCK = 1 << 17
"""Callers take so many at a time: few enough to stay in the cache."""


def _game_last(array: Floats) -> Floats:
    return np.moveaxis(array, 0, -1).copy()


def each_unit_scaled(games: Floats) -> Floats:
    """A copy in which each player's payoffs in each game are scaled to 0..1."""
    count, players, *actions = games.shape
    return unit_scaled(games.reshape(count * players, *actions)).reshape(games.shape)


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
    chances = [_game_last(strategy) for strategy in strategies]
    largest = np.zeros(len(games))
    for player, own_payoffs in enumerate(_game_last(each_unit_scaled(games))):
        values = np.moveaxis(own_payoffs, player, -2)
        for other in range(len(strategies)):
            if other != player:
                values = _average(values, chances[other])
        largest = np.maximum(largest, _average(values.max(axis=0) - values, chances[player]))
    return largest


def _average(values: Floats, chances: Floats) -> Floats:
    """Over the first axis. NumPy's own sums change their order, and so their last digits, with the number of games."""
    total = np.zeros(values.shape[1:])
    for value, chance in zip(values, chances, strict=True):
        total += value * chance
    return total
