"""The beauty contest."""

from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.models import Formula, Grid
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS, PLAYERS
from gamut.generators import generator
from gamut.generators._profiles import how_many, lowest


@generator("GuessTwoThirdsAve", "Guess Two Thirds of the Average", PLAYERS, EQUAL_ACTIONS)
def guess_two_thirds(p: Settings) -> Formula:
    """Those whose guess is nearest to two thirds of the mean share a prize of 100 (Nagel 1995)."""

    def payoffs(a: Grid) -> Iterator[Floats]:
        # Distances are multiplied by 3n, which keeps them whole, so that ties are exact.
        twice_total = 2 * sum(own + 1 for own in a)
        distances = [np.abs(3 * len(a) * (own + 1) - twice_total) for own in a]
        nearest = lowest(distances)
        share = 100 / how_many(distance == nearest for distance in distances)
        return ((distance == nearest) * share for distance in distances)

    return Formula(p.actions, payoffs)
