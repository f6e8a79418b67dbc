"""`LocalEffect`: actions are nodes, and the users of a node and of its neighbours each add to its cost."""

import math
from collections.abc import Sequence

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models.base import MixedProfile, Model, Network
from gamut.games.models.layout import profiles_between, symmetric_table
from gamut.games.models.user_counts import least_sums, other_users_distribution

_BLOCK = 1 << 17


class LocalEffect(Model):
    """`costs[x][t, c]` is what c users of the t-th node of `scope(x)` cost a player who chooses node x."""

    network: Network
    deviation_payoffs_need_table = False
    bounds_need_table = False

    def __init__(self, actions: Sequence[int], network: Network, costs: Sequence[Floats]) -> None:
        self.actions = tuple(actions)
        self.network = network
        self.costs = costs

    def definition(self) -> tuple[object, ...]:
        return self.network.neighbours, self.costs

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
            expected[:, node] = -np.tensordot(other_users[:, self.scope(node)], self._costs_by_other_users(node))
        return list(expected)

    def player_bounds(self) -> Floats:
        least, greatest = math.inf, -math.inf
        for node in range(len(self.costs)):
            costs = self._costs_by_other_users(node)
            least = min(least, self._least_sum(node, -costs))
            greatest = max(greatest, -self._least_sum(node, costs))
        return np.tile([least, greatest], (len(self.actions), 1))

    def _costs_by_other_users(self, node: int) -> Floats:
        """`costs[node]` for a player on this node, who is one more user of it."""
        costs = self.costs[node]
        is_own_node = np.array(self.scope(node)) == node
        return np.where(is_own_node[:, None], costs[:, 1:], costs[:, :-1])

    def _least_sum(self, node: int, terms: Floats) -> float:
        """Over all that the rivals can do, the least sum of `terms[t, rivals on the t-th node of the scope]`."""
        rivals = len(self.actions) - 1
        # A node that the scope lists twice has one count. Joining its terms can change the last bit of the sum.
        by_node: dict[int, Floats] = {}
        for member, term in zip(self.scope(node), terms, strict=True):
            by_node[member] = by_node.get(member, 0.0) + term
        by_rivals_in_scope = least_sums(by_node.values(), rivals)
        can_stay_outside = len(by_node) < self.actions[0]
        return float(by_rivals_in_scope.min() if can_stay_outside else by_rivals_in_scope[rivals])

    def _users(self, node: int, choices: Ints | Sequence[Ints | int]) -> Ints:
        """The users of each node of the scope (rows) in each profile (columns), given each player's choices."""
        scope = np.array(self.scope(node))[:, None]
        count_type = np.min_scalar_type(-len(self.actions) - 1)  # The smallest signed type is the quickest.
        users: Ints = np.zeros((len(scope), np.size(choices[-1])), dtype=count_type)
        for chosen in choices:
            users += scope == chosen
        return users
