"""Graphs that take no draws."""

import itertools

from gamut.core.parameters import Int
from gamut.generation.declarations import Neighbours
from gamut.generation.settings import Settings
from gamut.graphs import graph
from gamut.graphs._lists import NODES, REFLEX_OK, NeighbourLists


def _complete_arcs(p: Settings) -> int:
    nodes: int = p["nodes"]
    degree = nodes if p["reflex_ok"] else nodes - 1
    return nodes * degree


@graph("CompleteGraph", NODES, REFLEX_OK, arcs=_complete_arcs)
def complete(p: Settings) -> Neighbours:
    """Every node is joined to every other."""
    nodes = list(range(p["nodes"]))
    if p["reflex_ok"]:
        return [nodes.copy() for _ in nodes]
    return [nodes[:u] + nodes[u + 1 :] for u in nodes]


@graph("StarGraph", NODES, arcs=lambda p: 2 * (p["nodes"] - 1))
def star(p: Settings) -> Neighbours:
    """Node 0 is joined to all the others."""
    leaves = list(range(1, p["nodes"]))
    return [leaves] + [[0] for _ in leaves]


@graph("RoadGraph", NODES, arcs=lambda p: 3 * p["nodes"])
def road(p: Settings) -> Neighbours:
    """A ladder: even nodes along one side of a road, odd ones opposite."""
    nodes = p["nodes"]
    neighbours = []
    for u in range(nodes):
        opposite = u + 1 if u % 2 == 0 else u - 1
        neighbours.append([v for v in (u - 2, u + 2, opposite) if 0 <= v < nodes])
    return neighbours


@graph(
    "RingGraph",
    Int("inner_nodes", 1, 50, "the number of nodes on the inner ring"),
    Int("outer_nodes", 1, 50, "the number of nodes on each outer ring, the inner one included"),
    nodes=lambda p: p["inner_nodes"] * p["outer_nodes"],
    arcs=lambda p: 2 * p["inner_nodes"] * (p["outer_nodes"] + 1),
)
def ring(p: Settings) -> Neighbours:
    """A ring, each of whose nodes lies on a ring of its own. A ring of one node is a loop."""
    inner, outer = p["inner_nodes"], p["outer_nodes"]
    lists = NeighbourLists(inner * outer)
    for ring_number in range(inner):
        hub = ring_number * outer
        next_hub = (hub + outer) % (inner * outer)
        lists.link(hub, next_hub)
        for place in range(outer):
            lists.link(hub + place, hub + (place + 1) % outer)
    return lists.finished()


_GRID = (Int("num_dimensions", 1, 10, "the number of dimensions"), Int("dim_size", 1, 20, "the nodes along each"))


def _grid_nodes(p: Settings) -> int:
    return int(p["dim_size"] ** p["num_dimensions"])


def _grid_arcs(p: Settings) -> int:
    return 2 * int(p["num_dimensions"]) * _grid_nodes(p)


def _grid(p: Settings, wrapped: bool) -> Neighbours:
    size = p["dim_size"]
    strides = [size**power for power in reversed(range(p["num_dimensions"]))]
    # The order of the visits decides that of the neighbours. As in 1.0.1, the first coordinate changes fastest, and
    # the origin comes last.
    origin, *others = (point[::-1] for point in itertools.product(range(size), repeat=len(strides)))
    lists = NeighbourLists(_grid_nodes(p))
    for point in [*others, origin]:
        node = sum(x * stride for x, stride in zip(point, strides, strict=True))
        for x, stride in zip(point, strides, strict=True):
            if wrapped or x + 1 < size:
                next_x = (x + 1) % size
                lists.link(node, node + (next_x - x) * stride)
    return lists.finished()


@graph("NDimensionalGrid", *_GRID, nodes=_grid_nodes, arcs=_grid_arcs)
def grid(p: Settings) -> Neighbours:
    """A lattice in any number of dimensions."""
    return _grid(p, wrapped=False)


@graph("NDimensionalWrappedGrid", *_GRID, nodes=_grid_nodes, arcs=_grid_arcs)
def torus(p: Settings) -> Neighbours:
    """A lattice whose opposite faces are joined: a torus."""
    return _grid(p, wrapped=True)


def _tree_nodes(p: Settings) -> int:
    return sum(p["n"] ** level for level in range(p["depth"]))


@graph(
    "NAryTree",
    Int("n", 1, 5, "the children of a node"),
    Int("depth", 1, 8, "the levels"),
    nodes=_tree_nodes,
    arcs=lambda p: 2 * (_tree_nodes(p) - 1),
)
def tree(p: Settings) -> Neighbours:
    """A full tree, numbered level by level."""
    if p["n"] == 1 and p["depth"] > 1:
        p.context.warn_of_correction("left the last node of the NAryTree unattached")
    lists = NeighbourLists(_tree_nodes(p))
    for child in range(1, _tree_nodes(p)):
        parent = (child - 1) // p["n"]
        lists.link(parent, child)
    return lists.finished()
