"""How far a mixed profile is from equilibrium."""

import math
from collections.abc import Sequence

import numpy as np

from gamut.core.arrays import Floats


def action_values(own: Floats, player: int, profile: Sequence[Floats]) -> Floats:
    """What each of the player's actions earns against the others' mixtures."""
    values = own.ravel(order="F")
    for other in range(len(profile) - 1, player, -1):
        values = profile[other] @ values.reshape(len(profile[other]), -1)
    for other in range(player):
        values = values.reshape(-1, len(profile[other])) @ profile[other]
    return values


def regret(u: Floats, profile: Sequence[Floats]) -> float:
    """The most that any player gains by deviating, as a share of that player's payoff range."""
    worst = 0.0
    for player, own in enumerate(u):
        # Halved only where the range is wider than the largest double, since halving loses the smallest.
        shifted = own / (2 if math.isinf(float(own.max()) - float(own.min())) else 1)
        shifted -= shifted.min()
        if span := shifted.max():
            values = action_values(shifted / span, player, profile)
            worst = max(worst, float(values.max() - values @ profile[player]))
    return worst


def pure_profile(actions: Sequence[int], chosen: Sequence[int]) -> list[Floats]:
    return [np.eye(1, count, action)[0] for count, action in zip(actions, chosen, strict=True)]
