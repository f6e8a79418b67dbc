"""How a payoff table is laid out, and the arithmetic that depends on it.

A table is a C-ordered (profiles, players) array in which the first player's action varies fastest: .nfg order.
"""

import math
from collections.abc import Sequence

import numpy as np

from gamut.core.arrays import Floats, Ints

MOST_AXES = 64
"""NumPy's limit."""


def table_size(actions: Sequence[int]) -> int:
    """The number of payoffs in the table of a game of this size."""
    return len(actions) * math.prod(actions)


def games_within(payoffs: int, actions: Sequence[int], most: float = math.inf) -> int:
    """How many games of this size to take at a time, so as to hold about so many payoffs. It is at least 1."""
    return int(max(min(payoffs // table_size(actions), most), 1))


def strides(actions: Sequence[int]) -> list[int]:
    """For each player, how many rows lie between one of their actions and the next."""
    steps = []
    step = 1
    for count in actions:
        steps.append(step)
        step *= count
    return steps


def profile_index(actions: Sequence[int], profile: Sequence[int]) -> int:
    """The row that holds this profile."""
    index = 0
    for count, action in zip(reversed(actions), reversed(profile), strict=True):
        index = index * count + action
    return index


def profiles_between(actions: Sequence[int], start: int, stop: int) -> Ints:
    """A (players, profiles) array of the profiles at those rows of a table."""
    rest = np.arange(start, stop)
    profiles = np.empty((len(actions), len(rest)), dtype=np.int64)
    for player, count in enumerate(actions):
        rest, profiles[player] = np.divmod(rest, count)
    return profiles


def symmetric_table(first: Floats, players: int) -> Floats:
    """The table of a symmetric game, from the first player's payoffs indexed [others' profile, own action].

    For many games, both have one more axis at the end.
    """
    others_profiles, count, *game_axis = first.shape
    table = np.empty((others_profiles * count, players, *game_axis))
    table[:, 0] = first.reshape(-1, *game_axis)
    for player in range(1, players):
        # The axes are the later players, this player, the players between, and the first player.
        shape = (-1, count, count ** (player - 1), count, *game_axis)
        table[:, player].reshape(shape)[:] = first.reshape(shape).swapaxes(1, 3)
    return table


def average_over_others(payoffs: Floats, player: int, profile: Sequence[Floats]) -> Floats:
    """Each action's expected payoff, from one player's column of a table and everybody's mixed strategy."""
    expected = np.ascontiguousarray(payoffs)
    for strategy in reversed(profile[player + 1 :]):
        expected = strategy @ expected.reshape(len(strategy), -1)
    for strategy in profile[:player]:
        expected = expected.reshape(-1, len(strategy)) @ strategy
    return expected.copy()  # In a game of one player, this would otherwise be the table itself.
