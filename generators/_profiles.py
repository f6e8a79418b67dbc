"""Statistics of a grid of profiles that several payoff formulas need."""

import functools
from collections.abc import Iterable, Iterator

import numpy as np

from gamut.core.arrays import Bools, Floats, Ints
from gamut.games.models import Grid


def lowest(a: Grid) -> Ints:
    """At each profile, the lowest of the players' numbers."""
    return functools.reduce(np.minimum, a)


def highest(a: Grid) -> Ints:
    """At each profile, the highest of the players' numbers."""
    return functools.reduce(np.maximum, a)


def prize_share(lead: Ints | Floats) -> Floats:
    """What a player wins of a prize with this lead over a rival: all if ahead, half if level, and none if behind."""
    share: Floats = (np.sign(lead) + 1) / 2
    return share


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
