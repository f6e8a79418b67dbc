"""Whether some ordering of each player's actions gives every payoff increasing differences.

Take two actions of one player and two of another. Unless their cross difference is 0, its sign says whether the two
pairs must be ordered alike or oppositely. Those ties split the pairs into groups that each flip as a whole, and the
game is supermodular if some choice of flips leaves no cycle among any player's actions.
"""

import graphlib
import itertools
import math

import numpy as np

from gamut.analysis.tolerance import Identities, cross_differences
from gamut.core.arrays import Floats, Ints

_MOST_DIFFERENCES = 3e7
_MOST_GROUPS = 10
_SAMPLE = 12


def supermodular(u: Floats) -> bool | None:
    actions, identities = u.shape[1:], Identities(u)
    pair_counts = [math.comb(count, 2) for count in actions]
    pairs = list(itertools.combinations(range(len(u)), 2))
    work = sum(pair_counts[i] * pair_counts[j] * u[0].size // (actions[i] * actions[j]) for i, j in pairs)
    if work <= _MOST_DIFFERENCES and max(actions) <= 40:
        return _by_pairs_of_actions(u, identities)
    if _in_given_or_reversed_order(u, identities):
        return True
    # Whatever refutes a part of the game refutes the whole.
    part = u[(slice(None), *(slice(None, None, max(count // _SAMPLE, 1)) for count in actions))]
    part = part[(slice(None), *(slice(None if player < 3 else 1) for player in range(len(u))))]
    return False if _by_pairs_of_actions(part, identities) is False else None


def _in_given_or_reversed_order(u: Floats, identities: Identities) -> bool:
    """With these orders only, neighbouring actions suffice, and each player is one thing to flip."""
    ties = []
    for i, j in itertools.permutations(range(len(u)), 2):
        if u.shape[i + 1] > 1 < u.shape[j + 1]:
            cross, magnitude = cross_differences(u[i], np.abs(u[i]), i, j)
            allowance = identities.allowance(magnitude)
            rises, falls = (cross > allowance).any(), (cross < -allowance).any()
            if rises and falls:
                return False
            if rises or falls:
                ties.append([i, j, falls])
    return _groups(len(u), np.array(ties, dtype=np.int64).reshape(-1, 3)) is not None


def _groups(count: int, ties: Ints) -> Ints | None:
    """For ties (a, b, opposite): the group of each thing as it is (row 0) and flipped (row 1). None if they clash."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    a, b, opposite = ties.T
    edges = np.append(a, a + count), np.append(b + count * opposite, b + count * (1 - opposite))
    _, labels = connected_components(coo_array((np.ones(2 * len(a)), edges), shape=(2 * count,) * 2), directed=False)
    groups: Ints = labels.reshape(2, count).astype(np.int64)
    return None if (groups[0] == groups[1]).any() else groups


def _by_pairs_of_actions(u: Floats, identities: Identities) -> bool | None:
    pairs = [np.triu_indices(count, 1) for count in u.shape[1:]]
    starts = np.cumsum([0, *(len(lower) for lower, _ in pairs)])
    ties = [np.empty((0, 3), dtype=np.int64)]
    for i, j in itertools.permutations([player for player, count in enumerate(u.shape[1:]) if count > 1], 2):
        own = np.moveaxis(u[i], (i, j), (0, 1)).reshape(u.shape[i + 1], u.shape[j + 1], -1)
        steps = own[pairs[i][1]] - own[pairs[i][0]]
        cross = steps[:, pairs[j][1]] - steps[:, pairs[j][0]]
        sizes = np.abs(own[pairs[i][1]]) + np.abs(own[pairs[i][0]])
        allowance = identities.allowance(sizes[:, pairs[j][1]] + sizes[:, pairs[j][0]])
        rises, falls = (cross > allowance).any(axis=2), (cross < -allowance).any(axis=2)
        if (rises & falls).any():
            return False
        x, y = np.nonzero(rises | falls)
        ties.append(np.column_stack([starts[i] + x, starts[j] + y, falls[x, y]]))
    tied = np.concatenate(ties)
    if not len(tied):
        return True
    groups = _groups(starts[-1], tied)
    if groups is None:
        return False
    ends = [((player, x), (player, y)) for player, both in enumerate(pairs) for x, y in zip(*both, strict=True)]
    bound = np.unique(tied[:, :2])
    names, group_of = np.unique(groups.min(axis=0)[bound], return_inverse=True)
    reversed_in_group = groups[0, bound] > groups[1, bound]
    # Flipping every group reverses every order, which changes nothing, so the first group stays as it is.
    flips = itertools.product([False], *[[False, True]] * (len(names) - 1))
    for flip in itertools.islice(flips, 2**_MOST_GROUPS):
        order: graphlib.TopologicalSorter[tuple[int, int]] = graphlib.TopologicalSorter()
        for pair, backwards in zip(bound, np.array(flip)[group_of] ^ reversed_in_group, strict=True):
            order.add(*ends[pair][:: -1 if backwards else 1])
        try:
            order.prepare()
        except graphlib.CycleError:
            continue
        return True
    return False if len(names) - 1 <= _MOST_GROUPS else None
