"""Whether a game has exactly one Nash equilibrium, mixed ones included."""

import contextlib
import functools
import itertools
import math
from collections.abc import Iterator

import numpy as np

from gamut.analysis.bimatrix import MOST_ACTIONS, Doubt, extreme_equilibria
from gamut.analysis.dominance import eliminate
from gamut.analysis.maximin import maximin
from gamut.analysis.pure import pure_equilibria
from gamut.analysis.regret import action_values, pure_profile
from gamut.core.arrays import Floats
from gamut.taxonomy.effort import Effort, TooCostly

_LARGEST_LINEAR_PROGRAM = 200_000
_CLEARLY_POSITIVE = 1e-9
_CLEARLY_DIFFERENT = 1e-6


def unique_nash(payoffs: Floats) -> bool | None:
    """None if the test is too costly, or if it cannot decide."""
    if pure_equilibria(payoffs).sum() > 1:
        return False
    # No equilibrium uses a strictly dominated action, so a reduction that is cut short is still sound.
    for by_mixed in (False, True):
        with contextlib.suppress(TooCostly):
            payoffs, _ = eliminate(payoffs, functools.partial(Effort().dominated, strict=True, by_mixed=by_mixed))
        one_profile_left = payoffs[0].size == 1
        if one_profile_left or (len(payoffs) == 2 and _has_regular_saddle_point(payoffs)):
            return True
    try:
        return _unique_by_enumeration(payoffs, Effort())
    except (TooCostly, Doubt):
        return None


def _has_regular_saddle_point(payoffs: Floats) -> bool:
    """In a constant-sum game, a strictly complementary solution on a regular square of actions is the only one."""
    row_payoffs, column_payoffs = payoffs
    if row_payoffs.size > _LARGEST_LINEAR_PROGRAM:
        return False
    payoff_range = np.ptp(row_payoffs)
    is_constant_sum = np.ptp(row_payoffs + column_payoffs) <= 1e-13 * payoff_range
    if payoff_range == 0 or not is_constant_sum:
        return False

    matrix = (row_payoffs - row_payoffs.min()) / payoff_range + 1
    try:
        x, value = maximin(matrix)
        y, _ = maximin(-matrix.T)
    except ArithmeticError:
        return False

    row_support = x > _CLEARLY_POSITIVE
    column_support = y > _CLEARLY_POSITIVE
    rank = np.linalg.matrix_rank(matrix[np.ix_(row_support, column_support)], tol=_CLEARLY_POSITIVE)
    best_rows = matrix @ y > value - _CLEARLY_POSITIVE
    best_columns = x @ matrix < value + _CLEARLY_POSITIVE
    return bool(
        row_support.sum() == column_support.sum() == rank
        and np.array_equal(best_rows, row_support)
        and np.array_equal(best_columns, column_support)
    )


def _unique_by_enumeration(payoffs: Floats, effort: Effort) -> bool | None:
    """Look for equilibria in which at most two players mix. That finds them all only if no third has a choice."""
    choosers = [player for player, count in enumerate(payoffs.shape[1:]) if count > 1]
    if len(choosers) == 1:
        return bool(pure_equilibria(payoffs).sum() == 1)
    finds_all = len(choosers) == 2

    first = None
    for profile in _equilibria_of_pairs(payoffs, choosers, effort):
        probabilities = np.concatenate(profile)
        if first is None:
            first = probabilities
        # With several pairs of players, one equilibrium may be found more than once.
        elif finds_all or np.abs(probabilities - first).max() > _CLEARLY_DIFFERENT:
            return False
    return True if finds_all and first is not None else None


def _equilibria_of_pairs(payoffs: Floats, choosers: list[int], effort: Effort) -> Iterator[list[Floats]]:
    """Equilibria that are extreme ones of the game between two choosers, while the others play pure actions."""
    actions = payoffs.shape[1:]
    for i, j in itertools.combinations(choosers, 2):
        if actions[i] + actions[j] > MOST_ACTIONS:
            raise TooCostly
        other_choosers = [player for player in choosers if player not in (i, j)]
        choices = [1 if player in (i, j) else count for player, count in enumerate(actions)]
        for chosen in np.ndindex(*choices):
            effort.spend(5e5 + 5000 * math.comb(actions[i] + actions[j], actions[i]))
            bimatrix = tuple(slice(None) if player in (i, j) else action for player, action in enumerate(chosen))
            for x, y in extreme_equilibria(payoffs[i][bimatrix], payoffs[j][bimatrix]):
                profile = pure_profile(actions, chosen)
                profile[i], profile[j] = x, y
                effort.spend(payoffs.size)
                if all(_plays_best_response(payoffs, player, profile) for player in other_choosers):
                    yield profile


def _plays_best_response(payoffs: Floats, player: int, profile: list[Floats]) -> bool:
    values = action_values(payoffs[player], player, profile)
    gain = values.max() - values @ profile[player]
    return bool(gain <= 1e-14 * np.abs(values).max())
