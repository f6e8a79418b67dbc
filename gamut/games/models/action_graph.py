"""`ActionGraph`: each action is a node, whose payoff depends on the configuration of its neighbours."""

import functools
import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.errors import GamutError
from gamut.core.limits import check_size
from gamut.games.models.base import MixedProfile
from gamut.games.models.compact import CompactModel, nearest_to_zero
from gamut.games.models.layout import profiles_between
from gamut.games.models.node_graph import NodeGraph
from gamut.games.models.scope import EFFECTS_PER_PAYOFF, Scope

if TYPE_CHECKING:
    from gamut.games.models.scope import Keys

_BLOCK_PAYOFFS = 1 << 16

NodePayoffs = Callable[[int, Ints], Floats]
"""Given a node and the sorted configurations that can be met there, it gives the payoff in each."""


class ActionNode(NamedTuple):
    scope: Scope
    keys: "Keys"
    """The configurations that a player on this node can meet, in ascending order."""
    payoffs: Floats
    """The payoff in each of them."""

    def payoffs_in(self, configurations: Ints) -> Floats:
        return self.payoffs[np.searchsorted(self.keys, self.scope.keys(configurations))]


class ActionGraph(CompactModel):
    """`graph.action_sets[i][a]` is the number of the node that is player i's action a."""

    kind = "action graph"

    def __init__(self, graph: NodeGraph, node_payoffs: NodePayoffs, most_payoffs: int, size_limit: int) -> None:
        """`node_payoffs` is called for each action node in turn. It has at most `most_payoffs` to give."""
        self.actions = tuple(len(action_set) for action_set in graph.action_sets)
        self.graph = graph
        self._owners = graph.owners()
        self._outcomes: dict[tuple[int, int | None], Floats] = {}
        self.nodes = [
            ActionNode(scope, scope.keys(reachable), node_payoffs(node, reachable))
            for node, (scope, reachable) in enumerate(self._scopes_and_configurations(most_payoffs, size_limit))
        ]

    def _scopes_and_configurations(self, most: int, size_limit: int) -> Iterator[tuple[Scope, Ints]]:
        scopes: dict[tuple[int, ...], Scope] = {}
        effects_size = 0
        reachable_by_rivals = functools.lru_cache(maxsize=1)(Scope.reachable_by_rivals)
        for node, owners in enumerate(self._owners):
            neighbours = tuple(self.graph.neighbours[node])
            if neighbours not in scopes:
                scopes[neighbours] = Scope(self.graph, neighbours, self._owners, size_limit)
                effects_size += scopes[neighbours].effects_size
                check_size(effects_size, "The action graph", EFFECTS_PER_PAYOFF * size_limit)
            scope = scopes[neighbours]
            met = []
            # Owners of one role meet the same configurations, so one of them stands for all.
            for owner in {scope.role(owner): owner for owner in owners}.values():
                by_rivals = reachable_by_rivals(scope, owner, most)
                if by_rivals is None:
                    raise GamutError(f"Node {node} has more configurations than the file has payoffs.")
                met.append(scope.with_owner(by_rivals, owner, self.graph.action_sets[owner].index(node)))
            yield scope, scope.distinct(met)

    def definition(self) -> tuple[object, ...]:
        return self.graph, self.stored_arrays()

    def stored_arrays(self) -> list[Floats]:
        return [node.payoffs for node in self.nodes]

    def numbers_of(self, player: int) -> Floats:
        # A node also lists payoffs that only its other owners can meet.
        return np.concatenate([self.outcomes(player, action) for action in range(self.actions[player])])

    def at_profiles(self, profiles: Ints) -> Floats:
        action_sets = self.graph.action_sets
        chosen = np.array([np.take(nodes, actions) for nodes, actions in zip(action_sets, profiles, strict=True)])
        table = np.empty(chosen.T.shape)
        for number in np.unique(chosen).tolist():
            node = self.nodes[number]
            owners = np.array(self._owners[number])
            is_here = chosen[owners] == number
            occupied = np.flatnonzero(is_here.any(axis=0))
            configurations = node.scope.empty.repeat(len(occupied), axis=0)
            for player in node.scope.players:
                effects = node.scope.effects(player)[profiles[player, occupied]]
                configurations = node.scope.combine(configurations, effects)
            payoffs = node.payoffs_in(configurations)
            positions, present = np.nonzero(is_here[:, occupied].T)
            table[occupied[positions], owners[present]] = payoffs[positions]
        return table

    def table(self) -> Floats:
        table = np.empty((math.prod(self.actions), len(self.actions)))
        step = _BLOCK_PAYOFFS // len(self.actions) + 1
        for start in range(0, len(table), step):
            stop = min(start + step, len(table))
            table[start:stop] = self.at_profiles(profiles_between(self.actions, start, stop))
        return table

    def actions_by_scope(self, player: int) -> dict[Scope, list[int]]:
        by_scope: dict[Scope, list[int]] = {}
        for action, number in enumerate(self.graph.action_sets[player]):
            by_scope.setdefault(self.nodes[number].scope, []).append(action)
        return by_scope

    def outcomes(self, player: int, action: int) -> Floats:
        """The action's payoff in each of the last states of its scope's diagram."""
        number = self.graph.action_sets[player][action]
        node = self.nodes[number]
        key = number, node.scope.role(player)
        if key not in self._outcomes:
            by_rivals = node.scope.diagram(player).configurations
            self._outcomes[key] = node.payoffs_in(node.scope.with_owner(by_rivals, player, action))
        return self._outcomes[key]

    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]:
        return [self._expected(player, profile, offset=0.0) for player in range(len(self.actions))]

    def advantages(self, profile: MixedProfile) -> list[Floats]:
        players = range(len(self.actions))
        return [self._expected(player, profile, nearest_to_zero(self.numbers_of(player))) for player in players]

    def _expected(self, player: int, profile: MixedProfile, offset: float) -> Floats:
        expected = np.empty(self.actions[player])
        for scope, actions in self.actions_by_scope(player).items():
            diagram = scope.diagram(player)
            states: Ints = np.zeros(1, dtype=np.int64)
            chances: Floats = np.ones(1)
            for rival, transitions in zip(scope.rivals(player), diagram.transitions, strict=True):
                by_state = np.bincount(transitions[states].ravel(), np.outer(chances, profile[rival]).ravel())
                states = np.flatnonzero(by_state)
                chances = np.asarray(by_state[states], dtype=np.float64)
            for action in actions:
                expected[action] = (self.outcomes(player, action)[states] - offset) @ chances
        return expected

    def player_bounds(self) -> Floats:
        possible = (self.numbers_of(player) for player in range(len(self.actions)))
        return np.array([(payoffs.min(), payoffs.max()) for payoffs in possible])
