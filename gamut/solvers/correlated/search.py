"""From a game's payoffs to the best distribution, not yet verified."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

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


class Best(NamedTuple):
    distribution: Floats
    """Indexed [a1, ..., an]."""
    is_blurred: bool
    """Whether the game has outliers, and the solver may have taken the differences among its other payoffs for 0."""


def best_distribution(payoffs: Floats, coarse: bool, maximize: Objective, deadline: Deadline) -> Best:
    """Raises `Unfinished` if it is not found."""
    _, exponent = math.frexp(np.abs(payoffs).max())
    payoffs = np.ldexp(payoffs, -exponent)  # No sum can now overflow.
    spreads = spreads_of(payoffs)
    centred = [own_payoffs - spread.centre for own_payoffs, spread in zip(payoffs, spreads, strict=True)]
    is_possible = unpruned_profiles(payoffs, coarse, deadline)

    def in_units_of(units: Sequence[float]) -> Floats:
        incentives = Incentives([own / (unit or 1) for own, unit in zip(centred, units, strict=True)], coarse)
        if maximize == "welfare":
            welfare = np.sum(centred, axis=0).ravel() / (max(units) or 1)
            probabilities = greatest_welfare(incentives, welfare, is_possible, deadline)
        else:
            probabilities = greatest_entropy(incentives, np.flatnonzero(is_possible), deadline)
        distribution: Floats = (probabilities / probabilities.sum()).reshape(incentives.actions)
        return distribution

    # In shares of the whole range, a huge penalty would make every other gain look like 0.
    ratio = outlier_ratio(spreads)
    if ratio > 1:
        try:
            units = [max(spread.ordinary_range, spread.whole_range / _LARGEST_RATIO) for spread in spreads]
            return Best(in_units_of(units), is_blurred=ratio > _LARGEST_RATIO)
        except OutOfTime:
            raise
        except Unfinished:
            pass  # Tiny noise on tied payoffs looks like that too, and needs the whole range.
    return Best(in_units_of([spread.whole_range for spread in spreads]), is_blurred=ratio > 1)
