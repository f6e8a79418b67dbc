"""Statistics of a grid of profiles that several payoff formulas need."""

import functools
from collections.abc import Iterable, Iterator

import numpy as np

from gamut.core.arrays import Bools, Ints
from gamut.games.models import Grid


def lowest(a: Grid) -> Ints:
    return functools.reduce(np.minimum, a)


def how_many(conditions: Iterable[Bools]) -> Ints:
    """At each profile, the number of conditions that hold."""
    total = np.zeros(1, dtype=np.int64)
    for condition in conditions:
        total = total + condition
    return total


def earlier_matches(a: Grid) -> Iterator[Ints]:
    """For each player, how many earlier players chose the same action."""
    for player, own in enumerate(a):
        yield how_many(other == own for other in a[:player])
