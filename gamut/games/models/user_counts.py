"""How many players use a facility or a node: the chances of each count, and the extremes over all counts."""

from collections.abc import Iterable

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


def least_sums(terms: Iterable[Floats], most_users: int | None = None) -> Floats:
    """For each total number of users, the least sum of one `term[..., users]` for each resource.

    The leading axes hold separate problems. A rounded sum never falls when a term rises, so the result is exact to the
    bit for terms added in this order.
    """
    least = np.zeros(1)
    for term in terms:
        totals, counts = least.shape[-1], term.shape[-1]
        extended = np.full((*term.shape[:-1], totals + counts - 1), np.inf)
        for users in range(counts):
            reached = extended[..., users : users + totals]
            np.minimum(reached, least + term[..., users, None], out=reached)
        least = extended if most_users is None else extended[..., : most_users + 1]
    return least
