"""Games as pickles.

A pickle names only `restore` and, for a generated game, the function that makes it again. All else is plain data:
dicts, lists, tuples, strings, numbers and NumPy arrays. So the classes of this package can move and change freely.
Pickles that exist must keep opening: `restore` keeps its name and its place, and a new layout gets a new version.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Literal, TypedDict

from gamut.core.arrays import Floats, Ints
from gamut.core.errors import require
from gamut.games.contents import Contents
from gamut.games.game import Game, contents
from gamut.games.labels import Labels
from gamut.games.models import Model, Network, Table
from gamut.games.models.action_graph import ActionGraph, ActionNode, Aggregator, Operation, Scope
from gamut.games.origin import Origin

VERSION = 1


class TableData(TypedDict):
    kind: Literal["table"]
    actions: tuple[int, ...]
    payoffs: Floats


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


class NetworkData(TypedDict):
    neighbours: list[list[int]]
    directed: bool
    attributes: dict[str, object]


class OriginData(TypedDict):
    generator: str | None
    params: dict[str, object]
    seed: int
    tokens: tuple[str, ...]
    header: str


class StoredGame(TypedDict):
    """A game with its payoffs, in their final units."""

    version: int
    kind: Literal["stored"]
    model: TableData | ActionGraphData
    network: NetworkData | None
    node_names: Sequence[Hashable] | None
    integer: bool
    title: str
    origin: OriginData | None
    player_names: tuple[str, ...] | None
    action_names: tuple[tuple[str, ...], ...] | None
    comment: str
    size_limit: int


class GeneratedGame(TypedDict):
    """A game as its recipe. That is smaller than its payoffs, and pickle could not carry a formula's closure."""

    version: int
    kind: Literal["generated"]
    remake: Callable[[], Contents]
    node_names: Sequence[Hashable] | None


def restore(data: StoredGame | GeneratedGame, game_class: type[Game] = Game) -> Game:
    """The game that `plain_data` describes. Pickles call this by name."""
    require(
        data["version"] <= VERSION,
        f"This game was pickled in layout {data['version']}, by a newer gamut-games. Upgrade the package to open it.",
    )
    game = object.__new__(game_class)
    game._contents = data["remake"]() if data["kind"] == "generated" else _stored_contents(data)
    game._contents.node_names = data["node_names"]
    return game


def plain_data(game: Game) -> StoredGame | GeneratedGame:
    held = contents(game)
    remake = held.recipe.remaker() if held.recipe else None
    if remake:
        return GeneratedGame(version=VERSION, kind="generated", remake=remake, node_names=held.node_names)
    return StoredGame(
        version=VERSION,
        kind="stored",
        model=_model_data(held),
        network=_network_data(held.model.network) if held.model.network else None,
        node_names=held.node_names,
        integer=held.integer,
        title=held.title,
        origin=_origin_data(held.origin) if held.origin else None,
        player_names=held.labels.players,
        action_names=held.labels.actions,
        comment=held.labels.comment,
        size_limit=held.size_limit,
    )


def _stored_contents(data: StoredGame) -> Contents:
    model = _restored_model(data["model"])
    if data["network"]:
        model.network = Network(**data["network"])
    return Contents(
        model,
        integer=data["integer"],
        title=data["title"],
        origin=Origin(**data["origin"]) if data["origin"] else None,
        labels=Labels(data["player_names"], data["action_names"], data["comment"]),
        size_limit=data["size_limit"],
    )


def _network_data(network: Network) -> NetworkData:
    return NetworkData(neighbours=network.neighbours, directed=network.directed, attributes=network.attributes)


def _origin_data(origin: Origin) -> OriginData:
    return OriginData(
        generator=origin.generator, params=origin.params, seed=origin.seed, tokens=origin.tokens, header=origin.header
    )


def _model_data(game: Contents) -> TableData | ActionGraphData:
    if isinstance(game.model, ActionGraph) and not game.scaling.changes_payoffs:
        return _action_graph_data(game.model)
    return TableData(kind="table", actions=game.model.actions, payoffs=game.table())


def _restored_model(data: TableData | ActionGraphData) -> Model:
    if data["kind"] == "table":
        return Table(data["actions"], data["payoffs"])
    return _restored_action_graph(data)


def _action_graph_data(model: ActionGraph) -> ActionGraphData:
    positions: dict[Scope, int] = {}
    scopes = []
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
