"""What the graphs share: their common parameters, and neighbour lists under construction."""

from gamut.core.parameters import Bool, Int
from gamut.generation.declarations import Neighbours
from gamut.generation.settings import Settings

NODES = Int("nodes", 2, 100000, "the number of nodes; a game supplies its own if this is left out")
SYM_EDGES = Bool("sym_edges", "whether edges run both ways", default=True)
REFLEX_OK = Bool("reflex_ok", "whether a node may be its own neighbour", default=False)


class Lists:
    """Neighbour lists that keep their order of insertion and hold nothing twice."""

    def __init__(self, nodes: int) -> None:
        self.of: list[dict[int, None]] = [{} for _ in range(nodes)]

    def link(self, u: int, v: int, both_ways: bool = True) -> None:
        self.of[u][v] = None
        if both_ways:
            self.of[v][u] = None

    def done(self) -> Neighbours:
        return [list(neighbours) for neighbours in self.of]


def edge_capacity(p: Settings) -> int:
    nodes: int = p["nodes"]
    return nodes * (nodes - 1) // (2 if p["sym_edges"] else 1) + (nodes if p.get("reflex_ok") else 0)


def check_edge_count(p: Settings) -> None:
    capacity = edge_capacity(p)
    p.require(p["edges"] <= capacity, f"at most {capacity} -edges on {{nodes}} nodes, not {{edges}}")
