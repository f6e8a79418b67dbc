"""`ActionGraph`: each action is a node, whose payoff depends on the configuration of its neighbours.

A configuration has one integer for each neighbour: an action node's number of users, or a function node's value.
"""

import enum
import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models.base import MixedProfile, Model
from gamut.games.models.layout import profiles_between

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Keys = NDArray[np.bytes_]

_BLOCK = 1 << 20
_BLOCK_PAYOFFS = 1 << 16


class Operation(enum.Enum):
    """How the players' contributions to one neighbour combine. Pickles hold the values, so those never change."""

    SUM = "sum"
    ANY = "any"
    HIGHEST = "highest"
    LOWEST = "lowest"


class Aggregator(NamedTuple):
    """How one neighbour gets its value. An action node counts its users, which is the default."""

    operation: Operation = Operation.SUM
    default: int = 0
    """The contribution that stands for none, which the highest and the lowest pass over."""

    def combine(self, left: Ints, right: Ints) -> Ints:
        if self.operation is Operation.SUM:
            return left + right
        if self.operation is Operation.ANY:
            return np.maximum(left, right)
        extreme = np.maximum(left, right) if self.operation is Operation.HIGHEST else np.minimum(left, right)
        unless_right_is_none = np.where(right == self.default, left, extreme)
        return np.where(left == self.default, right, unless_right_is_none)


