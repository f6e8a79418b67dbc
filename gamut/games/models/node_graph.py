"""`NodeGraph`: an action graph without its payoffs, as Gambit's .agg files describe it.

Nodes are numbered from 0, with the action nodes first and the function nodes after them.
"""

import enum
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Ints
from gamut.core.errors import GamutError

LARGEST_WEIGHT = 10**6


class Operation(enum.Enum):
    """How the players' contributions to one neighbour combine. The values are the types of .agg's function nodes."""

    SUM = 0
    ANY = 1
    HIGHEST = 2
    LOWEST = 3


WEIGHTED = 10
"""What a function node's type has more if it is weighted."""
FUNCTION_TYPES = [operation.value + extra for extra in (0, WEIGHTED) for operation in Operation]
_EXTREMES = (Operation.HIGHEST, Operation.LOWEST)


class FunctionNode(NamedTuple):
    operation: Operation = Operation.SUM
    default: int = 0
    """Only a weighted function has one."""
    weights: tuple[int, ...] = ()
    """One for each action node, if the function is weighted."""

    @property
    def type_number(self) -> int:
        return self.operation.value + WEIGHTED if self.weights else self.operation.value


def least_weight(operation: Operation) -> int:
    return 0 if operation is Operation.ANY else -LARGEST_WEIGHT


class Aggregator(NamedTuple):
    """How one neighbour gets its value. An action node counts its users, which is the default."""

    operation: Operation = Operation.SUM
    nothing: int = 0
    """The contribution that changes no value."""

    def combine(self, left: Ints, right: Ints) -> Ints:
        if self.operation is Operation.SUM:
            return left + right
        if self.operation is Operation.ANY:
            return np.maximum(left, right)
        extreme = np.maximum(left, right) if self.operation is Operation.HIGHEST else np.minimum(left, right)
        unless_right_is_none = np.where(right == self.nothing, left, extreme)
        return np.where(left == self.nothing, right, unless_right_is_none)


class NodeGraph(NamedTuple):
    action_sets: list[list[int]]
    """Each player's action nodes, in ascending order."""
    neighbours: list[list[int]]
    """Those of every node."""
    functions: list[FunctionNode]

    @property
    def action_nodes(self) -> int:
        return len(self.neighbours) - len(self.functions)

    def function_at(self, node: int) -> FunctionNode:
        return self.functions[node - self.action_nodes]

    def aggregator(self, node: int) -> Aggregator:
        if node < self.action_nodes:
            return Aggregator()
        operation, default, weights = self.function_at(node)
        if operation not in _EXTREMES:
            return Aggregator(operation)
        # A plain extreme is the number of a node, so a number that no node has stands for none.
        return Aggregator(operation, default if weights else len(self.neighbours))

    def contributions(self, node: int) -> dict[int, int]:
        """What one player on an action node contributes to this node's value. Those not listed contribute nothing."""
        if node < self.action_nodes:
            return {node: 1}
        operation, default, weights = self.function_at(node)
        if operation in _EXTREMES:
            return {source: weights[source] if weights else source for source in self._sources(node)}
        # As in Gambit, each player adds the default.
        totals = dict.fromkeys(range(self.action_nodes), default) if default else {}
        for source in self._sources(node):
            totals[source] = totals.get(source, 0) + (weights[source] if weights else 1)
        if operation is Operation.ANY:
            return {source: min(total, 1) for source, total in totals.items()}
        return totals

    def _sources(self, node: int) -> list[int]:
        """The action nodes that feed a function node, directly or through plain function nodes of its own type."""
        function = self.function_at(node)
        sources = []
        pending = [node]
        seen = {node}
        while pending:
            for source in self.neighbours[pending.pop()]:
                if source < self.action_nodes:
                    sources.append(source)
                elif source in seen or function.weights or self.function_at(source) != function:
                    raise GamutError(f"The function nodes that feed node {node} must be a tree of one unweighted type.")
                else:
                    seen.add(source)
                    pending.append(source)
        return sources

    def owners(self) -> list[list[int]]:
        """For each action node, the players who can choose it."""
        owners: list[list[int]] = [[] for _ in range(self.action_nodes)]
        for player, action_set in enumerate(self.action_sets):
            for node in action_set:
                owners[node].append(player)
        return owners
