"""The profiles that dominance keeps out of every correlated equilibrium.

Removing them is exact. Leaving them in is not: in a game such as the Traveler's Dilemma, a constraint that is broken by
1e-9 lets a whole chain of dominated actions back in, and that can triple the welfare.
"""

import numpy as np

from gamut.analysis.dominance import dominated
from gamut.analysis.pure import by_action, profile_numbers
from gamut.core.arrays import Bools, Floats
from gamut.solvers.deadline import Deadline

_ROUNDING = 1e-12
"""A smaller gain, as a share of the payoff range, may be a tie that rounding has broken. It rules nothing out."""


def unpruned_profiles(payoffs: Floats, coarse: bool, deadline: Deadline) -> Bools:
    """Mark the rest, in C order. If a deviation loses at no profile that is left, those at which it gains must go."""
    is_left = np.ones(payoffs[0].size, dtype=bool)
    rows_by_player = [by_action(own_payoffs, player) for player, own_payoffs in enumerate(payoffs)]
    if not any(dominated(rows, strict=False).any() for rows in rows_by_player):
        return is_left

    players = list(zip(rows_by_player, profile_numbers(payoffs.shape[1:]), strict=True))
    ruled_out = _ruled_out_coarsely if coarse else _ruled_out
    count = 0
    while count != is_left.sum():
        count = is_left.sum()
        for rows, profiles in players:
            deadline.check()
            is_left[profiles] &= ~ruled_out(rows, is_left[profiles])
    return is_left


def _ruled_out(rows: Floats, is_left: Bools) -> Bools:
    """By swaps. All three arrays are indexed [own action, the others' profile]."""
    ruled_out = np.zeros_like(is_left)
    least_gain = _ROUNDING * np.ptp(rows)
    for recommended in np.flatnonzero(is_left.any(axis=1)):
        against = rows[:, is_left[recommended]]
        never_worse = (against >= against[recommended]).all(axis=1)
        ruled_out[recommended] = (rows[never_worse] > rows[recommended] + least_gain).any(axis=0)
    return ruled_out


def _ruled_out_coarsely(rows: Floats, is_left: Bools) -> Bools:
    """By playing one action whatever is recommended."""
    most_earned = np.where(is_left, rows, -np.inf).max(axis=0)
    never_worse = (rows >= most_earned).all(axis=1)
    ruled_out: Bools = rows + _ROUNDING * np.ptp(rows) < rows[never_worse].max(axis=0, initial=-np.inf)
    return ruled_out
