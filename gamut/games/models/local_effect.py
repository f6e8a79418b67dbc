"""`LocalEffect`: actions are nodes, and the users of a node and of its neighbours each add to its cost."""

import math
from collections.abc import Sequence

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models.base import MixedProfile, Model, Network
from gamut.games.models.layout import profiles_between, symmetric_table
from gamut.games.models.user_counts import other_users_distribution

_BLOCK = 1 << 17


class LocalEffect(Model):
    """`costs[x][t, c]` is what c users of the t-th node of `scope(x)` cost a player who chooses node x."""

    network: Network
    deviation_payoffs_need_table = False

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
        for node, costs in enumerate(self.costs):
            scope = np.array(self.scope(node))
            # The player who deviates is one more user of their own node.
            costs_by_other_users = np.where((scope == node)[:, None], costs[:, 1:], costs[:, :-1])
            expected[:, node] = -np.tensordot(other_users[:, scope], costs_by_other_users)
        return list(expected)

    def _users(self, node: int, choices: Ints | Sequence[Ints | int]) -> Ints:
        """The users of each node of the scope (rows) in each profile (columns), given each player's choices."""
        scope = np.array(self.scope(node))[:, None]
        count_type = np.min_scalar_type(-len(self.actions) - 1)  # The smallest signed type is the quickest.
        users: Ints = np.zeros((len(scope), np.size(choices[-1])), dtype=count_type)
        for chosen in choices:
            users += scope == chosen
        return users
