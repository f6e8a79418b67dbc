"""The correlated equilibrium of the greatest entropy, through the dual program.

Give each constraint a price of at least 0, and each profile a probability in proportion to exp(-cost). The logarithm of
the sum of those terms bounds every equilibrium's entropy from above. At the prices that minimize it, the distribution
is an equilibrium and meets the bound.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, minimize, nnls

from gamut.core.arrays import Floats, Ints
from gamut.core.errors import Unfinished
from gamut.solvers.correlated.highs import linear_program
from gamut.solvers.correlated.incentives import Incentives
from gamut.solvers.deadline import Deadline

_NEGLIGIBLE_GAIN = 1e-8
_NEGLIGIBLE_ENTROPY = 1e-6
_NEGLIGIBLE_PROBABILITY = 1e-18
_MOST_ENTRIES = 2**25
_RESCALINGS = 3
_LBFGS_OPTIONS = {"maxiter": 500, "maxcor": 30, "ftol": 0, "gtol": 1e-10}
_MOST_NEWTON_STEPS = 100
_MOST_NEWTON_ENTRIES = 2**22
"""A step of this size takes some ten seconds, and nothing can interrupt it."""
_DAMPING = 1e-7
_ROUNDING = 1e-13


class _Dual(NamedTuple):
    """The dual program at some prices."""

    prices: Floats
    bound: float
    probabilities: Floats
    gains: Floats

    @classmethod
    def at(cls, prices: Floats, matrix: sparse.csr_array) -> "_Dual":
        costs = matrix.T @ prices
        terms = np.exp(costs.min() - costs)
        probabilities = terms / terms.sum()
        return cls(prices, float(np.log(terms.sum()) - costs.min()), probabilities, matrix @ probabilities)

    @property
    def is_optimal(self) -> bool:
        shortfall = abs(self.prices @ self.gains)  # Of the entropy from its bound.
        return bool(self.gains.max(initial=0) <= _NEGLIGIBLE_GAIN and shortfall <= _NEGLIGIBLE_ENTROPY)


def greatest_entropy(incentives: Incentives, deadline: Deadline) -> Floats:
    """Each profile's probability."""
    if incentives.profiles * sum(incentives.actions) > _MOST_ENTRIES:
        raise Unfinished(f"entropy takes games whose profiles times all players' actions are at most {_MOST_ENTRIES:,}")
    profiles = np.arange(incentives.profiles)
    dual = _by_lbfgs(_constraints_on(incentives, profiles), deadline)
    if not dual.is_optimal:
        # A profile that no equilibrium uses needs an infinite price, which a gradient method is slow to approach.
        profiles = _possible_profiles(incentives, deadline)
        matrix = _constraints_on(incentives, profiles)
        dual = _by_newton(matrix, _by_lbfgs(matrix, deadline), deadline)
    distribution = np.zeros(incentives.profiles)
    distribution[profiles] = dual.probabilities
    return distribution


def _constraints_on(incentives: Incentives, profiles: Ints) -> sparse.csr_array:
    """Without those that no distribution can break."""
    matrix = incentives.columns(profiles)
    return matrix[np.flatnonzero((matrix > 0).sum(axis=1))]


def _by_lbfgs(matrix: sparse.csr_array, deadline: Deadline) -> _Dual:
    """The prices are scaled by their curvature now and then, since rare recommendations have very flat constraints."""

    def bound_and_gradient(scaled_prices: Floats, scales: Floats) -> tuple[float, Floats]:
        deadline.check()
        trial = _Dual.at(scaled_prices * scales, matrix)
        return trial.bound, -trial.gains * scales

    dual = _Dual.at(np.zeros(matrix.shape[0]), matrix)
    for _ in range(_RESCALINGS):
        if dual.is_optimal:
            break
        scales = 1 / np.sqrt(matrix.power(2) @ dual.probabilities + _ROUNDING)
        result = minimize(  # type: ignore[call-overload]
            bound_and_gradient,
            dual.prices / scales,
            args=(scales,),
            method="L-BFGS-B",
            jac=True,
            bounds=Bounds(0, np.inf),
            options=_LBFGS_OPTIONS,
        )
        dual = _Dual.at(result.x * scales, matrix)
    return dual


def _possible_profiles(incentives: Incentives, deadline: Deadline) -> Ints:
    """Those that some coarse equilibrium uses. Every correlated one is coarse too, and this program is far smaller.

    Equilibria form a cone once they need not sum to 1. Each weight is split into a part of at most 1 and the rest, and
    the sum of the first parts is maximized. That gives 1 to every profile that can have any weight.
    """
    count = incentives.profiles
    matrix = Incentives(incentives.payoffs, coarse=True).columns(np.arange(count))
    try:
        result = linear_program(
            deadline,
            c=np.repeat([-1.0, 0.0], count),
            A_ub=sparse.hstack([matrix, matrix]),
            b_ub=np.zeros(matrix.shape[0]),
            bounds=[(0, 1)] * count + [(0, None)] * count,
        )
    except Unfinished:
        return np.arange(count)  # Newton's method can do without.
    possible = np.flatnonzero(result.x[:count] > 1 / 2)
    return possible if len(possible) else np.arange(count)


def _by_newton(matrix: sparse.csr_array, dual: _Dual, deadline: Deadline) -> _Dual:
    for _ in range(_MOST_NEWTON_STEPS):
        if dual.is_optimal:
            return dual
        deadline.check()
        step = _newton_prices(matrix, dual) - dual.prices
        while (trial := _Dual.at(dual.prices + step, matrix)).bound > dual.bound + _ROUNDING:
            deadline.check()
            step /= 2
        dual = trial
    raise Unfinished("the entropy did not converge")


def _newton_prices(matrix: sparse.csr_array, dual: _Dual) -> Floats:
    """Those that minimize the quadratic model of the sum of exp(-cost), by non-negative least squares."""
    profiles = np.flatnonzero(dual.probabilities > _NEGLIGIBLE_PROBABILITY)
    constraints = np.flatnonzero((dual.prices > 0) | (dual.gains > 0))
    if (len(profiles) + len(constraints)) * len(constraints) > _MOST_NEWTON_ENTRIES:
        raise Unfinished("the entropy did not converge, and the game is too large for the sturdier method")
    roots = np.sqrt(dual.probabilities[profiles])
    design = matrix[constraints][:, profiles].toarray().T * roots[:, np.newaxis]
    target = design @ dual.prices[constraints] + roots
    norms = np.linalg.norm(design, axis=0) + _ROUNDING
    # Many constraints depend on others. Damping keeps their prices near where they are.
    damped_design = np.vstack([design / norms, _DAMPING * np.eye(len(constraints))])
    damped_target = np.append(target, _DAMPING * norms * dual.prices[constraints])
    try:
        scaled_prices, _ = nnls(damped_design, damped_target, maxiter=100 * len(constraints))
    except RuntimeError:
        raise Unfinished("the entropy did not converge") from None
    prices = np.zeros(len(dual.prices))
    prices[constraints] = scaled_prices / norms
    return prices
