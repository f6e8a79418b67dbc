"""The user's own graph, written out so that a command line can remake a game built on it."""

from gamut.core.parameters import IntList
from gamut.generation.declarations import Neighbours
from gamut.generation.settings import Settings
from gamut.graphs import graph
from gamut.graphs._lists import NODES, SYM_EDGES, Lists


def _check(p: Settings) -> None:
    ends = p["pairs"] or ()
    p.require(len(ends) % 2 == 0, "an even count of numbers in -pairs")
    p.require(max(ends, default=0) < p["nodes"], "node numbers below {nodes} in -pairs")
    p.require(all(u != v for u, v in zip(ends[::2], ends[1::2], strict=True)), "edges between different nodes")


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
    ends = p["pairs"] or ()
    lists = Lists(p["nodes"])
    for u, v in zip(ends[::2], ends[1::2], strict=True):
        lists.link(u, v, p["sym_edges"])
    return [sorted(neighbours) for neighbours in lists.of]
