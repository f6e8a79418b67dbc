"""Random choices inside kernels, made from uniform numbers that NumPy has drawn beforehand."""

import math

from gamut.core.arrays import Floats
from gamut.execution.compiling import compiled


@compiled
def draw(weights: Floats, uniform: float) -> int:
    """Turn a uniform number in 0..1 into an index, whose chance is in proportion to its weight."""
    remaining = uniform * weights.sum()
    for index in range(len(weights) - 1):
        remaining -= weights[index]
        if remaining < 0:
            return index
    return len(weights) - 1


@compiled
def logit_weights(attractions: Floats, precision: float, weights: Floats) -> None:
    """Fill `weights` for a logit choice. The largest is 1, so that none overflows."""
    best = attractions.max()
    for index in range(len(weights)):
        weights[index] = math.exp(precision * (attractions[index] - best)) if attractions[index] < best else 1.0
