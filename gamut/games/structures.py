"""The compact forms that writers need to see into: graphical, congestion and local-effect games."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models import Formula, Grid, Model, Network, profiles_between, symmetric_table

_BLOCK = 1 << 17


class Graphical(Formula):
    """`tables[i]` lists player i's payoffs with their own action varying fastest, then each neighbour's in order."""

    network: Network

    def __init__(self, actions: Sequence[int], network: Network, tables: Sequence[Floats]) -> None:
        super().__init__(actions, self._payoffs)
        self.network, self.tables = network, tables

    def _payoffs(self, a: Grid) -> Iterator[Floats]:
        for player, table in enumerate(self.tables):
            scope = [player, *self.network.neighbours[player]]
            # In player order the partial sums grow one axis at a time, which is the cheapest way to broadcast.
            places = sorted(range(len(scope)), key=scope.__getitem__)
            yield table[sum(a[scope[place]] * self.actions[0] ** place for place in places)]


class Congestion(Formula):
    """`worth[i, k, c]` is facility k's worth to player i with c users; a single row serves all players.

    Action a uses the facilities whose bits are set in a + 1.
    """

    def __init__(self, actions: Sequence[int], worth: Floats) -> None:
        super().__init__(actions, self._payoffs)
        self.worth = worth

    def _payoffs(self, a: Grid) -> Iterator[Floats]:
        uses = [[(own + 1) >> facility & 1 for own in a] for facility in range(self.worth.shape[1])]
        users = [sum(players) for players in uses]
        for player in range(len(a)):
            worth = self.worth[player % len(self.worth)]
            yield sum((np.where(uses[k][player], worth[k][users[k]], 0.0) for k in range(len(uses))), np.zeros(1))


class LocalEffect(Model):
    """`costs[x][t, c]` is what c users of the t-th of (x, *neighbours of x) cost a player who chooses node x."""

    network: Network

    def __init__(self, actions: Sequence[int], network: Network, costs: Sequence[Floats]) -> None:
        self.actions, self.network, self.costs = tuple(actions), network, costs

    def payoffs_for_counts(self, node: int, users: Ints) -> Floats:
        """The payoff at `node` for each column of `users`, which counts the users of it and of each neighbour."""
        costs = self.costs[node]
        terms = costs.take(users + np.arange(0, costs.size, costs.shape[1])[:, None])
        # 1.0.1 adds in list order. NumPy's sum does so too, except along a lone column, which it adds pairwise.
        total: Floats = terms.sum(axis=0) if terms.shape[1] > 1 else np.cumsum(terms)[-1:]
        return -total

    def _payoffs_against(self, node: int, others: Ints) -> Floats:
        scope = np.array([node, *self.network.neighbours[node]])[:, None]
        users = np.zeros((len(scope), others.shape[1]), dtype=np.int8)
        for chosen in (node, *others):
            users += scope == chosen
        return self.payoffs_for_counts(node, users)

    def at(self, profile: Sequence[int]) -> Floats:
        column = np.array(profile)[:, None]
        return np.concatenate([self._payoffs_against(own, np.delete(column, i, 0)) for i, own in enumerate(profile)])

    def table(self) -> Floats:
        """The game is symmetric, so work out the first player's payoffs and permute them for the others."""
        players, nodes = len(self.actions), self.actions[0]
        first = np.empty((math.prod(self.actions[1:]), nodes))
        for start in range(0, len(first), _BLOCK // players):
            block = first[start : start + _BLOCK // players]
            others = profiles_between(self.actions[1:], start, start + len(block))
            for node, costs in enumerate(self.costs):
                step = max(_BLOCK // len(costs), 1)
                for row in range(0, len(block), step):
                    block[row : row + step, node] = self._payoffs_against(node, others[:, row : row + step])
        return symmetric_table(first, players)
