"""Drawing inside kernels, from uniform numbers that NumPy has made."""

import math

from gamut.core.arrays import Floats
from gamut.execution.compiling import compiled


@compiled
def draw(weights: Floats, uniform: float) -> int:
    """An index, in proportion to its weight."""
    left = uniform * weights.sum()
    for index in range(len(weights) - 1):
        left -= weights[index]
        if left < 0:
            return index
    return len(weights) - 1


@compiled
def logit_weights(attractions: Floats, precision: float, out: Floats) -> None:
    best = attractions.max()
    for index in range(len(out)):
        out[index] = math.exp(precision * (attractions[index] - best)) if attractions[index] < best else 1.0
