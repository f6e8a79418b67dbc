"""A game restated as an action graph, in the form of Gambit's .agg files.

Each action node lists one payoff for every reachable configuration of its neighbours, in lexicographic order. The
writer of .agg files prints this listing, and `==` compares it with a game that was read from such a file.
"""

import functools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models.action_graph import ActionGraph
from gamut.games.models.compact import CompactModel
from gamut.games.models.congestion import Congestion
from gamut.games.models.local_effect import LocalEffect
from gamut.games.models.node_graph import FunctionNode, NodeGraph
from gamut.games.models.on_graph import GraphModel


class Listing(NamedTuple):
    graph: NodeGraph
    payoffs: Callable[[int], Floats]
    """Makes a new array of an action node's payoffs."""


def listing_size(model: CompactModel) -> int:
    """A bound on the numbers that `compact_listing` needs. Check it against the size limit first."""
    players = len(model.actions)
    if isinstance(model, GraphModel):
        return sum(map(model.local_size, range(players)))
    if isinstance(model, LocalEffect):
        places = _places(model)
        configurations = [math.comb(players + count - 2, players - 1) for count in places]
        return max(sum(configurations), max(configurations) * max(places))
    if isinstance(model, Congestion):
        by_action = [players**facilities for facilities in model.facilities_used().sum(axis=1).tolist()]
        return len(model.worth) * int(sum(by_action))
    return model.stored_size


def compact_listing(model: CompactModel) -> Listing:
    """The listing of the model's unscaled payoffs."""
    if isinstance(model, GraphModel):
        return _graph_listing(model)
    if isinstance(model, LocalEffect):
        return _local_effect_listing(model)
    if isinstance(model, Congestion):
        return _congestion_listing(model)
    assert isinstance(model, ActionGraph)
    return Listing(model.graph, lambda node: model.nodes[node].payoffs.copy())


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


def _graph_listing(model: GraphModel) -> Listing:
    """An action graph cannot add payoffs up, so a polymatrix game too lists every profile of each neighbourhood."""
    players = range(len(model.actions))
    others = [[other for other in model.others(player) if model.actions[other] > 1] for player in players]

    @functools.lru_cache(maxsize=1)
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
        action_sets.append(list(range(len(player_and_action), len(player_and_action) + count)))
        player_and_action += [(player, action) for action in range(count)]

    neighbours = []
    for player, count in enumerate(actions):
        # With a player's nodes listed backwards, the configuration in which they play their first action sorts first.
        scope = [node for other in others[player] for node in reversed(action_sets[other])]
        neighbours += [scope] * count

    def payoffs(node: int) -> Floats:
        player, action = player_and_action[node]
        listed: Floats = local_table(player)[action].flatten()
        return listed

    return Listing(NodeGraph(action_sets, neighbours, functions=[]), payoffs)


def _places(model: LocalEffect) -> list[int]:
    """For each node, where its rivals can be: on a node of its scope or, if there are other nodes, elsewhere."""
    nodes = model.actions[0]
    return [min(len(set(model.scope(node))) + 1, nodes) for node in range(nodes)]


def _local_effect_listing(model: LocalEffect) -> Listing:
    players = len(model.actions)
    nodes = model.actions[0]
    neighbours = [
        [node, *(neighbour for neighbour in model.network.neighbours[node] if neighbour != node)]
        for node in range(nodes)
    ]
    places = _places(model)

    def payoffs(node: int) -> Floats:
        users = _spreads(players - 1, places[node])
        users[0] += 1  # The player in question is on the node itself, which is listed first.
        place_of = {neighbour: place for place, neighbour in enumerate(neighbours[node])}
        rows = [place_of[member] for member in model.scope(node)]
        return model.payoffs_for_counts(node, users[rows])

    return Listing(NodeGraph([list(range(nodes))] * players, neighbours, functions=[]), payoffs)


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


def congestion_graph(model: Congestion) -> NodeGraph:
    """Players who value the facilities alike share their action nodes. A function node counts a facility's users."""
    count = model.actions[0]
    valuations = len(model.worth)
    action_nodes = valuations * count
    facilities_of = [np.flatnonzero(used).tolist() for used in model.facilities_used()] * valuations

    neighbours = [[action_nodes + facility for facility in facilities] for facilities in facilities_of]
    for facility in range(model.facilities):
        neighbours.append([node for node in range(action_nodes) if facility in facilities_of[node]])
    first_nodes = [player % valuations * count for player in range(len(model.actions))]
    action_sets = [list(range(first, first + count)) for first in first_nodes]
    return NodeGraph(action_sets, neighbours, [FunctionNode()] * model.facilities)


def _congestion_listing(model: Congestion) -> Listing:
    graph = congestion_graph(model)
    players, count = len(model.actions), model.actions[0]

    def payoffs(node: int) -> Floats:
        facilities = [neighbour - graph.action_nodes for neighbour in graph.neighbours[node]]
        worth = model.worth[node // count]
        other_users = np.ix_(*[np.arange(players)] * len(facilities))
        terms = (worth[facility][others + 1] for facility, others in zip(facilities, other_users, strict=True))
        total = sum(terms, np.zeros(1))
        if len(facilities) == model.facilities:
            total = total[sum(other_users) >= players - 1]  # Everybody uses at least one facility.
        return total.ravel()

    return Listing(graph, payoffs)
