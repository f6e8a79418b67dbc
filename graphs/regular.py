"""Graphs that take no draws."""

import itertools

from gamut.core.parameters import Int
from gamut.generation.declarations import Neighbours
from gamut.generation.settings import Settings
from gamut.graphs import graph
from gamut.graphs._lists import NODES, REFLEX_OK, Lists


@graph("CompleteGraph", NODES, REFLEX_OK, arcs=lambda p: p["nodes"] * (p["nodes"] - 1 + p["reflex_ok"]))
def complete(p: Settings) -> Neighbours:
    """Every node is joined to every other."""
    nodes = list(range(p["nodes"]))
    return [nodes.copy() if p["reflex_ok"] else nodes[:u] + nodes[u + 1 :] for u in nodes]


@graph("StarGraph", NODES, arcs=lambda p: 2 * (p["nodes"] - 1))
def star(p: Settings) -> Neighbours:
    """Node 0 is joined to all the others."""
    return [list(range(1, p["nodes"])), *([0] for _ in range(1, p["nodes"]))]


@graph("RoadGraph", NODES, arcs=lambda p: 3 * p["nodes"])
def road(p: Settings) -> Neighbours:
    """A ladder: even nodes along one side of a road, odd ones opposite."""
    return [[v for v in (u - 2, u + 2, u ^ 1) if 0 <= v < p["nodes"]] for u in range(p["nodes"])]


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
    lists = Lists(inner * outer)
    for i in range(inner):
        lists.link(i * outer, (i + 1) % inner * outer)
        for j in range(outer):
            lists.link(i * outer + j, i * outer + (j + 1) % outer)
    return lists.done()


_GRID = (Int("num_dimensions", 1, 10, "the number of dimensions"), Int("dim_size", 1, 20, "the nodes along each"))


def _grid_nodes(p: Settings) -> int:
    return int(p["dim_size"] ** p["num_dimensions"])


def _grid_arcs(p: Settings) -> int:
    return 2 * int(p["num_dimensions"]) * _grid_nodes(p)


def _grid(p: Settings, wrapped: bool) -> Neighbours:
    size = p["dim_size"]
    strides = [size**power for power in reversed(range(p["num_dimensions"]))]
    origin, *others = (point[::-1] for point in itertools.product(range(size), repeat=len(strides)))
    lists = Lists(_grid_nodes(p))
    for point in [*others, origin]:
        node = sum(x * stride for x, stride in zip(point, strides, strict=True))
        for x, stride in zip(point, strides, strict=True):
            if wrapped or x + 1 < size:
                lists.link(node, node + ((x + 1) % size - x) * stride)
    return lists.done()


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
    lists = Lists(_tree_nodes(p))
    for child in range(1, _tree_nodes(p)):
        lists.link((child - 1) // p["n"], child)
    return lists.done()
