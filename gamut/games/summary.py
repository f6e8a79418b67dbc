"""A compact game in a few sentences, and its graph."""

from collections.abc import Sequence

from gamut.core.errors import counted
from gamut.core.limits import count_text
from gamut.games.action_graph_listing import congestion_graph
from gamut.games.contents import Contents
from gamut.games.models import Model, Network, table_size
from gamut.games.models.action_graph import ActionGraph
from gamut.games.models.compact import CompactModel
from gamut.games.models.congestion import Congestion
from gamut.games.models.local_effect import LocalEffect
from gamut.games.models.on_graph import has_one_way_arcs


def summary_lines(game: Contents) -> list[str]:
    """Nothing for a game that is not compact."""
    model = game.model
    if not isinstance(model, CompactModel):
        return []
    table = count_text(table_size(model.actions))
    return [
        f"{model.kind.capitalize()} game {_shape_text(model)}.",
        f"It stores {counted(model.stored_size, 'number')}, where its table has {table}.",
    ]


def network_of(model: Model) -> Network | None:
    """The graph that the game is built on or, failing that, its action graph."""
    if isinstance(model, ActionGraph):
        return Network(model.graph.neighbours, has_one_way_arcs(model.graph.neighbours), attributes={})
    if isinstance(model, Congestion):
        return Network(congestion_graph(model).neighbours, directed=False, attributes={})
    return model.network


def _shape_text(model: CompactModel) -> str:
    if isinstance(model, Congestion):
        facilities = "1 facility" if model.facilities == 1 else f"{model.facilities} facilities"
        valued = "all players value alike" if len(model.worth) == 1 else "each player values in their own way"
        return f"with {facilities}, which {valued}"
    if isinstance(model, ActionGraph):
        graph = model.graph
        nodes = f"{counted(graph.action_nodes, 'action node')} and {counted(len(graph.functions), 'function node')}"
        return f"with {nodes}. An action node has {_degrees_text(graph.neighbours[: graph.action_nodes])}"
    assert model.network is not None
    neighbours, directed, attributes = model.network
    arcs = sum(map(len, neighbours))
    loops = sum(node in own_neighbours for node, own_neighbours in enumerate(neighbours))
    links = counted(arcs, "arc") if directed else counted((arcs + loops) // 2, "edge")
    name = f" ({attributes['name']})" if "name" in attributes else ""
    others = [[other for other in listed if other != node] for node, listed in enumerate(neighbours)]
    subject = "An action" if isinstance(model, LocalEffect) else "A player"
    return f"on a graph of {links}{name}. {subject} has {_degrees_text(others)}"


def _degrees_text(neighbours: Sequence[Sequence[int]]) -> str:
    least, most = min(map(len, neighbours)), max(map(len, neighbours))
    return counted(most, "neighbour") if least == most else f"{least:,} to {counted(most, 'neighbour')}"
