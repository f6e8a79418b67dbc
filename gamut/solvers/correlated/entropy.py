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
_MOST_ENTRIES = 2**24
_MOST_CONSTRAINTS = 2**19
_RESCALINGS = 3
_LBFGS_OPTIONS = {"maxiter": 500, "maxcor": 30, "ftol": 0, "gtol": 1e-10}
_MOST_NEWTON_STEPS = 100
_MOST_NEWTON_ENTRIES = 2**22
"""A step of this size takes some ten seconds, and nothing can interrupt it."""
_LEAST_DAMPING = 1e-9
_ROUNDING = 1e-14
_LEAST_CURVATURE = 1e-13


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


def greatest_entropy(incentives: Incentives, profiles: Ints, deadline: Deadline) -> Floats:
    """Each profile's probability. No equilibrium may use any but these profiles."""
    if (entries := len(profiles) * sum(incentives.actions)) > _MOST_ENTRIES:
        raise Unfinished(f"the constraints would hold {entries:,} numbers, and the limit is {_MOST_ENTRIES:,}")
    if incentives.constraints > _MOST_CONSTRAINTS:
        raise Unfinished(f"there are {incentives.constraints:,} constraints, and the limit is {_MOST_CONSTRAINTS:,}")
    dual = _by_lbfgs(_constraints_on(incentives, profiles), deadline)
    if not dual.is_optimal:
        # A profile that no equilibrium uses needs an infinite price, which a gradient method is slow to approach.
        profiles = _used_by_coarse_equilibria(incentives, profiles, deadline)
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
        scales = 1 / np.sqrt(matrix.power(2) @ dual.probabilities + _LEAST_CURVATURE)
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


def _used_by_coarse_equilibria(incentives: Incentives, profiles: Ints, deadline: Deadline) -> Ints:
    """Which of these profiles are. Every correlated equilibrium is a coarse one, and this program is far smaller.

    Equilibria form a cone once they need not sum to 1. Each weight is split into a part of at most 1 and the rest, and
    the sum of the first parts is maximized. That gives 1 to every profile that can have any weight.
    """
    count = len(profiles)
    matrix = Incentives(incentives.payoffs, coarse=True).columns(profiles)
    try:
        result = linear_program(
            deadline,
            c=np.repeat([-1.0, 0.0], count),
            A_ub=sparse.hstack([matrix, matrix]),
            b_ub=np.zeros(matrix.shape[0]),
            bounds=[(0, 1)] * count + [(0, None)] * count,
        )
    except Unfinished:
        return profiles  # Newton's method can do without.
    used: Ints = profiles[result.x[:count] > 1 / 2]
    return used if len(used) else profiles


def _by_newton(matrix: sparse.csr_array, dual: _Dual, deadline: Deadline) -> _Dual:
    """The model is blind to profiles that have no probability yet. Where a step overshoots, the next is damped more."""
    damping = _LEAST_DAMPING
    for _ in range(_MOST_NEWTON_STEPS):
        if dual.is_optimal:
            return dual
        deadline.check()
        step = _newton_prices(matrix, dual, damping) - dual.prices
        damping = max(damping / 4, _LEAST_DAMPING)
        rounding = _ROUNDING * (1 + dual.prices.sum())
        while (trial := _Dual.at(dual.prices + step, matrix)).bound > dual.bound + rounding:
            deadline.check()
            step /= 2
            damping = min(4 * damping, 1)
        dual = trial
    raise Unfinished("the entropy did not converge")


def _newton_prices(matrix: sparse.csr_array, dual: _Dual, damping: float) -> Floats:
    """Those that minimize the quadratic model of the sum of exp(-cost), by non-negative least squares."""
    profiles = np.flatnonzero(dual.probabilities > _NEGLIGIBLE_PROBABILITY)
    constraints = np.flatnonzero((dual.prices > 0) | (dual.gains > 0))
    if (len(profiles) + len(constraints)) * len(constraints) > _MOST_NEWTON_ENTRIES:
        raise Unfinished("the entropy did not converge, and the game is too large for Newton's method")
    roots = np.sqrt(dual.probabilities[profiles])
    design = matrix[constraints][:, profiles].toarray().T * roots[:, np.newaxis]
    target = design @ dual.prices[constraints] + roots
    # Many constraints depend on others. Damping keeps their prices near where they are.
    damped_design = np.vstack([design, damping * np.eye(len(constraints))])
    damped_target = np.append(target, damping * dual.prices[constraints])
    norms = np.linalg.norm(damped_design, axis=0)
    try:
        scaled_prices, _ = nnls(damped_design / norms, damped_target, maxiter=100 * len(constraints))
    except RuntimeError:
        raise Unfinished("the entropy did not converge") from None
    prices = np.zeros(len(dual.prices))
    prices[constraints] = scaled_prices / norms
    return prices
