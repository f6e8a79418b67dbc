"""The graph of a compact game as a figure."""

import networkx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from gamut.games.contents import Contents
from gamut.games.display import caption
from gamut.games.models import Network
from gamut.games.models.action_graph import ActionGraph
from gamut.games.models.congestion import Congestion
from gamut.games.models.on_graph import GraphModel, arcs_of
from gamut.plotting.labels import label_text
from gamut.plotting.style import COLOURS

_INCHES = 4.5
_MOST_NODES_DRAWN = 400
_MOST_ARCS_DRAWN = 4000
"""A larger graph would be a tangle that takes minutes to lay out, so its adjacency matrix is drawn instead."""
_MOST_NODES_LABELLED = 60
_MOST_CELLS_ACROSS = 250
_LONGEST_LABEL = 12
_NODE_COLOUR, _FUNCTION_COLOUR = COLOURS[4], COLOURS[1]
_LINK_COLOUR = "#777777"


def graph_figure(game: Contents, network: Network) -> Figure:
    """Nodes count from 1, as players and actions do on the command line."""
    figure = Figure(figsize=(_INCHES, _INCHES), layout="constrained")
    axes = figure.add_subplot()
    axes.set_title(label_text(caption(game)), wrap=True)
    noun = "Player" if isinstance(game.model, GraphModel) else "Action"
    arcs = sum(map(len, network.neighbours))
    if len(network.neighbours) > _MOST_NODES_DRAWN or arcs > _MOST_ARCS_DRAWN:
        _draw_adjacency(axes, network, noun)
    else:
        _draw_nodes(axes, game, network, noun)
    return figure


def _draw_nodes(axes: Axes, game: Contents, network: Network, noun: str) -> None:
    count = len(network.neighbours)
    graph: networkx.Graph[int] = networkx.DiGraph() if network.directed else networkx.Graph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from(arcs_of(network.neighbours))
    places = _layout(graph.to_undirected())

    other_noun, others = _function_nodes(game)
    colours = [_NODE_COLOUR] * (count - others) + [_FUNCTION_COLOUR] * others
    size = min(260, 7000 / count)
    networkx.draw_networkx_edges(graph, places, ax=axes, node_size=size, width=0.5, edge_color=_LINK_COLOUR)
    networkx.draw_networkx_nodes(graph, places, ax=axes, node_size=size, node_color=colours, linewidths=0)
    if count <= _MOST_NODES_LABELLED:
        is_named = game.node_names is not None and list(game.node_names) != list(range(count))
        names = game.node_names if game.node_names and is_named else range(1, count + 1)
        for node, name in enumerate(names):
            axes.annotate(label_text(str(name)[:_LONGEST_LABEL]), places[node], ha="center", va="center", size=6)

    legend = [Patch(color=_NODE_COLOUR, label=noun)]
    if others:
        legend.append(Patch(color=_FUNCTION_COLOUR, label=other_noun))
    if network.directed:
        legend.append(Patch(color="none", label="An arrow leads to what a node depends on"))
    axes.figure.legend(handles=legend, loc="outside lower center", ncols=len(legend))
    axes.set_axis_off()


def _layout(graph: "networkx.Graph[int]") -> dict[int, tuple[float, float]]:
    if networkx.is_connected(graph):
        places = networkx.kamada_kawai_layout(graph)
    else:
        places = networkx.spring_layout(graph, seed=0)
    return {node: (float(x), float(y)) for node, (x, y) in places.items()}


def _function_nodes(game: Contents) -> tuple[str, int]:
    """What the graph's last nodes stand for if they are no actions, and how many such there are."""
    if isinstance(game.model, Congestion):
        return "Facility", game.model.facilities
    return "Function", len(game.model.graph.functions) if isinstance(game.model, ActionGraph) else 0


def _draw_adjacency(axes: Axes, network: Network, noun: str) -> None:
    count = len(network.neighbours)
    cells = min(count, _MOST_CELLS_ACROSS)
    has_arc = np.zeros((cells, cells), dtype=bool)
    for node, neighbours in enumerate(network.neighbours):
        has_arc[node * cells // count, np.array(neighbours, dtype=np.int64) * cells // count] = True
    extent = (0.5, count + 0.5, count + 0.5, 0.5)
    axes.imshow(has_arc, cmap="Blues", vmin=0, vmax=1, extent=extent, interpolation="none")
    marked = "an arc" if cells == count else f"any arc between blocks of about {count / cells:.0f} nodes"
    axes.set(ylabel=noun, xlabel=f"Neighbour (a dark cell marks {marked})")
