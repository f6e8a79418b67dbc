"""The user's own graph, written out so that a command line can remake a game built on it."""

from collections.abc import Iterator

from gamut.core.parameters import IntList
from gamut.generation.declarations import Neighbours
from gamut.generation.settings import Settings
from gamut.graphs import graph
from gamut.graphs._lists import NODES, SYM_EDGES, NeighbourLists


def _edges(p: Settings) -> Iterator[tuple[int, int]]:
    ends = p["pairs"] or ()
    return zip(ends[::2], ends[1::2], strict=True)


def _check(p: Settings) -> None:
    ends = p["pairs"] or ()
    p.require(len(ends) % 2 == 0, "{pairs:name} to hold an even count of numbers, two for each edge")
    p.require(max(ends, default=0) < p["nodes"], "{pairs:name} to hold node numbers below {nodes}")
    p.require(all(u != v for u, v in _edges(p)), "edges between different nodes. Remove the loop from {pairs:name}")


@graph(
    "ListedGraph",
    NODES,
    IntList("pairs", 0, "the two ends of each edge in turn, counting nodes from 0", optional=True, drawn=False),
    SYM_EDGES,
    arcs=lambda p: len(p["pairs"] or ()),
    draw=lambda p: None,
    check=_check,
    original=False,
    explicit=True,
)
def listed(p: Settings) -> Neighbours:
    """The edges that you list; a NetworkX graph given to `generate` becomes one of these. Their order has no effect."""
    lists = NeighbourLists(p["nodes"])
    for u, v in _edges(p):
        lists.link(u, v, p["sym_edges"])
    return [sorted(neighbours) for neighbours in lists.of]
