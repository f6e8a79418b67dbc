"""The game in which everybody gains from spreading out."""

import math
from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models import Formula, Grid
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS, PLAYERS
from gamut.generators import generator
from gamut.generators._profiles import earlier_matches

# Entropies are summed in fixed point, so that a profile's level does not depend on the order of the terms.
_FRACTION_BITS = 40
_BATCH = 1 << 13


def _entropy_terms(players: int) -> Ints:
    """What an action with 0..players users adds to a profile's entropy, in units of 1e-5 bits."""
    shares = [users / players for users in range(1, players + 1)]
    return np.array([0, *(round(-1e5 * share * math.log2(share) * 2**_FRACTION_BITS) for share in shares)])


def _level(entropy: Ints) -> Ints:
    return (entropy + (1 << _FRACTION_BITS - 1)) >> _FRACTION_BITS


def _levels(terms: Ints, players: int, actions: int) -> Ints:
    """The distinct levels, ascending, of all partitions of the players among the actions, largest group first."""
    seen = np.zeros(math.ceil(1e5 * math.log2(players)) + 2, dtype=bool)
    pending = [(np.array([players]), np.array([players]), np.array([0]), min(actions, players))]
    while pending:
        unplaced, largest, entropy, groups_left = pending.pop()
        smallest = -(-unplaced // groups_left)
        choices = np.minimum(largest, unplaced) - smallest + 1
        size = np.arange(choices.sum()) - np.repeat(np.cumsum(choices) - choices - smallest, choices)
        unplaced, entropy = np.repeat(unplaced, choices) - size, np.repeat(entropy, choices) + terms[size]
        settled = (size == 1) | (unplaced == 0)
        seen[_level(entropy[settled] + unplaced[settled] * terms[1])] = True
        still_open = np.flatnonzero(~settled)
        for start in range(0, len(still_open), _BATCH):
            some = still_open[start : start + _BATCH]
            pending.append((unplaced[some], size[some], entropy[some], groups_left - 1))
    return np.flatnonzero(seen)


@generator("DispersionGame", "Dispersion Game", PLAYERS, EQUAL_ACTIONS)
def dispersion_game(p: Settings) -> Formula:
    """All get the same, and more the more evenly they spread over the actions (Grenager, Powers and Shoham 2002).

    Evenness is the entropy of the action counts, to 1e-5 bits.
    """
    terms = _entropy_terms(p["players"])
    levels = _levels(terms, p["players"], p.actions[0])
    values = np.array(p.stream.sorted_distinct(len(levels)))
    increments = np.diff(terms)

    def payoffs(a: Grid) -> Iterator[Floats]:
        entropy = sum((increments[others] for others in earlier_matches(a)), np.zeros(1, dtype=np.int64))
        common = values[np.searchsorted(levels, _level(entropy))]
        return (common for _ in a)

    return Formula(p.actions, payoffs)
