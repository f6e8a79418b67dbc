"""The correlated equilibrium of the greatest welfare, by generating the linear program's columns and rows.

The answer seldom uses many of the profiles. So HiGHS solves the program on some profiles and some constraints. The
constraints that its answer breaks are added, and so are the profiles that would pay at its prices. When there are none
of either, the answer is the whole program's.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from gamut.core.arrays import Bools, Floats, Ints
from gamut.core.errors import Unfinished
from gamut.solvers.correlated.highs import linear_program
from gamut.solvers.correlated.incentives import Incentives
from gamut.solvers.deadline import Deadline

_NEGLIGIBLE_GAIN = 1e-9
_NEGLIGIBLE_WELFARE = 1e-7
_LEAST_PROFILES_ADDED = 100
_CONSTRAINTS_ADDED_WITH_A_PROFILE = 2
_PENALTIES = (1e2, 1e5, 1e8)


class _Relaxed(NamedTuple):
    """The answer to a part of the program."""

    probabilities: Floats
    excess: float
    """How much every deviation is allowed to gain, at a penalty. Without that, the part might have no answer."""
    prices: Floats
    value: float


def greatest_welfare(incentives: Incentives, welfare: Floats, deadline: Deadline) -> Floats:
    """Each profile's probability. `welfare` has each profile's, on a scale of about 1."""
    has_profile = np.zeros(incentives.profiles, dtype=bool)
    has_constraint = np.zeros(incentives.constraints, dtype=bool)
    profits = welfare - welfare.min() + 1  # With no prices yet, every profile pays.
    for penalty in _PENALTIES:
        while True:
            new_profiles = _most_profitable(profits, has_profile)
            has_profile[new_profiles] = True
            # These would most likely be broken in the next round, so adding them now saves one.
            has_constraint[incentives.most_tempting(new_profiles, _CONSTRAINTS_ADDED_WITH_A_PROFILE)] = True
            profiles, constraints = np.flatnonzero(has_profile), np.flatnonzero(has_constraint)
            columns = incentives.columns(profiles)
            answer = _solve_part(columns[constraints], welfare[profiles], penalty, deadline)

            prices = np.zeros(incentives.constraints)
            prices[constraints] = answer.prices
            profits = np.where(has_profile, 0, welfare - incentives.costs(prices) - answer.value)
            is_broken = (columns @ answer.probabilities > answer.excess + _NEGLIGIBLE_GAIN) & ~has_constraint
            if profits.max() <= _NEGLIGIBLE_WELFARE and not is_broken.any():
                break
            has_constraint |= is_broken

        if answer.excess <= _NEGLIGIBLE_GAIN:
            distribution = np.zeros(incentives.profiles)
            distribution[profiles] = answer.probabilities
            return distribution
    raise Unfinished("rounding errors defeated the linear program")


def _most_profitable(profits: Floats, has_profile: Bools) -> Ints:
    """The profiles to add. Their number may grow by a half each round, so a large answer takes few rounds too."""
    paying = np.flatnonzero(profits > _NEGLIGIBLE_WELFARE)
    most = max(_LEAST_PROFILES_ADDED, int(has_profile.sum()) // 2)
    return paying[np.argsort(-profits[paying], kind="stable")[:most]]


def _solve_part(matrix: sparse.csr_array, welfare: Floats, penalty: float, deadline: Deadline) -> _Relaxed:
    """The variables are the probabilities, and then the excess."""
    constraints, profiles = matrix.shape
    result = linear_program(
        deadline,
        c=np.append(-welfare, penalty),
        A_ub=sparse.hstack([matrix, sparse.csr_array(np.full((constraints, 1), -1.0))]),
        b_ub=np.zeros(constraints),
        A_eq=[[1.0] * profiles + [0.0]],
        b_eq=[1.0],
    )
    return _Relaxed(result.x[:profiles], result.x[profiles], -result.ineqlin.marginals, -result.fun)
