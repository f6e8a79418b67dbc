"""A path to an equilibrium that keeps its precision when payoffs, and probabilities, span many orders of magnitude.

Each action gets a bonus of weight * barrier / probability. Under a high barrier the only equilibrium is proportional to
the weights. A path of equilibria leads from there to a barrier of 0, and with random weights it almost surely does not
branch. On the path, nobody gains more than the barrier by deviating.

A point holds the logarithm of every probability, and then that of the barrier. A player's likeliest action is their
reference, and its equation says that their probabilities add up to 1. Each other action's equation says that it earns
as much as the reference, in the form log(what favours the action) = log(what favours the reference). Both sides are
sums of positive terms, so nothing cancels, and no derivative is larger than 1.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamut.analysis.outliers import Spread
from gamut.core.arrays import Bools, Floats

_BARRIER = -1
"""The barrier's index in a point."""
_TINY = float(np.finfo(np.float64).tiny)

# The barrier, in units of each player's ordinary range.
_FIRST_BARRIER = 100
"""Times the largest payoff difference."""
_LOW_BARRIER = 1e-7
_CANDIDATE_INTERVAL = 30
"""Below the low barrier, there is a candidate whenever the barrier has fallen by this factor."""

# The predictor and the corrector.
_FIRST_STEP = 1.0
_SHORTEST_STEP = 1e-7
_STEP_GROWTH = 1.6
_NEWTON_ITERATIONS = 6
_MOST_CORRECTION = 0.4
_CONVERGED = 1e-7
_LEAST_COSINE = 0.9

# Polishing.
_VANISHING_RATE = 0.2
"""An unplayed action's probability falls as fast as the barrier, and a played one's stays."""
_POLISHING_ITERATIONS = 30
_LONGEST_POLISHING_STEP = 30.0
_POLISHED = 1e-15


class _Equations(NamedTuple):
    errors: Floats
    jacobian: Floats
    """A row for each action, and a column for each coordinate of a point."""


class _OnPath(NamedTuple):
    point: Floats
    tangent: Floats
    orientation: float


