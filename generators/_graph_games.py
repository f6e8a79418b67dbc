"""What the games on a graph share: their two parameters, and making a graph that fits the game."""

from collections.abc import Callable

from gamut.core.errors import GamutError
from gamut.core.parameters import Name
from gamut.games.models import Network
from gamut.generation.parts import PartFactory
from gamut.generation.settings import Settings
from gamut.generation.tracking import Group
from gamut.graphs import GRAPHS

GRAPH_PARAMS = (Name("graph", "the graph, or a set of graphs"), Group("graph_params", "the graph's flags"))


def draw_graph(p: Settings) -> None:
    p.draw("graph", p.stream.pick, GRAPHS.members("GraphWithNodeParam"))


def make_network(
    p: Settings, nodes: int, node_is: str, *, may_be_directed: bool, numbers: Callable[[int], int]
) -> Network:
    """Make the game's graph, and name it in the header. `numbers(arcs)` is how many the game will store."""
    name = p["graph"]
    forced: dict[str, object] = {}
    if p.context.random_params and (GRAPHS.is_set(name) or not GRAPHS[name].explicit):
        GRAPHS.require_within(name, "GraphWithNodeParam", "With -random_params, -graph")
        forced = {"nodes": nodes, "reflex_ok": False} | ({} if may_be_directed else {"sym_edges": True})
    declared, graph = PartFactory(GRAPHS, p, "graph", "graph_params", forced, {"nodes": nodes}).configure()
    if declared.nodes(graph) != nodes:
        raise GamutError(
            f"{p.name} needs one node for each {node_is}, {nodes} in all, but this {declared.name} has "
            f"{declared.nodes(graph)}. Change the graph or -{node_is}s."
        )
    directed = not graph.get("sym_edges", True)
    p.require(not graph.get("reflex_ok"), "a graph without loops. Leave out -reflex_ok")
    p.require(may_be_directed or not directed, "an undirected graph")
    p.context.reserve(numbers(declared.arcs(graph)), f"The payoffs on this {declared.name}")
    p.trailer = lambda: f"\nGraph Params:\n{declared.brace_form(graph)}"
    attributes = {key: value for key, value in graph.items() if isinstance(value, int | float)}
    return Network(declared.build(graph), directed, {"name": declared.name, **attributes})
