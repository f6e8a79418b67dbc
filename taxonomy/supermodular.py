"""Whether some ordering of each player's actions gives every payoff increasing differences.

Take a pair of one player's actions and a pair of another's. Unless their cross difference is 0, its sign says whether
the two pairs must be ordered alike or oppositely, and so links them. Linked pairs form groups that each flip as a
whole. The game is supermodular if some choice of flips leaves no cycle among any player's actions.
"""

import functools
import graphlib
import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from gamut.analysis.tolerance import Sums, Tolerance, around_squares, cross_differences
from gamut.core.arrays import Bools, Floats, Ints

# The limits of the exact test.
_MOST_DIFFERENCES = 3e7
_MOST_ACTIONS = 40
_MOST_FLIPPED_GROUPS = 10

# The size of the part that is tested in a larger game.
_SAMPLED_ACTIONS = 12
_SAMPLED_PLAYERS = 3


class _Links(NamedTuple):
    """The items `first[k]` and `second[k]` must be ordered alike or, if `opposite[k]`, oppositely."""

    first: Ints
    second: Ints
    opposite: Bools


class _Groups(NamedTuple):
    """For each item, the group that it falls into as it is, and the one that it falls into when flipped."""

    unflipped: Ints
    flipped: Ints


class _ActionPair(NamedTuple):
    player: int
    lower: int
    higher: int


def supermodular(payoffs: Floats) -> bool | None:
    """None if the game is too large for the exact test, and neither of two cheaper ones decides."""
    tolerance = Tolerance(payoffs)
    if _players_disagree(payoffs, tolerance):
        return False
    actions = payoffs.shape[1:]
    if _count_cross_differences(actions) <= _MOST_DIFFERENCES and max(actions) <= _MOST_ACTIONS:
        return _in_any_order(payoffs, tolerance)
    if _in_given_or_reversed_order(payoffs, tolerance):
        return True
    # Whatever refutes a part of the game refutes the whole.
    if _in_any_order(_sampled_part(payoffs), tolerance) is False:
        return False
    return None


def _players_disagree(payoffs: Floats, tolerance: Tolerance) -> bool:
    """A quick refutation: at some square, the first two players' cross differences clearly have opposite signs."""
    if len(payoffs) < 2:
        return False
    first, second = (around_squares(np.subtract, own_payoffs, 0, 1) for own_payoffs in payoffs[:2])
    are_clear = np.minimum(np.abs(first), np.abs(second)) > tolerance.beyond_doubt
    return bool((are_clear & ((first > 0) != (second > 0))).any())


