"""Stand-ins for the classes that release 0.1.0 named in its pickles of games.

Each has the name and the attributes that the class had then. Pickle fills them in, and `Contents` turns them into
layout 1 of `gamut.games.pickling`. Only `gamut.moved_modules` leads here.
"""

import enum
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games import model_data, pickling
from gamut.games.flat_layout import node_graph_arrays
from gamut.games.game import contents
from gamut.games.models.node_graph import FunctionNode, NodeGraph, Operation


class Labels(NamedTuple):
    players: tuple[str, ...] | None
    actions: tuple[tuple[str, ...], ...] | None
    comment: str


class Scaling(NamedTuple):
    """Both fields are always None: a game that still needed scaling was pickled as its recipe."""

    affine: None
    multiplier: None


class Origin(NamedTuple):
    generator: str | None
    params: dict[str, object]
    seed: int
    tokens: tuple[str, ...]
    header: str
    remake: None

    def plain_data(self) -> pickling.OriginData:
        return pickling.OriginData(
            generator=self.generator, params=self.params, seed=self.seed, tokens=self.tokens, header=self.header
        )


class Network(NamedTuple):
    neighbours: list[list[int]]
    directed: bool
    attributes: dict[str, object]

    def plain_data(self) -> model_data.NetworkData:
        return model_data.NetworkData(neighbours=self.neighbours, directed=self.directed, attributes=self.attributes)


class Table:
    actions: tuple[int, ...]
    _table: Floats
    network: Network | None = None

    def plain_data(self) -> model_data.TableData:
        network = self.network.plain_data() if self.network else None
        return model_data.TableData(kind="table", actions=self.actions, network=network, payoffs=self._table)


class Rule(enum.Enum):
    SUM = 0
    ANY = 1
    HIGHEST = 2
    LOWEST = 3


class Scope:
    effects: Ints
    """Indexed [action node, neighbour]."""
    _special: list[tuple[int, Rule, int]]
    """The column, the rule and the default of each neighbour that is not a sum."""

    def functions(self) -> Iterator[tuple[list[int], FunctionNode]]:
        """The file's own graph was not kept. So each neighbour becomes a weighted function node, with its sources."""
        special = {column: (Operation[rule.name], default) for column, rule, default in self._special}
        for column, weights in enumerate(self.effects.T.tolist()):
            operation, default = special.get(column, (Operation.SUM, 0))
            nothing = default if operation in (Operation.HIGHEST, Operation.LOWEST) else 0
            sources = [node for node, weight in enumerate(weights) if weight != nothing]
            yield sources, FunctionNode(operation, nothing, tuple(weights))


class Node(NamedTuple):
    scope: Scope
    keys: object
    payoffs: Floats


class ActionGraph:
    _action_sets: list[Ints]
    _nodes: list[Node]

    def plain_data(self) -> model_data.CompactData:
        function_sources: list[list[int]] = []
        functions: list[FunctionNode] = []
        neighbours_of: dict[Scope, list[int]] = {}
        for scope in dict.fromkeys(node.scope for node in self._nodes):
            neighbours_of[scope] = []
            for sources, function in scope.functions():
                neighbours_of[scope].append(len(self._nodes) + len(functions))
                function_sources.append(sources)
                functions.append(function)
        neighbours = [neighbours_of[node.scope] for node in self._nodes] + function_sources
        graph = NodeGraph([action_set.tolist() for action_set in self._action_sets], neighbours, functions)
        return model_data.CompactData(
            kind="action graph",
            actions=tuple(map(len, self._action_sets)),
            integers=node_graph_arrays(graph),
            values=np.concatenate([node.payoffs for node in self._nodes]),
            directed=False,
            attributes=None,
        )


class Contents:
    model: Table | ActionGraph
    size_limit: int
    integer: bool
    title: str
    _origin: Origin | None
    labels: Labels
    node_names: Sequence[Hashable] | None

    def __init__(self, model: Table | ActionGraph) -> None:
        self.model = model

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        current = contents(pickling.restore(self.plain_data()))
        # Pickle is about to put this very object into a Game, so it has to become the current class.
        self.__dict__ = vars(current)
        object.__setattr__(self, "__class__", type(current))

    def plain_data(self) -> pickling.StoredGame:
        return pickling.StoredGame(
            version=1,
            kind="stored",
            model=self.model.plain_data(),
            affine=None,
            multiplier=None,
            node_names=self.node_names,
            integer=self.integer,
            title=self.title,
            origin=self._origin.plain_data() if self._origin else None,
            player_names=self.labels.players,
            action_names=self.labels.actions,
            comment=self.labels.comment,
            size_limit=self.size_limit,
        )
