"""Whether a game has exactly one Nash equilibrium, mixed ones included."""

import contextlib
import functools
import itertools
import math

import numpy as np

from gamut.analysis.bimatrix import Doubt, extreme_equilibria
from gamut.analysis.dominance import eliminate
from gamut.analysis.maximin import maximin
from gamut.analysis.pure import pure_equilibria
from gamut.analysis.regret import action_values, pure_profile
from gamut.core.arrays import Floats
from gamut.taxonomy.effort import Effort, TooCostly

_LARGEST_PROGRAM = 200_000
_CLEARLY_POSITIVE = 1e-9


def unique_nash(u: Floats) -> bool | None:
    if pure_equilibria(u).sum() > 1:
        return False
    # No equilibrium uses a strictly dominated action, so a reduction that is cut short is still sound.
    for mixtures in (False, True):
        with contextlib.suppress(TooCostly):
            u, _ = eliminate(u, functools.partial(Effort().dominated, strict=True, mixtures=mixtures))
        if u[0].size == 1 or (len(u) == 2 and _has_a_regular_saddle_point(u)):
            return True
    try:
        return _count_by_pairs(u, Effort())
    except (TooCostly, Doubt):
        return None


def _has_a_regular_saddle_point(u: Floats) -> bool:
    """In a constant-sum game, a strictly complementary solution on a regular square of actions is the only one."""
    if u[0].size > _LARGEST_PROGRAM or np.ptp(u.sum(axis=0)) > 1e-13 * np.ptp(u[0]) or not np.ptp(u[0]):
        return False
    matrix = (u[0] - u[0].min()) / np.ptp(u[0]) + 1
    try:
        (x, value), (y, _) = maximin(matrix), maximin(-matrix.T)
    except ArithmeticError:
        return False
    rows, columns = x > _CLEARLY_POSITIVE, y > _CLEARLY_POSITIVE
    return bool(
        rows.sum() == columns.sum() == np.linalg.matrix_rank(matrix[np.ix_(rows, columns)], tol=_CLEARLY_POSITIVE)
        and np.array_equal(matrix @ y > value - _CLEARLY_POSITIVE, rows)
        and np.array_equal(x @ matrix < value + _CLEARLY_POSITIVE, columns)
    )


def _count_by_pairs(u: Floats, effort: Effort) -> bool | None:
    """Look for equilibria in which at most two players mix. That finds them all only if no third has a choice."""
    actions = u.shape[1:]
    choosers = [player for player, count in enumerate(actions) if count > 1]
    if len(choosers) == 1:
        return bool(pure_equilibria(u).sum() == 1)
    found: list[Floats] = []
    for i, j in itertools.combinations(choosers, 2):
        if actions[i] + actions[j] > 62:
            raise TooCostly
        for fixed in np.ndindex(*(1 if player in (i, j) else count for player, count in enumerate(actions))):
            effort.spend(5e5 + 5000 * math.comb(actions[i] + actions[j], actions[i]))
            where = tuple(slice(None) if player in (i, j) else action for player, action in enumerate(fixed))
            for x, y in extreme_equilibria(u[i][where], u[j][where]):
                profile = pure_profile(actions, fixed)
                profile[i], profile[j] = x, y
                effort.spend(u.size)
                if all(_is_content(u, k, profile) for k in choosers if k not in (i, j)):
                    found.append(np.concatenate(profile))
                    if len(found) > 1 and (len(choosers) == 2 or np.abs(found[-1] - found[0]).max() > 1e-6):
                        return False
    return True if len(choosers) == 2 and found else None


def _is_content(u: Floats, player: int, profile: list[Floats]) -> bool:
    values = action_values(u[player], player, profile)
    return bool(values.max() - values @ profile[player] <= 1e-14 * np.abs(values).max())
