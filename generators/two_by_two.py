"""The ordinal types of 2 x 2 game."""

import functools
import itertools

import numpy as np

from gamut.core.arrays import Ints
from gamut.core.parameters import Int
from gamut.games.models import Table
from gamut.generation.settings import Settings
from gamut.generators import generator

# Types 1 to 85, ten a line: each player's rank of the cells (1,1), (1,2), (2,1) and (2,2).
_RANKS = """
    4321/4321 4312/4321 4321/4231 4312/4231 4312/4132 4231/4321 3421/3241 3412/3241 3412/3142 2413/3241
    2413/3142 2413/2143 3421/4231 3412/4231 3421/4132 3412/4132 2413/4231 2413/4132 3412/4321 3421/4321
    2413/4321 4321/4312 4312/4312 4321/4213 4312/4213 4231/4312 4231/4213 4321/4123 4312/4123 4231/4123
    3214/4231 3214/4132 3124/4231 3124/4132 2314/4231 2314/4132 3214/4321 3124/4321 2314/4321 3421/4123
    3412/4123 3421/3124 3412/3124 2413/4123 3421/2134 3412/2134 2413/3124 2413/2134 3421/4312 3412/4312
    3421/4213 3412/4213 3421/3214 3412/3214 2413/4312 2413/4213 2413/3214 4213/4312 4213/4213 4213/4123
    4132/4312 4132/4213 4123/4213 3214/4123 2314/4123 3241/3421 2341/3421 2341/2431 2431/2341 3241/4123
    3241/3124 3241/2134 2431/4123 2341/4123 2431/3124 2341/3124 2431/2134 2341/2134 2121/2211 1111/4321
    2321/2123 3421/4122 3112/3112 3213/1231 2112/2112
"""


def _random_matrix(p: Settings, ranks: str) -> list[list[float]]:
    """One player's payoffs, in the order that their four ranks give."""
    draws = [p.stream.uniform(-100, 100) for _ in range(4)]
    levels = sorted([0.0, *draws])
    top_left, top_right, bottom_left, bottom_right = [levels[int(rank)] for rank in ranks]
    return [[top_left, top_right], [bottom_left, bottom_right]]


@generator("TwoByTwoGame", "A Two By Two Game of type {type}", Int("type", 1, 85, "the ordinal type"))
def two_by_two(p: Settings) -> Table:
    """Random payoffs in the order of one type of 2 x 2 game (Rapoport, Guyer and Gordon 1976).

    Both players have a dominant action in types 1-21 and one has in 22-57; 58-69 have two pure equilibria and 70-78
    none; 79-85 have ties. A 0 is sorted in with each player's draws, so one payoff is usually exactly 0.
    """
    row_ranks, column_ranks = _RANKS.split()[p["type"] - 1].split("/")
    return Table.of(_random_matrix(p, row_ranks), _random_matrix(p, column_ranks))


@functools.cache
def _strict_ordinal_games() -> list[Ints]:
    """Reordering the actions can bring the row player's best cell to the top left, and in only one way."""
    orders = sorted(itertools.permutations([1, 2, 3, 4]), reverse=True)
    best_first = [order for order in orders if order[0] == max(order)]
    return [np.reshape(ranks, (2, 2, 2)) for ranks in itertools.product(best_first, orders)]


@generator(
    "OrdinalTwoByTwo",
    "Strict Ordinal Two By Two Game number {number}",
    Int("number", 1, 144, "which of the games"),
    original=False,
)
def ordinal_two_by_two(p: Settings) -> Table:
    """One of the 144 games in which each player ranks the four cells from 1 to 4, up to the order of the actions.

    The row player's 4 is at the top left. With the cells read row by row, the games are numbered in descending order of
    the row player's ranks, and then of the column player's: 1 is 4321/4321, 2 is 4321/4312, and 144 is 4123/1234.
    Exchanging the players counts as another game, as in Robinson and Goforth (2005), whose numbers these are not.
    """
    return Table.of(*_strict_ordinal_games()[p["number"] - 1])
