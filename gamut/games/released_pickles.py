"""Stand-ins for the classes that release 0.1.0 named in its pickles of games.

Each has the name and the attributes that the class had then. Pickle fills them in, and `Contents` turns them into
layout 1 of `gamut.games.pickling`. Only `gamut.moved_modules` leads here.
"""

import enum
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games import model_data, pickling
from gamut.games.game import contents

if TYPE_CHECKING:
    from numpy.typing import NDArray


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
    _bound: int
    _type: np.dtype[np.int64]
    _special: list[tuple[int, Rule, int]]
    """The column, the rule and the default of each neighbour that is not a sum."""

    def plain_data(self) -> model_data.ScopeData:
        aggregators = [("sum", 0)] * self.effects.shape[1]
        for column, rule, default in self._special:
            aggregators[column] = (rule.name.lower(), default)
        return model_data.ScopeData(effects=self.effects, aggregators=aggregators)

    def configurations(self, keys: "NDArray[np.bytes_]") -> Ints:
        """A key was a configuration plus `_bound`, as big-endian integers."""
        width = self.effects.shape[1]
        digits = np.frombuffer(keys.tobytes(), dtype=self._type.newbyteorder(">"), count=len(keys) * width)
        return digits.reshape(len(keys), width) - self._bound


class Node(NamedTuple):
    scope: Scope
    keys: "NDArray[np.bytes_]"
    payoffs: Floats


class ActionGraph:
    _action_sets: list[Ints]
    _nodes: list[Node]

    def plain_data(self) -> model_data.ActionGraphData:
        positions: dict[Scope, int] = {}
        nodes = []
        for scope, keys, payoffs in self._nodes:
            position = positions.setdefault(scope, len(positions))
            configurations = scope.configurations(keys)
            nodes.append(model_data.ActionNodeData(scope=position, configurations=configurations, payoffs=payoffs))
        return model_data.ActionGraphData(
            kind="action graph",
            action_sets=[action_set.tolist() for action_set in self._action_sets],
            scopes=[scope.plain_data() for scope in positions],
            nodes=nodes,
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
