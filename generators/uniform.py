"""Games whose payoffs are independent uniform draws."""

import math

import numpy as np

from gamut.core.arrays import Floats
from gamut.generation.settings import Settings
from gamut.generation.sizes import ACTIONS, EQUAL_ACTIONS, PLAYERS
from gamut.generation.stream import units_from
from gamut.generators import vectorized_generator
from gamut.generators._tables import bimatrix


@vectorized_generator("RandomGame", "A Game With Uniformly Random Payoffs", PLAYERS, ACTIONS)
def random_game(p: Settings) -> Floats:
    """Every payoff is independent and uniform on -100..100."""
    return p.stream.uniforms(p.reserve_table(), -100, 100)


@vectorized_generator("RandomZeroSum", "Zero Sum Game", ACTIONS)
def random_zero_sum(p: Settings) -> Floats:
    """A two-player zero-sum game whose entries are independent and uniform on -100..100."""
    p.reserve_table()
    profiles = math.prod(p.actions)
    # As in 1.0.1, each value lands one profile late, and the last wraps round to the first.
    table = np.empty((profiles + 1, 2, *p.stream.game_axis))
    row_payoffs, column_payoffs = table[1:].swapaxes(0, 1)
    # A profile takes four steps of the stream: two for a uniform value, and two for a coin that may change its sign.
    for positions, (first, second, _, coin) in p.stream.blocks(profiles, 4, keep=4):
        values = -100 + units_from(first, second) * 200
        is_negated = (coin.view(np.int64) >> 32) & 1
        row_payoffs[positions] = values * (1 - 2 * is_negated)  # This is quicker than `np.where`.
        column_payoffs[positions] = -row_payoffs[positions]
    table[0] = table[-1]
    return table[:-1]


@vectorized_generator("RandomSkewSymmetric", "Random Skew-Symmetric Zero Sum Game", EQUAL_ACTIONS, original=False)
def random_skew_symmetric(p: Settings) -> Floats:
    """A symmetric zero-sum game. Above its diagonal of zeros, the entries are independent and uniform on -100..100.

    Its value is 0, and in its one equilibrium both players mix over the same odd number of actions.
    """
    p.reserve_table()
    count = p.actions[0]
    above_diagonal = np.zeros((count, count, *p.stream.game_axis))
    above_diagonal[~np.tri(count, dtype=bool)] = p.stream.uniforms(math.comb(count, 2), -100, 100)
    row_payoffs = above_diagonal - above_diagonal.swapaxes(0, 1)
    return bimatrix(row_payoffs, row_payoffs.swapaxes(0, 1))
