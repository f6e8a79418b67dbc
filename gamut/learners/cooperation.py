"""Which actions cooperate and defect, in any game that has a table.

The *cooperative profile* is the one in which the worst-off player does best, with each player's payoffs scaled to
0..1. So a player's units do not matter. Of several, it is the one with the highest sum, and then the first. A player
*defects* with the other action that leaves the rest least while they cooperate.
"""

from typing import NamedTuple

import numpy as np

from gamut.analysis.tolerance import unit_scaled
from gamut.core.arrays import Floats

_DECIMALS_THAT_COUNT = 12


class DilemmaActions(NamedTuple):
    cooperate: int
    defect: int
    others_cooperate: int
    """The number of the others' profile in which all of them cooperate."""


def dilemma_actions(
    payoffs: Floats, player: int, cooperate: int | None = None, defect: int | None = None
) -> DilemmaActions:
    """Those of one player in a game indexed [player, a1, ..., an]. A given `cooperate` holds for every player.

    Examples
    --------
    >>> defection_first = np.array([[[1, 5], [0, 3]], [[1, 0], [5, 3]]], dtype=float)
    >>> dilemma_actions(defection_first, player=0)
    DilemmaActions(cooperate=1, defect=0, others_cooperate=1)
    """
    players, *actions = payoffs.shape
    shares = unit_scaled(payoffs).round(_DECIMALS_THAT_COUNT)
    profile = _cooperative_profile(shares) if cooperate is None else [cooperate] * players
    others = [other for other in range(players) if other != player]
    others_cooperate = np.ravel_multi_index([profile[other] for other in others], [actions[other] for other in others])
    if defect is None:
        defect = _harshest_deviation(shares[others].sum(axis=0), profile, player)
    return DilemmaActions(profile[player], defect, int(others_cooperate))


def _cooperative_profile(shares: Floats) -> list[int]:
    worst = shares.min(axis=0)
    total = shares.sum(axis=0).round(_DECIMALS_THAT_COUNT)
    best = np.where(worst == worst.max(), total, -np.inf).argmax()
    return [int(action) for action in np.unravel_index(best, worst.shape)]


def _harshest_deviation(others_total: Floats, profile: list[int], player: int) -> int:
    """A player with only one action can only cooperate."""
    own_actions_free = tuple(slice(None) if member == player else action for member, action in enumerate(profile))
    left_to_others = others_total[own_actions_free].round(_DECIMALS_THAT_COUNT)
    left_to_others[profile[player]] = np.inf
    return int(left_to_others.argmin())
