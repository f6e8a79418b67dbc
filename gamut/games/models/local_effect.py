"""`LocalEffect`: actions are nodes, and the users of a node and of its neighbours each add to its cost."""

import collections
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models.base import MixedProfile, Network
from gamut.games.models.compact import CompactModel
from gamut.games.models.layout import profiles_between, symmetric_table
from gamut.games.models.user_counts import least_sums, other_users_distribution

_BLOCK = 1 << 17


class _Shape(NamedTuple):
    """How the rivals may spread over the places of a scope."""

    is_settled: tuple[bool, ...]
    """For each place, whether its users are already decided."""
    free_rivals: int
    can_stay_outside: bool

    def least_sum(self, terms: Floats) -> float:
        """The least sum over the places of `terms[place, case, free rivals there]`, in any case."""
        places = (term[:, :1] if settled else term for term, settled in zip(terms, self.is_settled, strict=True))
        by_rivals_inside = least_sums(places, self.free_rivals)
        return float(by_rivals_inside.min() if self.can_stay_outside else by_rivals_inside[:, self.free_rivals].min())


class LocalEffect(CompactModel):
    """`costs[x][t, c]` is what c users of the t-th node of `scope(x)` cost a player who chooses node x."""

    network: Network
    kind = "local effect"

    def __init__(self, actions: Sequence[int], network: Network, costs: Sequence[Floats]) -> None:
        self.actions = tuple(actions)
        self.network = network
        self.costs = costs

    def definition(self) -> tuple[object, ...]:
        return self.network.neighbours, self.stored_arrays()

    def stored_arrays(self) -> list[Floats]:
        return list(self.costs)

    def numbers_of(self, player: int) -> Floats:
        return np.concatenate([self.costs_by_other_users(node) for node in range(len(self.costs))])

    def scope(self, node: int) -> list[int]:
        """The nodes whose users matter at this one: itself, and then its neighbours."""
        return [node, *self.network.neighbours[node]]

    def payoffs_for_counts(self, node: int, users: Ints) -> Floats:
        """The payoff at `node` for each column of `users`, which counts the users of each node of its scope."""
        costs = self.costs[node]
        row_starts = np.arange(0, costs.size, costs.shape[1])[:, None]
        terms = costs.take(users + row_starts)
        # 1.0.1 adds in list order. NumPy's sum does so too, except along a lone column, which it adds pairwise.
        total: Floats = terms.sum(axis=0) if terms.shape[1] > 1 else np.cumsum(terms)[-1:]
        return -total

    def at(self, profile: Sequence[int]) -> Floats:
        users = np.bincount(profile, minlength=self.actions[0])[:, None]
        payoffs = {node: self.payoffs_for_counts(node, users[self.scope(node)]) for node in set(profile)}
        return np.concatenate([payoffs[node] for node in profile])

    def at_profiles(self, profiles: Ints) -> Floats:
        payoffs = np.empty(profiles.shape)
        for node in np.unique(profiles).tolist():
            players, columns = np.nonzero(profiles == node)
            occupied, positions = np.unique(columns, return_inverse=True)
            users = self._users(node, profiles[:, occupied])
            payoffs[players, columns] = self.payoffs_for_counts(node, users)[positions]
        return np.ascontiguousarray(payoffs.T)

    def table(self) -> Floats:
        """The game is symmetric, so work out the first player's payoffs and permute them for the others."""
        players = len(self.actions)
        others_actions = self.actions[1:]
        first = np.empty((math.prod(others_actions), self.actions[0]))
        for start in range(0, len(first), _BLOCK // players):
            block = first[start : start + _BLOCK // players]
            others = profiles_between(others_actions, start, start + len(block))
            for node, costs in enumerate(self.costs):
                step = max(_BLOCK // len(costs), 1)
                for row in range(0, len(block), step):
                    users = self._users(node, [node, *others[:, row : row + step]])
                    block[row : row + step, node] = self.payoffs_for_counts(node, users)
        return symmetric_table(first, players)

    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]:
        other_users = other_users_distribution(np.array(profile))
        expected = np.empty((len(self.actions), self.actions[0]))
        for node in range(len(self.costs)):
            expected[:, node] = -np.tensordot(other_users[:, self.scope(node)], self.costs_by_other_users(node))
        return list(expected)

    def player_bounds(self) -> Floats:
        # Cases of one shape are solved together, since a game may have hundreds of nodes.
        by_shape = collections.defaultdict(list)
        for node in range(len(self.costs)):
            for shape, costs in self._cases(node):
                by_shape[shape].append(costs)

        payoffs = []
        for shape, cases in by_shape.items():
            by_place = np.stack(cases, axis=1)
            payoffs += [shape.least_sum(-by_place), -shape.least_sum(by_place)]
        return np.tile([np.min(payoffs), np.max(payoffs)], (len(self.actions), 1))

    def _cases(self, node: int) -> Iterator[tuple[_Shape, Floats]]:
        """The node's costs, once for each way to settle the users of the nodes that its scope lists twice.

        The places that are left then have independent counts. Most scopes list no node twice, and so have one case.
        """
        scope = self.scope(node)
        costs = self.costs_by_other_users(node)
        rivals = len(self.actions) - 1
        times_listed = collections.Counter(scope)
        repeated = [member for member, times in times_listed.items() if times > 1]
        is_settled = tuple(member in repeated for member in scope)
        can_stay_outside = len(times_listed) < self.actions[0]
        for settled_rivals in range(rivals + 1):
            for choices in itertools.combinations_with_replacement(repeated, settled_rivals):
                settled = costs.copy()
                for place in np.flatnonzero(is_settled):
                    settled[place] = costs[place, choices.count(scope[place])]
                free_rivals = rivals - settled_rivals
                if can_stay_outside or free_rivals == 0 or not all(is_settled):
                    yield _Shape(is_settled, free_rivals, can_stay_outside), settled

    def costs_by_other_users(self, node: int) -> Floats:
        """`costs[node]` for a player on this node, who is one more user of it."""
        costs = self.costs[node]
        is_own_node = np.array(self.scope(node)) == node
        return np.where(is_own_node[:, None], costs[:, 1:], costs[:, :-1])

    def _users(self, node: int, choices: Ints | Sequence[Ints | int]) -> Ints:
        """The users of each node of the scope (rows) in each profile (columns), given each player's choices."""
        scope = np.array(self.scope(node))[:, None]
        count_type = np.min_scalar_type(-len(self.actions) - 1)  # The smallest signed type is the quickest.
        users: Ints = np.zeros((len(scope), np.size(choices[-1])), dtype=count_type)
        for chosen in choices:
            users += scope == chosen
        return users
