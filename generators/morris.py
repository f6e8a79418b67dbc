"""Games on which every Lemke-Howson path is exponentially long."""

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.models import Table
from gamut.generation.settings import Settings
from gamut.generation.sizes import EQUAL_ACTIONS
from gamut.generators import generator

SIZES = range(4, 17, 2)
"""At these, exact arithmetic confirms that the stored payoffs have one equilibrium, and that it is completely mixed.
Beyond them, rounding changes the path of Lemke-Howson."""


def _check(p: Settings) -> None:
    p.require(set(p["actions"]) <= set(SIZES), f"an even number of {{actions:name}} from {SIZES[0]} to {SIZES[-1]}")


def _row_payoffs(actions: int) -> Floats:
    """Each column is a unit vector. From the last column back, their 1s are in the rows 1, 3, 2, 5, 4 and so on."""
    swapped_pairs = [row for first in range(1, actions - 1, 2) for row in (first + 1, first)]
    rows = [0, *swapped_pairs, actions - 1]
    return np.eye(actions)[:, rows[::-1]]


@generator("MorrisGame", "Morris's Game With Long Lemke-Howson Paths", EQUAL_ACTIONS, check=_check, original=False)
def morris_game(p: Settings) -> Table:
    """A two-player game whose one equilibrium is completely mixed, and takes Lemke-Howson exponentially many pivots.

    From Morris (1994), as the unit vector game of Savani and von Stengel (2016). The actions are an even number from 4
    to 16. Nothing is random. From label 0 the paths have 12, 32, 80, 196, 476, 1152 and 2784 pivots.
    """
    from gamut.generators._cyclic_polytope import column_payoffs  # No other game waits for `decimal` to load.

    actions = p.actions[0]
    return Table.of(_row_payoffs(actions), column_payoffs(actions))
