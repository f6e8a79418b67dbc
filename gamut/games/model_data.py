"""Payoff models as plain data, for `gamut.games.pickling`. Pickles hold these keys and kinds, so they never change."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from gamut.core.arrays import Floats, Ints
from gamut.games.models import Model, Network, Table
from gamut.games.models.action_graph import ActionGraph, ActionNode, Aggregator, Operation, Scope
from gamut.games.models.congestion import Congestion
from gamut.games.models.graphical import Graphical
from gamut.games.models.local_effect import LocalEffect
from gamut.games.models.polymatrix import Polymatrix


class NetworkData(TypedDict):
    neighbours: list[list[int]]
    directed: bool
    attributes: dict[str, object]


class TableData(TypedDict):
    kind: Literal["table"]
    actions: tuple[int, ...]
    network: NetworkData | None
    payoffs: Floats


class PolymatrixData(TypedDict):
    kind: Literal["polymatrix"]
    actions: tuple[int, ...]
    network: NetworkData
    matrices: dict[tuple[int, int], Floats]


class GraphicalData(TypedDict):
    kind: Literal["graphical"]
    actions: tuple[int, ...]
    network: NetworkData
    tables: Sequence[Floats]


class LocalEffectData(TypedDict):
    kind: Literal["local effect"]
    actions: tuple[int, ...]
    network: NetworkData
    costs: Sequence[Floats]


class CongestionData(TypedDict):
    kind: Literal["congestion"]
    actions: tuple[int, ...]
    worth: Floats


class ScopeData(TypedDict):
    effects: Ints
    aggregators: list[tuple[str, int]]
    """Each neighbour's operation and default."""


class ActionNodeData(TypedDict):
    scope: int
    """A position in the list of scopes."""
    configurations: Ints
    payoffs: Floats


class ActionGraphData(TypedDict):
    kind: Literal["action graph"]
    action_sets: list[list[int]]
    scopes: list[ScopeData]
    nodes: list[ActionNodeData]


ModelData = TableData | PolymatrixData | GraphicalData | LocalEffectData | CongestionData | ActionGraphData


def compact_data(model: Model) -> ModelData | None:
    """The numbers that define a structured model. None for a Table, and for a Formula, which is defined by code."""
    actions = model.actions
    if isinstance(model, Polymatrix):
        network = _network_data(model.network)
        return PolymatrixData(kind="polymatrix", actions=actions, network=network, matrices=dict(model.matrices))
    if isinstance(model, Graphical):
        network = _network_data(model.network)
        return GraphicalData(kind="graphical", actions=actions, network=network, tables=model.tables)
    if isinstance(model, LocalEffect):
        network = _network_data(model.network)
        return LocalEffectData(kind="local effect", actions=actions, network=network, costs=model.costs)
    if isinstance(model, Congestion):
        return CongestionData(kind="congestion", actions=actions, worth=model.worth)
    if isinstance(model, ActionGraph):
        return _action_graph_data(model)
    return None


def table_data(model: Model, payoffs: Floats) -> TableData:
    """These payoffs, with the model's size and network."""
    network = _network_data(model.network) if model.network else None
    return TableData(kind="table", actions=model.actions, network=network, payoffs=payoffs)


def restored_model(data: ModelData) -> Model:
    if data["kind"] == "polymatrix":
        return Polymatrix(data["actions"], Network(**data["network"]), data["matrices"])
    if data["kind"] == "graphical":
        return Graphical(data["actions"], Network(**data["network"]), data["tables"])
    if data["kind"] == "local effect":
        return LocalEffect(data["actions"], Network(**data["network"]), data["costs"])
    if data["kind"] == "congestion":
        return Congestion(data["actions"], data["worth"])
    if data["kind"] == "action graph":
        return _restored_action_graph(data)
    table = Table(data["actions"], data["payoffs"])
    if data["network"]:
        table.network = Network(**data["network"])
    return table


def _network_data(network: Network) -> NetworkData:
    return NetworkData(neighbours=network.neighbours, directed=network.directed, attributes=network.attributes)


def _action_graph_data(model: ActionGraph) -> ActionGraphData:
    positions: dict[Scope, int] = {}
    scopes: list[ScopeData] = []
    nodes = []
    for scope, keys, payoffs in model.nodes:
        if scope not in positions:
            positions[scope] = len(scopes)
            aggregators = [(operation.value, default) for operation, default in scope.aggregators]
            scopes.append(ScopeData(effects=scope.effects, aggregators=aggregators))
        nodes.append(ActionNodeData(scope=positions[scope], configurations=scope.configurations(keys), payoffs=payoffs))
    action_sets = [action_set.tolist() for action_set in model.action_sets]
    return ActionGraphData(kind="action graph", action_sets=action_sets, scopes=scopes, nodes=nodes)


def _restored_action_graph(data: ActionGraphData) -> ActionGraph:
    scopes = []
    for stored in data["scopes"]:
        aggregators = [Aggregator(Operation(operation), default) for operation, default in stored["aggregators"]]
        scopes.append(Scope(stored["effects"], aggregators, data["action_sets"]))
    nodes = []
    for node in data["nodes"]:
        scope = scopes[node["scope"]]
        nodes.append(ActionNode(scope, scope.keys(node["configurations"]), node["payoffs"]))
    return ActionGraph(data["action_sets"], nodes)
