"""Gambit's action-graph format (.agg), in which compact games stay compact."""

from collections.abc import Iterable, Iterator

import numpy as np

from gamut.core.limits import check_size
from gamut.games.action_graph_listing import compact_listing, dense_listing, listing_size
from gamut.games.contents import Contents
from gamut.games.models.compact import CompactModel
from gamut.games.models.node_graph import FunctionNode, NodeGraph
from gamut.games.scaling import Scaling
from gamut.outputters import outputter
from gamut.outputters._header import commented, encoded, header_text
from gamut.outputters._numbers import terminated

_COMPLETE_LIST = b"0"
"""The type of a payoff table that lists one payoff for every configuration."""


@outputter("AGGOutput", ".agg", compact_for=(CompactModel,))
def action_graph(game: Contents) -> Iterator[bytes]:
    """Gambit's action-graph game: compact for a compact game, and whole for any other."""
    if isinstance(game.model, CompactModel):
        cure = "JSON and .npz hold this game more compactly. Write one of those"
        check_size(listing_size(game.model), "The action graph's payoffs", game.size_limit, cure)
        listing, scaling = compact_listing(game.model), game.scaling
    else:
        listing, scaling = dense_listing(game.model.actions, game.table()), Scaling()  # The table is scaled already.

    yield b"#AGG\n" + commented(header_text(game), "# ")
    yield from _graph_lines(listing.graph)
    for node in range(listing.graph.action_nodes):
        yield _COMPLETE_LIST + b"\t"
        with np.errstate(all="ignore"):
            payoffs = listing.payoffs(node)
        yield from terminated(scaling.apply(payoffs), game.integer)
        yield b"\n"


def _graph_lines(graph: NodeGraph) -> Iterator[bytes]:
    yield _line([len(graph.action_sets)])
    yield _line([graph.action_nodes])
    yield _line([len(graph.functions)])
    yield _line(len(action_set) for action_set in graph.action_sets)
    for action_set in graph.action_sets:
        yield _line(action_set)
    for neighbours in graph.neighbours:
        yield _line([len(neighbours), *neighbours])
    for function in graph.functions:
        yield _function_line(function)


def _function_line(function: FunctionNode) -> bytes:
    if not function.weights:
        return _line([function.type_number])
    return encoded(f"{function.type_number} {function.default} [{' '.join(map(str, function.weights))}]\n")


def _line(numbers: Iterable[int]) -> bytes:
    return encoded(" ".join(map(str, numbers)) + "\n")
