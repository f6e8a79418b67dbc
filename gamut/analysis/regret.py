"""How far a mixed profile is from equilibrium."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats


def action_values(own_payoffs: Floats, player: int, profile: Sequence[Floats]) -> Floats:
    """The expected payoff of each of the player's actions against the others' mixed strategies."""
    # In this order the last player's action varies slowest and the first player's fastest. So the others can be
    # averaged out from either end, each by one product of a matrix and a vector.
    values = own_payoffs.ravel(order="F")
    for later in range(len(profile) - 1, player, -1):
        values = profile[later] @ values.reshape(len(profile[later]), -1)
    for earlier in range(player):
        values = values.reshape(-1, len(profile[earlier])) @ profile[earlier]
    return values


class Gains(NamedTuple):
    """The most that any player gains by deviating, in two units. The two may be different players'."""

    regret: float
    """As a share of the player's payoff range."""
    gain: float
    """In payoff units."""


def largest_gains(payoffs: Floats, profile: Sequence[Floats]) -> Gains:
    regret = gain = 0.0
    for player, own_payoffs in enumerate(payoffs):
        # Halving loses the smallest doubles, so it is done only if the range is wider than the largest one.
        range_overflows = math.isinf(float(own_payoffs.max()) - float(own_payoffs.min()))
        divisor = 2 if range_overflows else 1
        shifted = own_payoffs / divisor
        shifted -= shifted.min()
        payoff_range = float(shifted.max())
        if payoff_range != 0:
            values = action_values(shifted / payoff_range, player, profile)
            share = float(values.max() - values @ profile[player])
            regret = max(regret, share)
            gain = max(gain, share * payoff_range * divisor)
    return Gains(regret, gain)


def regret(payoffs: Floats, profile: Sequence[Floats]) -> float:
    """The most that any player gains by deviating, as a share of that player's payoff range."""
    return largest_gains(payoffs, profile).regret


def pure_profile(actions: Sequence[int], chosen: Sequence[int]) -> list[Floats]:
    """The mixed profile in which each player is sure to play the chosen action. `actions` are the players' counts."""
    profile = [np.zeros(count) for count in actions]
    for strategy, action in zip(profile, chosen, strict=True):
        strategy[action] = 1.0
    return profile
