"""Gambit's action-graph format (.agg), in which graphical, local-effect and congestion games stay compact."""

from collections.abc import Iterable, Iterator

import numpy as np

from gamut.core.limits import check_size
from gamut.games.action_graph_listing import COMPACT_MODELS, Listing, compact_listing, dense_listing
from gamut.games.contents import Contents
from gamut.outputters import outputter
from gamut.outputters._header import commented, encoded, header_text
from gamut.outputters._numbers import terminated

_SUM_NODE = b"0"
"""The type of a function node that adds up its neighbours' users."""
_COMPLETE_LIST = b"0"
"""The type of a payoff table that lists one payoff for every configuration."""


@outputter("AGGOutput", ".agg", compact_for=COMPACT_MODELS)
def action_graph(game: Contents) -> Iterator[bytes]:
    """Gambit's action-graph game: compact for graphical, local-effect and congestion games, and whole for others."""
    listing = compact_listing(game.model, game.size_limit)
    needs_scaling = listing is not None  # A compact listing comes from the model, and not from the game's table.
    if listing is None:
        listing = dense_listing(game.model.actions, game.table())
    check_size(listing.size, "The action graph's payoffs", game.size_limit)

    yield b"#AGG\n" + commented(header_text(game), "# ")
    yield from _graph_lines(listing)
    for node in range(listing.action_nodes):
        yield _COMPLETE_LIST + b"\t"
        with np.errstate(all="ignore"):
            payoffs = listing.payoffs(node)
        if needs_scaling:
            game.scaling.apply(payoffs)
        yield from terminated(payoffs, game.integer)
        yield b"\n"


def _graph_lines(listing: Listing) -> Iterator[bytes]:
    players = len(listing.action_sets)
    yield _line([players])
    yield _line([listing.action_nodes])
    yield _line([listing.function_nodes])
    yield _line(len(action_set) for action_set in listing.action_sets)
    for action_set in listing.action_sets:
        yield _line(action_set)
    for neighbours in listing.neighbours:
        yield _line([len(neighbours), *neighbours])
    for _ in range(listing.function_nodes):
        yield _SUM_NODE + b"\n"


def _line(numbers: Iterable[int]) -> bytes:
    return encoded(" ".join(map(str, numbers)) + "\n")