class BarrierGame:
    """A game's equations. `spreads` are those of `payoffs`."""

    def __init__(self, payoffs: Floats, spreads: Sequence[Spread]) -> None:
        halves = payoffs / 2  # No difference of halves overflows.
        whole_ranges = [float(np.ptp(own_halves)) or 1.0 for own_halves in halves]
        ordinary_ranges = [
            spread.ordinary_range / 2 if spread.has_outliers else whole_range
            for spread, whole_range in zip(spreads, whole_ranges, strict=True)
        ]
        self._log_span = float((np.log(whole_ranges) - np.log(ordinary_ranges)).max())
        self._rows = []
        self._log_units = []
        for player, ordinary_range in enumerate(ordinary_ranges):
            # A power of two scales exactly. This one leaves the barrier as much room below 1 as above it.
            exponent = round(math.log2(ordinary_range) + self._log_span / math.log(2) / 2)
            self._rows.append(np.ldexp(np.moveaxis(halves[player], player, 0), -exponent, order="C"))
            self._log_units.append(math.log(math.ldexp(ordinary_range, -exponent)))
        ends = list(itertools.accumulate(payoffs.shape[1:]))
        self._slices = [slice(start, end) for start, end in itertools.pairwise([0, *ends])]
        self._size = ends[-1]

    def candidates(self, rng: "np.random.Generator", most_steps: int) -> Iterator[list[Floats]]:
        """Profiles from the end of one random path, which the caller must verify."""
        next_log_barrier = math.log(_LOW_BARRIER)
        # Keeping an outlier out of play can take a probability as small as the ordinary range beside it.
        last_log_barrier = 2 * math.log(_LOW_BARRIER) - self._log_span
        unpolished = []
        for point, tangent in itertools.islice(self._path(rng), most_steps):
            if point[_BARRIER] > next_log_barrier:
                continue
            next_log_barrier = point[_BARRIER] - math.log(_CANDIDATE_INTERVAL)
            unpolished.append(self._profile(np.exp(point[:_BARRIER])))
            yield self._polished_end(point, tangent)
            if point[_BARRIER] < last_log_barrier:
                break
        yield from reversed(unpolished)
        if not unpolished:
            yield self._polished_end(point, tangent)

    def polished(self, profile: Sequence[Floats]) -> list[Floats]:
        """Newton's method with no barrier, towards an equilibrium with the same supports."""
        probabilities = np.concatenate(profile)
        support: Bools = probabilities > 0
        no_bonuses = np.zeros(self._size)
        for _ in range(_POLISHING_ITERATIONS):
            errors, jacobian = self._equations(probabilities, no_bonuses)
            # In a degenerate game the system is singular, and least squares picks the nearest solution.
            change, *_ = np.linalg.lstsq(jacobian[:, :_BARRIER][np.ix_(support, support)], -errors[support], rcond=None)
            length = np.abs(change).max()
            if length < _POLISHED:
                break
            probabilities[support] *= np.exp(change * min(1, _LONGEST_POLISHING_STEP / length))
            probabilities = np.concatenate(self._profile(probabilities))
        return self._profile(probabilities)

    def _polished_end(self, point: Floats, tangent: Floats) -> list[Floats]:
        is_vanishing = -tangent[:_BARRIER] > _VANISHING_RATE * abs(tangent[_BARRIER])
        probabilities = np.exp(point[:_BARRIER])
        for own in self._slices:
            is_vanishing[own.start + probabilities[own].argmax()] = False
        return self.polished(self._profile(np.where(is_vanishing, 0, probabilities)))

    def _profile(self, probabilities: Floats) -> list[Floats]:
        return [probabilities[own] / probabilities[own].sum() for own in self._slices]

    def _path(self, rng: "np.random.Generator") -> Iterator[tuple[Floats, Floats]]:
        """The point and the unit tangent after each attempt at a step, until the path is lost."""
        log_weights = np.log(np.concatenate(self._profile(rng.exponential(size=self._size) + 1 / self._size)))
        point = np.append(log_weights, self._log_span + math.log(_FIRST_BARRIER * self._size))
        for own, log_unit in zip(self._slices, self._log_units, strict=True):
            log_weights[own] += log_unit
        tangent = np.append(np.zeros(self._size), -1)
        orientation = 0.0
        step = _FIRST_STEP
        while step > _SHORTEST_STEP:
            corrected = self._corrected(point + step * tangent, tangent, log_weights)
            # The orientation is constant along a path, so a change means that the step jumped to another.
            if corrected is None or corrected.orientation == -orientation:
                step /= 2
            else:
                point, tangent, orientation = corrected
                step *= _STEP_GROWTH
            yield point, tangent

    def _corrected(self, predicted: Floats, direction: Floats, log_weights: Floats) -> _OnPath | None:
        """Newton's method from the predicted point, at right angles to `direction`. None if that strays."""
        point = predicted
        most_correction = _MOST_CORRECTION
        right_sides = np.zeros((self._size + 1, 2))
        right_sides[_BARRIER, 1] = 1
        for _ in range(_NEWTON_ITERATIONS):
            log_probabilities = point[:_BARRIER]
            with np.errstate(all="ignore"):
                bonuses = np.exp(log_weights + point[_BARRIER] - log_probabilities)
                errors, jacobian = self._equations(np.exp(log_probabilities), bonuses)
            system = np.vstack([jacobian, direction])
            right_sides[:_BARRIER, 0] = -errors
            try:
                correction, tangent = np.linalg.solve(system, right_sides).T
            except np.linalg.LinAlgError:
                return None
            length = np.abs(correction).max()
            if not length < most_correction:
                return None
            point = point + correction
            if length < _CONVERGED:
                tangent = tangent / np.linalg.norm(tangent)
                if tangent @ direction < _LEAST_COSINE:
                    return None
                return _OnPath(point, tangent, np.linalg.slogdet(system).sign)
            most_correction = length / 2
        return None

    def _equations(self, probabilities: Floats, bonuses: Floats) -> _Equations:
        errors = np.empty(self._size)
        jacobian = np.zeros((self._size, self._size + 1))
        for player, (own, rows) in enumerate(zip(self._slices, self._rows, strict=True)):
            others = self._slices[:player] + self._slices[player + 1 :]
            strategy, bonus = probabilities[own], bonuses[own]
            reference = int(strategy.argmax())
            chances = functools.reduce(np.multiply.outer, [probabilities[other] for other in others], np.ones(()))
            terms = (rows - rows[reference]) * chances
            terms_for, terms_against = np.maximum(terms, 0), np.maximum(-terms, 0)
            others_axes = tuple(range(1, rows.ndim))
            total_for = terms_for.sum(axis=others_axes, keepdims=True) + _TINY
            total_against = terms_against.sum(axis=others_axes, keepdims=True) + _TINY
            total_for += bonus.reshape(total_for.shape)
            total_against += bonus[reference]
            errors[own] = _log_ratio(total_for, total_against).ravel()

            # The derivative of a sum's logarithm by a factor's is the share of the terms that have that factor.
            shares = terms_for / total_for - terms_against / total_against
            for axis, other in zip(others_axes, others, strict=True):
                jacobian[own, other] = shares.sum(axis=tuple(summed for summed in others_axes if summed != axis))
            share_for, share_against = bonus / total_for.ravel(), bonus[reference] / total_against.ravel()
            reference_row = own.start + reference
            jacobian[own, own] = np.diag(-share_for)
            jacobian[own, reference_row] += share_against
            jacobian[own, _BARRIER] = share_for - share_against

            errors[reference_row] = np.log(strategy.sum())
            jacobian[reference_row] = 0
            jacobian[reference_row, own] = strategy / strategy.sum()
        return _Equations(errors, jacobian)


def _log_ratio(numerator: Floats, denominator: Floats) -> Floats:
    """Exact to rounding where the two are close, and finite however far apart they are."""
    with np.errstate(all="ignore"):
        precise = np.log(numerator / denominator)
    return np.where(np.isfinite(precise), precise, np.log(numerator) - np.log(denominator))
