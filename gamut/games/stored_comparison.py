"""Comparing two compact games by what they store, which takes neither a table nor a sample of profiles."""

from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.action_graph_listing import Listing, compact_listing, listing_size
from gamut.games.contents import Contents
from gamut.games.flat_layout import FlatModel, flattened
from gamut.games.models.compact import CompactModel


def listed_payoffs(ours: Contents, theirs: Contents) -> Iterator[tuple[Floats, Floats]] | None:
    """Both games' final payoffs at each action node. None unless both are compact, and have the same action graph.

    A node lists a payoff only for the configurations that can occur, so the games are equal just when the lists are.
    """
    size_limit = max(ours.size_limit, theirs.size_limit)
    our_listing, their_listing = _listing(ours, size_limit), _listing(theirs, size_limit)
    if not (our_listing and their_listing and our_listing.graph == their_listing.graph):
        return None
    return (
        (_final_payoffs(ours, our_listing, node), _final_payoffs(theirs, their_listing, node))
        for node in range(our_listing.graph.action_nodes)
    )


def stored_numbers(ours: Contents, theirs: Contents) -> tuple[Floats, Floats] | None:
    """Two arrays that define the games' payoffs, entry for entry in the same way. None if there are no such."""
    are_scaled_alike = ours.scaling == theirs.scaling
    if are_scaled_alike and isinstance(ours.model, CompactModel) and isinstance(theirs.model, CompactModel):
        our_flat, their_flat = flattened(ours.model), flattened(theirs.model)
        if _have_one_form(our_flat, their_flat):
            return our_flat.values, their_flat.values
    if by_node := listed_payoffs(ours, theirs):
        our_lists, their_lists = zip(*by_node, strict=True)
        return np.concatenate(our_lists), np.concatenate(their_lists)
    return None


def _have_one_form(ours: FlatModel, theirs: FlatModel) -> bool:
    if (ours.kind, ours.actions, len(ours.values)) != (theirs.kind, theirs.actions, len(theirs.values)):
        return False
    return all(np.array_equal(array, theirs.integers[name]) for name, array in ours.integers.items())


def _listing(game: Contents, size_limit: int) -> Listing | None:
    if isinstance(game.model, CompactModel) and listing_size(game.model) <= size_limit:
        return compact_listing(game.model)
    return None


def _final_payoffs(game: Contents, listing: Listing, node: int) -> Floats:
    with np.errstate(all="ignore"):
        return game.scaling.apply_unchecked(listing.payoffs(node))
