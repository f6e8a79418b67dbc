"""Random graphs."""

import math

import numpy as np

from gamut.core.parameters import Int, Real
from gamut.generation.declarations import Neighbours
from gamut.generation.settings import Settings
from gamut.graphs import graph
from gamut.graphs._lists import NODES, REFLEX_OK, SYM_EDGES, Lists, check_edge_count, edge_capacity


def _draw_random(p: Settings) -> None:
    p.draw("sym_edges", p.stream.boolean)
    capacity = edge_capacity(p)
    p.draw("edges", lambda: p.stream.long(1, capacity) if capacity else 0)


@graph(
    "RandomGraph",
    NODES,
    Int("edges", 1, 10**10, "the number of edges"),
    SYM_EDGES,
    REFLEX_OK,
    arcs=lambda p: p["edges"] * (2 if p["sym_edges"] else 1),
    draw=_draw_random,
    check=check_edge_count,
)
def uniform(p: Settings) -> Neighbours:
    """A fixed number of edges, placed uniformly (Erdos and Renyi)."""
    lists, last, missing = Lists(p["nodes"]), p["nodes"] - 1, p["edges"]
    while missing:
        u, v = p.stream.long(0, last), p.stream.long(0, last)
        if v not in lists.of[u] and (u != v or p["reflex_ok"]):
            lists.link(u, v, p["sym_edges"])
            missing -= 1
    return lists.done()


def _widest_lattice(p: Settings) -> int:
    return max(int(p["nodes"]) // 2 - 1, 1)


def _draw_small_world(p: Settings) -> None:
    p.draw("p", p.stream.uniform, 0, 1)
    p.draw("K", p.stream.long, 1, _widest_lattice(p))


def _check_small_world(p: Settings) -> None:
    p.require(
        p["K"] <= _widest_lattice(p), f"K of at most {_widest_lattice(p)} on {{nodes}} nodes, not {{K}}. Try -K 1"
    )


@graph(
    "SmallWorldGraph",
    NODES,
    Int("K", 1, 10, "the neighbours on each side in the starting ring", default=2),
    Real("p", 0, 1, "the chance that an edge is rewired", default=0.5),
    arcs=lambda p: 2 * p["K"] * p["nodes"],
    draw=_draw_small_world,
    check=_check_small_world,
)
def small_world(p: Settings) -> Neighbours:
    """A ring lattice with some edges rewired at random (Watts and Strogatz)."""
    nodes = p["nodes"]
    lists = Lists(nodes)
    lattice = [(u, (u + step) % nodes) for step in range(1, p["K"] + 1) for u in range(nodes)]
    for u, v in lattice:
        lists.link(u, v)
    for u, v in lattice:
        if p.stream.uniform() <= p["p"] and len(lists.of[u]) < nodes - 1:
            target = v
            while target in lists.of[u]:
                target = (u + p.stream.integer(1, nodes - 1)) % nodes
            del lists.of[u][v], lists.of[v][u]
            lists.link(u, target)
    return lists.done()


@graph(
    "BAGraph",
    Int("m0", 1, 100, "the number of nodes at the start", default=5),
    Int("m", 1, 100, "the edges drawn for each new node", default=1),
    Int("t", 1, 10**6, "the number of nodes added"),
    nodes=lambda p: p["m0"] + p["t"],
    arcs=lambda p: 2 * p["m"] * p["t"],
    check=lambda p: p.require(p["m"] <= p["m0"], "-m ({m}) no greater than -m0 ({m0})"),
)
def preferential_attachment(p: Settings) -> Neighbours:
    """Preferential attachment (Barabasi and Albert).

    Targets are drawn with replacement, so a new node may get fewer than m edges and a first node none.
    """
    nodes = p["m0"] + p["t"]
    lists, weights = Lists(nodes), np.ones(nodes, dtype=np.int64)
    for new in range(p["m0"], nodes):
        cumulative = np.cumsum(weights[:new])
        for _ in range(p["m"]):
            old = int(np.searchsorted(cumulative, p.stream.integer(1, int(cumulative[-1]))))
            lists.link(new, old)
            weights[[new, old]] += 1
    return lists.done()


@graph(
    "PLODGraph",
    NODES,
    Int("edges", 1, 10000, "the number of edges to aim for"),
    Real("alpha", 1, 5, "the exponent of the power law", default=2.1),
    Real("beta", 1, 100000, "the factor of the power law", default=5.0),
    SYM_EDGES,
    arcs=lambda p: 2 * p["edges"],
    check=check_edge_count,
)
def power_law(p: Settings) -> Neighbours:
    """Out-degrees that follow a power law (Palmer and Steffan). It stops short, with a warning, if credit runs out."""
    nodes, both_ways = p["nodes"], p["sym_edges"]
    lists = Lists(nodes)
    drawn = [math.floor(p["beta"] * p.stream.integer(1, nodes) ** -p["alpha"] + 0.5) for _ in range(nodes)]
    credit = {node: amount for node, amount in enumerate(drawn) if amount}
    targets = credit if both_ways else range(nodes)

    def eligible(u: int, v: int) -> bool:
        return u != v and u in credit and v in targets and v not in lists.of[u]

    for made in range(p["edges"]):
        if not any(eligible(u, v) for u in credit for v in targets):
            p.context.warn(f"PLODGraph ran out of credit after {made} of {p['edges']} edges. Raise -beta for more.")
            break
        u = v = 0
        while not eligible(u, v):
            u, v = p.stream.integer(0, nodes - 1), p.stream.integer(0, nodes - 1)
        lists.link(u, v, both_ways)
        for node in (u, v) if both_ways else (u,):
            credit[node] -= 1
            if not credit[node]:
                del credit[node]
    return lists.done()