class Scope:
    """A list of neighbours. `effects[node]` is the configuration that one player on that action node would give."""

    def __init__(self, effects: Ints, aggregators: Sequence[Aggregator], action_sets: Sequence[Sequence[int]]) -> None:
        self._largest_value = int(np.abs(effects).max(initial=0)) * len(action_sets)
        # The type has room for a value plus `_largest_value`, which `keys` adds so that none is negative.
        self._value_type = np.min_scalar_type(-2 * self._largest_value - 1)
        self.effects = np.ascontiguousarray(effects, dtype=self._value_type)
        self.aggregators = list(aggregators)
        self._other_than_sums = {
            column: aggregator
            for column, aggregator in enumerate(aggregators)
            if aggregator.operation is not Operation.SUM
        }
        self._action_sets = action_sets
        self._effects_by_player: list[Ints] | None = None

    @property
    def only_sums(self) -> bool:
        return not self._other_than_sums

    def combine(self, left: Ints, right: Ints) -> Ints:
        """The configurations that two groups of players give together."""
        combined: Ints = left + right
        for column, aggregator in self._other_than_sums.items():
            combined[..., column] = aggregator.combine(left[..., column], right[..., column])
        return combined

    def keys(self, configurations: Ints) -> "Keys":
        """One byte string a row, which sort as the rows do."""
        if not self.aggregators:
            return np.zeros(len(configurations), dtype="S1")
        digits = (configurations + self._largest_value).astype(self._value_type.newbyteorder(">"), order="C")
        return digits.view(f"S{len(self.aggregators) * digits.itemsize}")[:, 0]

    def configurations(self, keys: "Keys") -> Ints:
        """The inverse of `keys`."""
        if not self.aggregators:
            return np.zeros((len(keys), 0), dtype=self._value_type)
        digits = np.ascontiguousarray(keys).view(self._value_type.newbyteorder(">"))
        configurations: Ints = digits.reshape(len(keys), len(self.aggregators)) - self._largest_value
        return configurations

    def reachable(self, node: int, most: int) -> Ints | None:
        """The sorted configurations that someone on `node` can meet. None if there are more than `most`."""
        if self._effects_by_player is None:
            self._effects_by_player = [self._distinct(self.effects[nodes]) for nodes in self._action_sets]
        # Players with the same actions meet the same configurations, so one of them stands for all.
        owners = {tuple(nodes): player for player, nodes in enumerate(self._action_sets) if node in nodes}
        met = [self.effects[:0]]
        for owner in owners.values():
            configurations = self.effects[[node]]
            for player, effects in enumerate(self._effects_by_player):
                if player == owner:
                    continue
                extended = self._with_one_more_player(configurations, effects, most)
                if extended is None:
                    return None
                configurations = extended
            met.append(configurations)
        return self._distinct(np.concatenate(met))

    def distribution(self, node: int, owner: int, profile: MixedProfile) -> tuple[Ints, Floats]:
        """The configurations that `owner` can meet on `node`, and their probabilities if the others play `profile`."""
        configurations = self.effects[[node]]
        probabilities = np.ones(1)
        for player, strategy in enumerate(profile):
            if player == owner:
                continue
            pairs = self._pairs(configurations, self.effects[self._action_sets[player]])
            _, first_rows, positions = np.unique(self.keys(pairs), return_index=True, return_inverse=True)
            configurations = pairs[first_rows]
            pair_probabilities = np.outer(probabilities, strategy).ravel()
            probabilities = np.zeros(len(configurations))
            np.add.at(probabilities, positions, pair_probabilities)
        return configurations, probabilities

    def _pairs(self, configurations: Ints, effects: Ints) -> Ints:
        """Each configuration combined with each effect, with the effect varying fastest."""
        pairs = self.combine(configurations[:, None], effects)
        return pairs.reshape(len(configurations) * len(effects), len(self.aggregators))

    def _with_one_more_player(self, configurations: Ints, effects: Ints, most: int) -> Ints | None:
        """The distinct `_pairs`. It goes a block at a time, to give up before memory runs out."""
        step = max(_BLOCK // max(effects.size, 1), 1)
        blocks: list[Ints] = []
        for start in range(0, len(configurations), step):
            blocks.append(self._distinct(self._pairs(configurations[start : start + step], effects)))
            if len(blocks) > 1 and sum(len(block) for block in blocks) > 2 * most:
                blocks = [self._distinct(np.concatenate(blocks))]
            if len(blocks[0]) > most:
                return None
        return self._distinct(np.concatenate(blocks)) if len(blocks) > 1 else blocks[0]

    def _distinct(self, configurations: Ints) -> Ints:
        _, first_rows = np.unique(self.keys(configurations), return_index=True)
        return configurations[first_rows]


class ActionNode(NamedTuple):
    scope: Scope
    keys: "Keys"
    """The configurations that a player on this node can meet, in ascending order."""
    payoffs: Floats
    """The payoff in each of them."""

    def payoffs_in(self, configurations: Ints) -> Floats:
        return self.payoffs[np.searchsorted(self.keys, self.scope.keys(configurations))]


class ActionGraph(Model):
    """`action_sets[i][a]` is the number of the node that is player i's action a."""

    deviation_payoffs_need_table = False
    bounds_need_table = False

    def __init__(self, action_sets: Sequence[Sequence[int]], nodes: Sequence[ActionNode]) -> None:
        self.actions = tuple(len(action_set) for action_set in action_sets)
        self.action_sets = [np.array(action_set) for action_set in action_sets]
        self.nodes = nodes

    def definition(self) -> tuple[object, ...]:
        return self.action_sets, [(node.scope.effects, node.scope.aggregators, node.payoffs) for node in self.nodes]

    def at_profiles(self, profiles: Ints) -> Floats:
        chosen = np.array([nodes[actions] for nodes, actions in zip(self.action_sets, profiles, strict=True)])
        table = np.empty(chosen.T.shape)
        for number in np.unique(chosen):
            node = self.nodes[number]
            is_here = chosen == number
            occupied = np.flatnonzero(is_here.any(axis=0))
            configurations = node.scope.effects[chosen[0, occupied]]
            for choices in chosen[1:]:
                configurations = node.scope.combine(configurations, node.scope.effects[choices[occupied]])
            payoffs = node.payoffs_in(configurations)
            positions, players = np.nonzero(is_here[:, occupied].T)
            table[occupied[positions], players] = payoffs[positions]
        return table

    def table(self) -> Floats:
        table = np.empty((math.prod(self.actions), len(self.actions)))
        step = _BLOCK_PAYOFFS // len(self.actions) + 1
        for start in range(0, len(table), step):
            stop = min(start + step, len(table))
            table[start:stop] = self.at_profiles(profiles_between(self.actions, start, stop))
        return table

    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]:
        expected = []
        for player in range(len(self.actions)):
            lotteries = self._lotteries(player, profile)
            expected.append(np.array([payoffs @ probabilities for payoffs, probabilities in lotteries]))
        return expected

    def player_bounds(self) -> Floats:
        # A node also lists payoffs that only its other owners can meet, so its own extremes would not be exact.
        any_profile = [np.full(count, 1 / count) for count in self.actions]
        bounds = np.empty((len(self.actions), 2))
        for player in range(len(self.actions)):
            possible = np.concatenate([payoffs for payoffs, _ in self._lotteries(player, any_profile)])
            bounds[player] = possible.min(), possible.max()
        return bounds

    def _lotteries(self, player: int, profile: MixedProfile) -> Iterator[tuple[Floats, Floats]]:
        """For each of the player's actions, the payoffs that it can bring and their probabilities."""
        for number in self.action_sets[player].tolist():
            node = self.nodes[number]
            configurations, probabilities = node.scope.distribution(number, player, profile)
            yield node.payoffs_in(configurations), probabilities
