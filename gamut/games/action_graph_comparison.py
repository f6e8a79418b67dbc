"""Comparing a game from an .agg file with another game on the same action graph, node by node.

A node lists a payoff only for the configurations that can occur, so two such games are equal just when their lists are.
"""

from collections.abc import Iterable

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError
from gamut.games.action_graph_listing import Listing, compact_listing
from gamut.games.contents import Contents
from gamut.games.models import Model
from gamut.games.models.action_graph import ActionGraph, Scope


def compare_action_graphs(ours: Contents, theirs: Contents) -> bool | None:
    """Whether two games of one size are equal. None unless one is an action graph, and the other has the same graph."""
    read, other = (ours, theirs) if isinstance(ours.model, ActionGraph) else (theirs, ours)
    if not isinstance(read.model, ActionGraph):
        return None
    with np.errstate(all="ignore"):
        other_lists = _lists_on_graph(read.model, other.model, max(read.size_limit, other.size_limit))
        if other_lists is None:
            return None
        for node, other_list in zip(read.model.nodes, other_lists, strict=True):
            read_payoffs = read.scaling.apply_unchecked(node.payoffs.copy())
            if not np.array_equal(read_payoffs, other.scaling.apply_unchecked(other_list)):
                return False
    return True


def _lists_on_graph(graph: ActionGraph, model: Model, size_limit: int) -> Iterable[Floats] | None:
    """New arrays of the model's payoffs at each action node, made one at a time. None if it has another graph."""
    if isinstance(model, ActionGraph):
        return (node.payoffs.copy() for node in model.nodes) if _have_same_graph(graph, model) else None
    try:
        listing = compact_listing(model, size_limit)
    except GamutError:
        return None
    if listing is None or not _has_graph_of(graph, listing):
        return None
    return (listing.payoffs(node) for node in range(listing.action_nodes))


def _have_same_graph(ours: ActionGraph, theirs: ActionGraph) -> bool:
    if len(ours.nodes) != len(theirs.nodes) or not all(map(np.array_equal, ours.action_sets, theirs.action_sets)):
        return False
    scopes = {(our_node.scope, their_node.scope) for our_node, their_node in zip(ours.nodes, theirs.nodes, strict=True)}
    return all(
        our_scope.aggregators == their_scope.aggregators and np.array_equal(our_scope.effects, their_scope.effects)
        for our_scope, their_scope in scopes
    )


def _has_graph_of(model: ActionGraph, listing: Listing) -> bool:
    if len(model.nodes) != listing.action_nodes or not all(map(np.array_equal, model.action_sets, listing.action_sets)):
        return False
    return all(_is_scope_of(node.scope, number, listing) for number, node in enumerate(model.nodes))


def _is_scope_of(scope: Scope, node: int, listing: Listing) -> bool:
    neighbours = listing.neighbours[node]
    if not scope.only_sums or len(scope.aggregators) != len(neighbours):
        return False
    effects = np.zeros_like(scope.effects)
    for column, neighbour in enumerate(neighbours):
        counted_nodes = [neighbour] if neighbour < listing.action_nodes else listing.neighbours[neighbour]
        effects[counted_nodes, column] = 1
    return np.array_equal(scope.effects, effects)
