"""Random games that have a chosen property at any size."""

import math

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.models import Table, profiles_between, symmetric_table
from gamut.generation.settings import Settings
from gamut.generation.sizes import ACTIONS, EQUAL_ACTIONS, PLAYERS
from gamut.generators import generator

_BLOCK_PROFILES = 1 << 14


def _uniform_table(p: Settings) -> Floats:
    return p.stream.uniforms(p.reserve_table(), -100, 100).reshape(-1, len(p.actions))


def _by_own_action(values: Floats, actions: tuple[int, ...], player: int) -> Floats:
    """A view of one number a profile, whose middle axis is the player's action."""
    return values.reshape(-1, actions[player], math.prod(actions[:player]))


@generator(
    "RandomNoPureNashGame",
    "Random Game Without a Pure Equilibrium",
    PLAYERS,
    ACTIONS,
    original=False,
)
def random_no_pure_nash_game(p: Settings) -> Table:
    """RandomGame, drawn again until it has no equilibrium in pure actions.

    At least one draw in eight succeeds, and about 1/e of them in a large game (Dresher 1970).
    """
    p.require(sum(count > 1 for count in p.actions) > 1, "two players with two or more -actions")
    while True:
        table = _uniform_table(p)
        stable = np.ones(len(table), dtype=bool)
        for player, payoffs in enumerate(table.T):
            own = _by_own_action(payoffs, p.actions, player)
            # With this margin, no scaling or rounding error can make an equilibrium of a near miss.
            stable &= (own > own.max(axis=1, keepdims=True) - 1e-6).reshape(-1)
        if not stable.any():
            return Table(p.actions, table)


@generator("RandomDominantGame", "Random Game With Dominant Strategies", PLAYERS, ACTIONS, original=False)
def random_dominant_game(p: Settings) -> Table:
    """RandomGame, rearranged so that each player has a strictly dominant action.

    That action is picked at random. Against each profile of the others it takes the player's best payoff, plus 1, and
    gives its own in exchange.
    """
    table = _uniform_table(p)
    for player, payoffs in enumerate(table.T):
        own, dominant = _by_own_action(payoffs, p.actions, player), p.stream.below(p.actions[player])
        best, place = own.max(axis=1), own.argmax(axis=1, keepdims=True)
        np.put_along_axis(own, place, own[:, [dominant]], axis=1)
        own[:, dominant] = best + 1
    return Table(p.actions, table)


@generator("RandomConstantSumGame", "Random Constant-Sum Game", PLAYERS, ACTIONS, original=False)
def random_constant_sum_game(p: Settings) -> Table:
    """RandomGame less each profile's mean payoff, so that the payoffs of any number of players sum to 0."""
    table = _uniform_table(p)
    table -= (sum(table.T, np.zeros(1)) / len(p.actions))[:, None]
    return Table(p.actions, table)


@generator("RandomPotentialGame", "Random Exact Potential Game", PLAYERS, ACTIONS, original=False)
def random_potential_game(p: Settings) -> Table:
    """A random potential, plus for each player a random term that only the others' actions affect.

    Every exact potential game has this form (Monderer and Shapley 1996; Slade 1994). Both parts are uniform on -50..50.
    """
    table = np.empty(p.reserve_table()).reshape(-1, len(p.actions))
    table[:] = p.stream.uniforms(len(table), -50, 50)[:, None]
    for player, payoffs in enumerate(table.T):
        own = _by_own_action(payoffs, p.actions, player)
        own += p.stream.uniforms(own[:, 0].size, -50, 50).reshape(len(own), 1, -1)
    return Table(p.actions, table)


@generator("RandomSymmetricGame", "Random Symmetric Game", PLAYERS, EQUAL_ACTIONS, original=False)
def random_symmetric_game(p: Settings) -> Table:
    """One uniform payoff on -100..100 for each own action and each count of the others' actions.

    Every symmetric game has this form (Nash 1951; Cheng, Reeves, Vorobeychik and Wellman 2004).
    """
    p.reserve_table()
    players, count = len(p.actions), p.actions[0]
    # The combinatorial number system numbers the sorted lists of the others' actions from 0.
    weights = np.array([[math.comb(action + k, k + 1) for action in range(count)] for k in range(players - 1)])
    values = p.stream.uniforms(count * math.comb(count + players - 2, players - 1), -100, 100).reshape(-1, count)
    first = np.empty((count ** (players - 1), count))
    for start in range(0, len(first), _BLOCK_PROFILES):
        block = first[start : start + _BLOCK_PROFILES]
        others = np.sort(profiles_between(p.actions[1:], start, start + len(block)), axis=0)
        block[:] = values[np.take_along_axis(weights, others, axis=1).sum(axis=0)]
    return Table(p.actions, symmetric_table(first, players))
