"""The constraints of a correlated equilibrium, as a matrix with a column for each profile."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from gamut.analysis.pure import by_action, profile_numbers
from gamut.core.arrays import Floats, Ints


class Incentives:
    """Times a distribution, the matrix gives what each deviation gains, and no gain may be positive.

    A player has a constraint for each recommended action and each deviation from it, in that order. In a coarse
    equilibrium they have one for each deviation, which is the sum of those over the recommendations. Profiles are
    numbered in C order.
    """

    def __init__(self, payoffs: Sequence[Floats], coarse: bool) -> None:
        self.payoffs = payoffs
        self.coarse = coarse
        self.actions = payoffs[0].shape
        self.profiles = payoffs[0].size
        counts = [count if coarse else count**2 for count in self.actions]
        self.constraints = sum(counts)
        self._starts = np.cumsum([0, *counts[:-1]])
        self._rows = [by_action(own_payoffs, player) for player, own_payoffs in enumerate(payoffs)]
        self._profile_numbers = profile_numbers(self.actions)
        # For each player, where each profile lies in their flattened rows.
        self._places = [np.argsort(own_numbers, axis=None) for own_numbers in self._profile_numbers]

    def _entries(self, profiles: Ints) -> tuple[Floats, Ints]:
        """Those of these profiles' columns, and the constraints that they are in. Both are [deviation, profile]."""
        gains, constraints = [], []
        for rows, places, start in zip(self._rows, self._places, self._starts, strict=True):
            recommended, others = np.divmod(places[profiles], rows.shape[1])
            gains.append(rows[:, others] - rows[recommended, others])
            first_constraints = np.full(len(profiles), start) if self.coarse else start + recommended * len(rows)
            constraints.append(first_constraints + np.arange(len(rows))[:, np.newaxis])
        return np.vstack(gains), np.vstack(constraints)

    def columns(self, profiles: Ints) -> sparse.csr_array:
        """The matrix, with only these profiles."""
        gains, constraints = self._entries(profiles)
        starts = len(gains) * np.arange(len(profiles) + 1)
        shape = self.constraints, len(profiles)
        return sparse.csc_array((gains.T.ravel(), constraints.T.ravel(), starts), shape=shape).tocsr()

    def most_tempting(self, profiles: Ints, count: int) -> Ints:
        """The constraints of the `count` deviations that gain the most at each profile, if they gain."""
        gains, constraints = self._entries(profiles)
        best = np.argsort(-gains, axis=0)[:count]
        return np.take_along_axis(constraints, best, axis=0)[np.take_along_axis(gains, best, axis=0) > 0]

    def costs(self, prices: Floats) -> Floats:
        """A price for each constraint, times the whole matrix, which this does not build."""
        costs = np.zeros(self.profiles)
        by_player = np.split(prices, self._starts[1:])
        for rows, numbers, own_prices in zip(self._rows, self._profile_numbers, by_player, strict=True):
            by_recommendation = own_prices.reshape(-1, len(rows))
            costs[numbers] += by_recommendation @ rows - by_recommendation.sum(axis=1, keepdims=True) * rows
        return costs
