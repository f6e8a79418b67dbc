"""From a game's payoffs to the best distribution, not yet verified."""

import math

import numpy as np

from gamut.analysis.outliers import spreads_of
from gamut.core.arrays import Floats
from gamut.solvers.concepts import Objective
from gamut.solvers.correlated.entropy import greatest_entropy
from gamut.solvers.correlated.incentives import Incentives
from gamut.solvers.correlated.welfare import greatest_welfare
from gamut.solvers.deadline import Deadline

LARGEST_RATIO = 1e7
"""The solvers can tell ordinary payoffs apart beside outliers that make the range so many times as wide."""


def best_distribution(payoffs: Floats, coarse: bool, maximize: Objective, deadline: Deadline) -> Floats:
    """Indexed [a1, ..., an]. Raises `Unfinished` if it is not found."""
    _, exponent = math.frexp(np.abs(payoffs).max())
    payoffs = np.ldexp(payoffs, -exponent)  # No sum can now overflow.
    spreads = spreads_of(payoffs)
    # In shares of the whole range, a huge penalty would make every other gain look like 0.
    units = [max(spread.ordinary_range, spread.whole_range / LARGEST_RATIO) for spread in spreads]
    centred = [own_payoffs - spread.centre for own_payoffs, spread in zip(payoffs, spreads, strict=True)]
    incentives = Incentives([own / (unit or 1) for own, unit in zip(centred, units, strict=True)], coarse)

    if maximize == "welfare":
        probabilities = greatest_welfare(incentives, np.sum(centred, axis=0).ravel() / (max(units) or 1), deadline)
    else:
        probabilities = greatest_entropy(incentives, deadline)
    probabilities = np.maximum(probabilities, 0)
    distribution: Floats = (probabilities / probabilities.sum()).reshape(incentives.actions)
    return distribution
