"""What the graphs share: their common parameters, and neighbour lists under construction."""

from gamut.core.parameters import Bool, Int
from gamut.generation.declarations import Neighbours
from gamut.generation.settings import Settings

NODES = Int("nodes", 2, 100000, "the number of nodes; a game supplies its own if this is left out")
SYM_EDGES = Bool("sym_edges", "whether edges run both ways", default=True)
REFLEX_OK = Bool("reflex_ok", "whether a node may be its own neighbour", default=False)


class NeighbourLists:
    """Neighbour lists that keep their order of insertion and hold nothing twice. `of[u]` has the neighbours of u."""

    def __init__(self, nodes: int) -> None:
        # The dicts serve as ordered sets.
        self.of: list[dict[int, None]] = [{} for _ in range(nodes)]

    def link(self, u: int, v: int, both_ways: bool = True) -> None:
        self.of[u][v] = None
        if both_ways:
            self.of[v][u] = None

    def unlink(self, u: int, v: int) -> None:
        del self.of[u][v]
        del self.of[v][u]

    def finished(self) -> Neighbours:
        return [list(neighbours) for neighbours in self.of]


def edge_capacity(p: Settings) -> int:
    """The most edges that a graph with these parameters can have."""
    nodes: int = p["nodes"]
    capacity = nodes * (nodes - 1)
    if p["sym_edges"]:
        capacity //= 2
    if p.get("reflex_ok"):
        capacity += nodes
    return capacity


def check_edge_count(p: Settings) -> None:
    capacity = edge_capacity(p)
    p.require(p["edges"] <= capacity, f"{{edges:name}} to be at most {capacity} on {{nodes}} nodes, not {{edges}}")
