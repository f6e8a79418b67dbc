"""How many players use a facility or a node, when each decides independently."""

import numpy as np

from gamut.core.arrays import Floats


def other_users_distribution(usage: Floats) -> Floats:
    """The probability that so many of a player's rivals use a resource, indexed [player, resource, number of rivals].

    `usage[player, resource]` is the probability that the player uses the resource.
    """
    players, resources = usage.shape
    distribution = np.zeros((players, players, resources))  # Indexed [number of rivals, player, resource] for now.
    distribution[0] = 1
    for rival in range(players):
        joins = np.tile(usage[rival], (players, 1))
        joins[rival] = 0  # Nobody is their own rival.
        # The earlier rivals number at most `rival`, and all rivals together `players - 1`.
        counts = min(rival + 1, players - 1)
        joined = distribution[:counts] * joins
        distribution[:counts] *= 1 - joins
        distribution[1 : counts + 1] += joined
    return distribution.transpose(1, 2, 0)
