"""A game restated as an action graph, in the form of Gambit's .agg files.

Each action node lists one payoff for every reachable configuration of its neighbours, in lexicographic order. The
writer of .agg files prints this listing, and `==` compares it with a game that was read from such a file.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.limits import check_size
from gamut.games.models import Model
from gamut.games.models.congestion import Congestion
from gamut.games.models.graphical import Graphical
from gamut.games.models.local_effect import LocalEffect

COMPACT_MODELS = (Graphical, LocalEffect, Congestion)
"""The models that `compact_listing` knows."""


class Listing(NamedTuple):
    action_sets: Sequence[Sequence[int]]
    """Each player's action nodes."""
    neighbours: list[list[int]]
    """Those of the action nodes, and then those of the function nodes, which are all sums."""
    function_nodes: int
    payoffs: Callable[[int], Floats]
    """Makes a new array of an action node's payoffs."""
    size: int
    """A bound on the number of payoffs of all action nodes together."""

    @property
    def action_nodes(self) -> int:
        return len(self.neighbours) - self.function_nodes


def compact_listing(model: Model, size_limit: int) -> Listing | None:
    """The listing of the model's unscaled payoffs, or None if it has no form that is smaller than its table."""
    if isinstance(model, Graphical) and max(model.actions) > 1:
        return _graphical_listing(model)
    if isinstance(model, LocalEffect):
        return _local_effect_listing(model, size_limit)
    if isinstance(model, Congestion):
        return _congestion_listing(model)
    return None


def dense_listing(actions: tuple[int, ...], table: Floats) -> Listing:
    """The listing of any table: each player depends on all others who have a choice."""
    choosers = [player for player, count in enumerate(actions) if count > 1]
    shape = [actions[chooser] for chooser in choosers]

    def local_table(player: int) -> Floats:
        payoffs = table[:, player].reshape(shape, order="F")
        if player in choosers:
            return np.moveaxis(payoffs, choosers.index(player), 0)
        return payoffs[None]

    others = [[chooser for chooser in choosers if chooser != player] for player in range(len(actions))]
    return _listing_by_players(actions, others, local_table)


def _graphical_listing(model: Graphical) -> Listing:
    others = [model.others(player) for player in range(len(model.actions))]

    def local_table(player: int) -> Floats:
        shape = [model.actions[member] for member in (player, *others[player])]
        return model.local_table(player).reshape(shape, order="F")

    return _listing_by_players(model.actions, others, local_table)


def _listing_by_players(
    actions: tuple[int, ...], others: list[list[int]], local_table: Callable[[int], Floats]
) -> Listing:
    """A node for each action of each player. `local_table(i)` is indexed [own action, each of others[i] in turn]."""
    action_sets = []
    player_and_action: list[tuple[int, int]] = []
    for player, count in enumerate(actions):
        action_sets.append(range(len(player_and_action), len(player_and_action) + count))
        player_and_action += [(player, action) for action in range(count)]

    neighbours = []
    size = 0
    for player, count in enumerate(actions):
        # With a player's nodes listed backwards, the configuration in which they play their first action sorts first.
        scope = [node for other in others[player] for node in reversed(action_sets[other])]
        neighbours += [scope] * count
        size += count * math.prod(actions[other] for other in others[player])

    def payoffs(node: int) -> Floats:
        player, action = player_and_action[node]
        listed: Floats = local_table(player)[action].flatten()
        return listed

    return Listing(action_sets, neighbours, function_nodes=0, payoffs=payoffs, size=size)


def _local_effect_listing(model: LocalEffect, size_limit: int) -> Listing:
    players = len(model.actions)
    nodes = model.actions[0]
    neighbours = [
        [node, *(neighbour for neighbour in model.network.neighbours[node] if neighbour != node)]
        for node in range(nodes)
    ]
    # Players on nodes that are no neighbours count as being in one more place, if there are such nodes.
    places = [min(len(scope) + 1, nodes) for scope in neighbours]
    configurations = [math.comb(players + count - 2, players - 1) for count in places]
    check_size(max(configurations) * max(places), "A node's list", size_limit)

    def payoffs(node: int) -> Floats:
        users = _spreads(players - 1, places[node])
        users[0] += 1  # The player in question is on the node itself, which is listed first.
        place_of = {neighbour: place for place, neighbour in enumerate(neighbours[node])}
        rows = [place_of[member] for member in model.scope(node)]
        return model.payoffs_for_counts(node, users[rows])

    return Listing([range(nodes)] * players, neighbours, function_nodes=0, payoffs=payoffs, size=sum(configurations))


def _spreads(players: int, places: int) -> Ints:
    """Every way to spread the players over the places, as the columns of an array, in lexicographic order."""
    # The ways form a tree with a level for each place. A branch says how many of the unplaced players go there.
    unplaced = np.array([players])
    levels = []
    for _ in range(places - 1):
        branches = unplaced + 1
        parents = np.repeat(np.arange(len(unplaced)), branches)
        first_siblings = np.repeat(np.cumsum(branches) - branches, branches)
        placed = np.arange(len(parents)) - first_siblings
        unplaced = unplaced[parents] - placed
        levels.append((parents, placed))

    # The last place takes whoever is left. The other places are read off on the way from each leaf to the root.
    rows = [unplaced]
    ancestors = np.arange(len(unplaced))
    for parents, placed in reversed(levels):
        rows.append(placed[ancestors])
        ancestors = parents[ancestors]
    return np.array(rows[::-1])


def _congestion_listing(model: Congestion) -> Listing:
    """Players who value the facilities alike share their action nodes. A function node counts a facility's users."""
    players = len(model.actions)
    count = model.actions[0]
    valuations = len(model.worth)
    action_nodes = valuations * count
    facilities_of = [np.flatnonzero(used).tolist() for used in model.facilities_used()] * valuations

    neighbours = [[action_nodes + facility for facility in facilities] for facilities in facilities_of]
    for facility in range(model.facilities):
        neighbours.append([node for node in range(action_nodes) if facility in facilities_of[node]])

    def payoffs(node: int) -> Floats:
        facilities = facilities_of[node]
        worth = model.worth[node // count]
        other_users = np.ix_(*[np.arange(players)] * len(facilities))
        terms = (worth[facility][others + 1] for facility, others in zip(facilities, other_users, strict=True))
        total = sum(terms, np.zeros(1))
        if len(facilities) == model.facilities:
            total = total[sum(other_users) >= players - 1]  # Everybody uses at least one facility.
        return total.ravel()

    first_nodes = [player % valuations * count for player in range(players)]
    action_sets = [range(first, first + count) for first in first_nodes]
    size = sum(players ** len(facilities) for facilities in facilities_of)
    return Listing(action_sets, neighbours, function_nodes=model.facilities, payoffs=payoffs, size=size)
