"""The correlated equilibrium of the greatest welfare, by generating the linear program's columns and rows.

The answer seldom uses many of the profiles. So HiGHS solves a restricted program, on some profiles and some
constraints. The constraints that its answer breaks are added, and so are the profiles that would pay at its prices.
When there are none of either, the answer is the whole program's.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from gamut.core.arrays import Bools, Floats
from gamut.core.errors import Unfinished
from gamut.solvers.correlated.highs import linear_program
from gamut.solvers.correlated.incentives import Incentives
from gamut.solvers.deadline import Deadline

_NEGLIGIBLE_GAIN = 1e-9
_NEGLIGIBLE_PROFIT = 1e-7
_LARGEST_ERROR = 1e-6
_LEAST_PROFILES_ADDED = 100
_CONSTRAINTS_ADDED_WITH_A_PROFILE = 2
_LARGEST_SHARE = 0.25
"""Of the profiles. With more, the rounds that remain would take longer than the whole program."""
_PENALTIES = (1e2, 1e5, 1e8)


class _Optimum(NamedTuple):
    """That of a restricted program."""

    distribution: Floats
    gains: Floats
    prices: Floats
    """These three are for every profile or constraint of the whole program."""
    excess: float
    """How much every deviation is allowed to gain, at a penalty. Without that, there might be no answer."""
    value: float


class _RestrictedProgram:
    def __init__(self, incentives: Incentives, welfare: Floats, is_possible: Bools) -> None:
        self._incentives = incentives
        self._welfare = welfare
        self._is_possible = is_possible
        self._has_profile = np.zeros(incentives.profiles, dtype=bool)
        self._has_constraint = np.zeros(incentives.constraints, dtype=bool)
        self._add_profiles(merits=welfare, is_wanted=is_possible)

    def _add_profiles(self, merits: Floats, is_wanted: Bools) -> None:
        """The best. Their number may grow by a half each time, so a large answer takes few rounds too."""
        wanted = np.flatnonzero(is_wanted)
        most = max(_LEAST_PROFILES_ADDED, int(self._has_profile.sum()) // 2)
        added = wanted[np.argsort(-merits[wanted], kind="stable")[:most]]
        self._has_profile[added] = True
        # These would most likely be broken in the next round, so adding them now saves one.
        self._has_constraint[self._incentives.most_tempting(added, _CONSTRAINTS_ADDED_WITH_A_PROFILE)] = True

    def grow(self, optimum: _Optimum) -> bool:
        """Add what its optimum shows to be missing, and return whether anything was."""
        profits = self._welfare - self._incentives.costs(optimum.prices) - optimum.value
        would_pay = (profits > _NEGLIGIBLE_PROFIT) & self._is_possible & ~self._has_profile
        is_broken = (optimum.gains > optimum.excess + _NEGLIGIBLE_GAIN) & ~self._has_constraint
        self._add_profiles(profits, would_pay)
        self._has_constraint |= is_broken
        has_grown = bool(would_pay.any() or is_broken.any())
        if has_grown and self._has_profile.mean() > _LARGEST_SHARE:
            self._has_profile[self._is_possible] = True
            self._has_constraint[:] = True
        return has_grown

    def solve(self, penalty: float, deadline: Deadline) -> _Optimum:
        """The variables are the probabilities, and then the excess."""
        profiles, constraints = np.flatnonzero(self._has_profile), np.flatnonzero(self._has_constraint)
        columns = self._incentives.columns(profiles)
        result = linear_program(
            deadline,
            c=np.append(-self._welfare[profiles], penalty),
            A_ub=sparse.hstack([columns[constraints], sparse.csr_array(np.full((len(constraints), 1), -1.0))]),
            b_ub=np.zeros(len(constraints)),
            A_eq=[[1.0] * len(profiles) + [0.0]],
            b_eq=[1.0],
        )
        probabilities, (excess,) = np.split(np.maximum(result.x, 0), [len(profiles)])
        distribution, prices = np.zeros(len(self._has_profile)), np.zeros(len(self._has_constraint))
        distribution[profiles] = probabilities
        prices[constraints] = -result.ineqlin.marginals
        return _Optimum(distribution, columns @ probabilities, prices, excess, -result.fun)


def greatest_welfare(incentives: Incentives, welfare: Floats, is_possible: Bools, deadline: Deadline) -> Floats:
    """Each profile's probability. `welfare` has each profile's, on a scale of about 1."""
    program = _RestrictedProgram(incentives, welfare, is_possible)
    for penalty in _PENALTIES:
        optimum = program.solve(penalty, deadline)
        while program.grow(optimum):
            optimum = program.solve(penalty, deadline)
        # To first order, this much of the welfare comes from breaking the constraints by a hair.
        unearned = optimum.prices.sum() * optimum.gains.max()
        if optimum.excess <= _NEGLIGIBLE_GAIN and unearned <= _LARGEST_ERROR:
            return optimum.distribution
    raise Unfinished("this game's welfare is too sensitive to rounding")