def _count_cross_differences(actions: Sequence[int]) -> int:
    profiles = math.prod(actions)
    return sum(math.comb(m, 2) * math.comb(n, 2) * profiles // (m * n) for m, n in itertools.combinations(actions, 2))


def _sampled_part(payoffs: Floats) -> Floats:
    """The game in which the first few players have evenly spaced actions, and the others their first action only."""
    kept = [
        slice(None, None, max(count // _SAMPLED_ACTIONS, 1)) if player < _SAMPLED_PLAYERS else slice(1)
        for player, count in enumerate(payoffs.shape[1:])
    ]
    return payoffs[:, *kept]


def _pairs_of_choosers(payoffs: Floats) -> Iterable[tuple[int, int]]:
    """The ordered pairs of players who both have more than one action."""
    choosers = [player for player, count in enumerate(payoffs.shape[1:]) if count > 1]
    return itertools.permutations(choosers, 2)


def _in_given_or_reversed_order(payoffs: Floats, tolerance: Tolerance) -> bool:
    """With these orders only, neighbouring actions suffice, and the items that flip are whole players."""
    players = len(payoffs)
    rises = np.zeros((players, players), dtype=bool)
    falls = np.zeros((players, players), dtype=bool)
    for i, j in _pairs_of_choosers(payoffs):
        differences = cross_differences(payoffs[i], np.abs(payoffs[i]), i, j)
        allowance = tolerance.allowance(differences.magnitudes)
        rises[i, j] = (differences.values > allowance).any()
        falls[i, j] = (differences.values < -allowance).any()
        if rises[i, j] and falls[i, j]:
            return False
    first, second = np.nonzero(rises | falls)
    return _linked_groups(players, _Links(first, second, falls[first, second])) is not None


def _linked_groups(items: int, links: _Links) -> _Groups | None:
    """The groups of items that must flip together. None if the links contradict each other."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    # Node k of the graph is item k as it is, and node k + items is the same item flipped.
    first_flipped = links.first + items
    second_flipped = links.second + items
    sources = np.append(links.first, first_flipped)
    targets = np.append(
        np.where(links.opposite, second_flipped, links.second), np.where(links.opposite, links.second, second_flipped)
    )
    graph = coo_array((np.ones(len(sources)), (sources, targets)), shape=(2 * items, 2 * items))
    _, components = connected_components(graph, directed=False)
    groups = _Groups(*components.astype(np.int64).reshape(2, items))
    return None if (groups.unflipped == groups.flipped).any() else groups


def _in_any_order(payoffs: Floats, tolerance: Tolerance) -> bool | None:
    """The exact test, in which the items that flip are pairs of actions. None if there are too many flips to try."""
    links = _links_between_action_pairs(payoffs, tolerance)
    if links is None:
        return False
    if len(links.first) == 0:
        return True
    pairs = [
        _ActionPair(player, lower, higher)
        for player, count in enumerate(payoffs.shape[1:])
        for lower, higher in itertools.combinations(range(count), 2)
    ]
    groups = _linked_groups(len(pairs), links)
    if groups is None:
        return False

    # A group and its mirror image are one choice, which is known by the smaller of their two numbers.
    linked = np.union1d(links.first, links.second)
    linked_pairs = [pairs[index] for index in linked]
    choices, choice_of_pair = np.unique(np.minimum(groups.unflipped, groups.flipped)[linked], return_inverse=True)
    starts_reversed = groups.unflipped[linked] > groups.flipped[linked]

    # Flipping every group reverses every order, which changes nothing. So the first group stays as it is.
    free_choices = len(choices) - 1
    for flips in itertools.islice(itertools.product([False, True], repeat=free_choices), 2**_MOST_FLIPPED_GROUPS):
        is_flipped = np.array([False, *flips])[choice_of_pair]
        if _is_acyclic(linked_pairs, is_flipped ^ starts_reversed):
            return True
    return False if free_choices <= _MOST_FLIPPED_GROUPS else None


def _links_between_action_pairs(payoffs: Floats, tolerance: Tolerance) -> _Links | None:
    """The pairs of actions are numbered through all the players. None if two pairs can be ordered neither way."""
    pair_counts = [math.comb(count, 2) for count in payoffs.shape[1:]]
    starts = np.cumsum([0, *pair_counts])
    first = [np.empty(0, dtype=np.int64)]
    second = [np.empty(0, dtype=np.int64)]
    opposite = [np.empty(0, dtype=bool)]
    for i, j in _pairs_of_choosers(payoffs):
        differences = _all_cross_differences(payoffs[i], i, j)
        allowance = tolerance.allowance(differences.magnitudes)
        rises = np.any(differences.values > allowance, axis=-1)
        falls = np.any(differences.values < -allowance, axis=-1)
        if (rises & falls).any():
            return None
        pairs_of_i, pairs_of_j = np.nonzero(rises | falls)
        first.append(starts[i] + pairs_of_i)
        second.append(starts[j] + pairs_of_j)
        opposite.append(falls[pairs_of_i, pairs_of_j])
    return _Links(np.concatenate(first), np.concatenate(second), np.concatenate(opposite))


def _all_cross_differences(own_payoffs: Floats, i: int, j: int) -> Sums:
    """Indexed [pair of i's actions, pair of j's actions, profile of the others]."""
    m, n = own_payoffs.shape[i], own_payoffs.shape[j]
    table = np.moveaxis(own_payoffs, (i, j), (0, 1)).reshape(m, n, -1)
    lower_i, higher_i = _action_pairs(m)
    lower_j, higher_j = _action_pairs(n)
    gains = table[higher_i] - table[lower_i]
    magnitudes = np.abs(table[higher_i]) + np.abs(table[lower_i])
    return Sums(gains[:, higher_j] - gains[:, lower_j], magnitudes[:, higher_j] + magnitudes[:, lower_j])


@functools.cache
def _action_pairs(count: int) -> tuple[Ints, Ints]:
    """The lower and the higher action of every pair, in the order of `itertools.combinations`."""
    return np.triu_indices(count, 1)


def _is_acyclic(pairs: Sequence[_ActionPair], is_reversed: Bools) -> bool:
    """Whether each player's actions have an order that agrees with all the pairs."""
    order: graphlib.TopologicalSorter[tuple[int, int]] = graphlib.TopologicalSorter()
    for (player, lower, higher), backwards in zip(pairs, is_reversed, strict=True):
        if backwards:
            order.add((player, lower), (player, higher))
        else:
            order.add((player, higher), (player, lower))
    try:
        order.prepare()
    except graphlib.CycleError:
        return False
    return True
