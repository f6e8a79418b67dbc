"""Whether a game has exactly one Nash equilibrium, mixed ones included."""

import contextlib
import functools
import itertools
import math
from collections.abc import Iterator

import numpy as np

from gamut.analysis.bimatrix.extreme import as_floats, extreme_equilibria
from gamut.analysis.bimatrix.floating import Doubt
from gamut.analysis.bimatrix.minors import has_one_equilibrium, is_small_bimatrix
from gamut.analysis.bimatrix.walk import Spend
from gamut.analysis.dominance import eliminate
from gamut.analysis.maximin import sole_saddle_point
from gamut.analysis.pure import pure_equilibria
from gamut.analysis.regret import action_values, pure_profile
from gamut.core.arrays import Floats
from gamut.core.errors import Unfinished
from gamut.taxonomy.effort import Effort, TooCostly
from gamut.taxonomy.rounding import are_exact, ideal_count

_CLEARLY_DIFFERENT = 1e-6
_FEW_BASES = 60_000
"""A two-player game with no more is always enumerated in full. 9 x 9 has 48,620."""
_COST_OF_AN_ENUMERATION = 5e5
_COST_OF_A_BASIS = 5000


def unique_nash(payoffs: Floats) -> bool | None:
    """None if the test is too costly, or if it cannot decide."""
    if pure_equilibria(payoffs).sum() > 1:
        return False
    if is_small_bimatrix(payoffs) and (verdict := has_one_equilibrium(payoffs)) is not None:
        return verdict
    # No equilibrium uses a strictly dominated action, so a reduction that is cut short is still sound.
    for by_mixed in (False, True):
        with contextlib.suppress(TooCostly):
            payoffs, _ = eliminate(payoffs, functools.partial(Effort().dominated, strict=True, by_mixed=by_mixed))
        one_profile_left = payoffs[0].size == 1
        if one_profile_left or sole_saddle_point(payoffs):
            return True
    try:
        return _unique_by_enumeration(payoffs, Effort())
    except (TooCostly, Doubt, Unfinished):
        return None


def _unique_by_enumeration(payoffs: Floats, effort: Effort) -> bool | None:
    """Look for equilibria in which at most two players mix. That finds them all only if no third has a choice."""
    choosers = [player for player, count in enumerate(payoffs.shape[1:]) if count > 1]
    if len(choosers) == 1:
        return bool(pure_equilibria(payoffs).sum() == 1)
    if len(choosers) == 2:
        bimatrix = payoffs[choosers].reshape(2, *(payoffs.shape[1 + player] for player in choosers))
        is_small = _bases(bimatrix) <= _FEW_BASES
        return _unique_in_bimatrix(bimatrix, _free if is_small else effort.spend)

    profiles = _equilibria_of_pairs(payoffs, choosers, effort)
    first = next(profiles, None)
    if first is not None and any(_differ(profile, first) for profile in profiles):
        return False
    return None


def _bases(bimatrix: Floats) -> int:
    """How many a polytope could have."""
    _, rows, columns = bimatrix.shape
    return math.comb(rows + columns, rows)


def _free(operations: float) -> None:
    """For work that is known to be little, or that has been charged for beforehand."""


def _unique_in_bimatrix(bimatrix: Floats, spend: Spend) -> bool:
    if are_exact(bimatrix):
        first_two = list(itertools.islice(extreme_equilibria(bimatrix, spend), 2))
        return len(first_two) == 1
    found: list[list[Floats]] = []
    for profile in _profiles(bimatrix, spend):
        if found and _differ(profile, found[0]):
            return False
        found.append(profile)
    return ideal_count(bimatrix, exact_count=len(found), spend=spend) == 1


def _profiles(bimatrix: Floats, spend: Spend) -> Iterator[list[Floats]]:
    _, rows, columns = bimatrix.shape
    for row_strategy, column_strategy in extreme_equilibria(bimatrix, spend):
        yield [as_floats(row_strategy, rows), as_floats(column_strategy, columns)]


def _differ(profile: list[Floats], other: list[Floats]) -> bool:
    """Rounding may split one equilibrium into several, and several pairs of players may find the same one."""
    return bool(np.abs(np.concatenate(profile) - np.concatenate(other)).max() > _CLEARLY_DIFFERENT)


def _equilibria_of_pairs(payoffs: Floats, choosers: list[int], effort: Effort) -> Iterator[list[Floats]]:
    """Equilibria that are extreme ones of the game between two choosers, while the others play pure actions."""
    actions = payoffs.shape[1:]
    for i, j in itertools.combinations(choosers, 2):
        other_choosers = [player for player in choosers if player not in (i, j)]
        choices = [1 if player in (i, j) else count for player, count in enumerate(actions)]
        for chosen in np.ndindex(*choices):
            cells = tuple(slice(None) if player in (i, j) else action for player, action in enumerate(chosen))
            bimatrix = np.array([payoffs[i][cells], payoffs[j][cells]])
            if _bases(bimatrix) > _FEW_BASES:
                raise TooCostly
            effort.spend(_COST_OF_AN_ENUMERATION + _COST_OF_A_BASIS * _bases(bimatrix))
            for strategies in _profiles(bimatrix, _free):
                profile = pure_profile(actions, chosen)
                profile[i], profile[j] = strategies
                effort.spend(payoffs.size)
                if all(_plays_best_response(payoffs, player, profile) for player in other_choosers):
                    yield profile


def _plays_best_response(payoffs: Floats, player: int, profile: list[Floats]) -> bool:
    values = action_values(payoffs[player], player, profile)
    gain = values.max() - values @ profile[player]
    return bool(gain <= 1e-14 * np.abs(values).max())
