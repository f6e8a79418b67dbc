"""From a game's payoffs to the best distribution, not yet verified."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.analysis.maximin import sole_saddle_point
from gamut.analysis.outliers import outlier_ratio, spreads_of
from gamut.core.arrays import Floats
from gamut.core.errors import Unfinished
from gamut.solvers.concepts import Objective
from gamut.solvers.correlated.entropy import greatest_entropy
from gamut.solvers.correlated.incentives import Incentives
from gamut.solvers.correlated.pruning import unpruned_profiles
from gamut.solvers.correlated.welfare import greatest_welfare
from gamut.solvers.deadline import Deadline, OutOfTime

_LARGEST_RATIO = 1e7
"""The solvers can tell ordinary payoffs apart beside outliers that make the range so many times as wide."""
_GRID = 2.0**-24
"""Rounding payoffs to this share of their range adds less than 1e-7 to a regret."""
_LEAST_RANGE = 1e-290
"""For a player whose payoffs are all equal."""


class Best(NamedTuple):
    distribution: Floats
    """Indexed [a1, ..., an]."""
    may_assume_ties: bool
    """Whether the game has outliers, and the solver may have taken the differences among its other payoffs for 0."""


def best_distribution(payoffs: Floats, coarse: bool, maximize: Objective, deadline: Deadline) -> Best:
    """Raises `Unfinished` if it is not found."""
    _, exponent = math.frexp(np.abs(payoffs).max())
    payoffs = np.ldexp(payoffs, -exponent)  # No sum can now overflow.
    spreads = spreads_of(payoffs)
    ranges = [spread.whole_range or _LEAST_RANGE for spread in spreads]
    centred = [own_payoffs - spread.centre for own_payoffs, spread in zip(payoffs, spreads, strict=True)]
    search = functools.partial(_search, coarse=coarse, maximize=maximize, deadline=deadline)
    ratio = outlier_ratio(spreads)
    if ratio == 1:
        if saddle_point := sole_saddle_point(payoffs):
            # Every equilibrium has these marginals and this welfare, and their product has the most entropy.
            return Best(np.outer(*saddle_point), may_assume_ties=False)
        return Best(search(centred, ranges), may_assume_ties=False)

    try:
        # In shares of the whole range, a huge penalty would make every other gain look like 0.
        units = [max(spread.ordinary_range, spread.whole_range / _LARGEST_RATIO, _LEAST_RANGE) for spread in spreads]
        return Best(search(centred, units), may_assume_ties=ratio > _LARGEST_RATIO)
    except OutOfTime:
        raise
    except Unfinished:
        # Tiny noise on tied payoffs looks like outliers too, and may decide the answer. Rounding removes it.
        grids = [_GRID * whole_range for whole_range in ranges]
        rounded = [np.round(own_payoffs / grid) * grid for own_payoffs, grid in zip(centred, grids, strict=True)]
        return Best(search(rounded, ranges), may_assume_ties=True)


def _search(
    payoffs: Sequence[Floats], units: Sequence[float], coarse: bool, maximize: Objective, deadline: Deadline
) -> Floats:
    """Each player's gains are measured in their unit."""
    is_possible = unpruned_profiles(np.array(payoffs), coarse, deadline)
    incentives = Incentives([own_payoffs / unit for own_payoffs, unit in zip(payoffs, units, strict=True)], coarse)
    if maximize == "welfare":
        welfare = np.sum(payoffs, axis=0).ravel() / max(units)
        probabilities = greatest_welfare(incentives, welfare, is_possible, deadline)
    else:
        probabilities = greatest_entropy(incentives, np.flatnonzero(is_possible), deadline)
    distribution: Floats = (probabilities / probabilities.sum()).reshape(incentives.actions)
    return distribution
