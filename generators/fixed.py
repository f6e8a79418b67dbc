"""Games without parameters or draws."""

import numpy as np

from gamut.games.models import Table
from gamut.generation.settings import Settings
from gamut.generators import generator


@generator("MatchingPennies", "Matching Pennies")
def matching_pennies(p: Settings) -> Table:
    """One player wants the choices to agree, the other wants them to differ.

    Zero-sum; mixing evenly is the only equilibrium.
    """
    first = 100.0 * np.array([[1, -1], [-1, 1]])
    return Table.of(first, -first)


@generator("RockPaperScissors", "Rock, Paper, Scissors", actions=3)
def rock_paper_scissors(p: Settings) -> Table:
    """Three actions that beat each other in a cycle.

    Zero-sum and symmetric; mixing evenly is the only equilibrium.
    """
    first = 100.0 * np.array([[0, 1, -1], [-1, 0, 1], [1, -1, 0]])
    return Table.of(first, -first)


@generator("ShapleysGame", "Shapley's Game", actions=3)
def shapleys_game(p: Settings) -> Table:
    """The cycle on which fictitious play fails to converge (Shapley 1964).

    Symmetric and not zero-sum; mixing evenly is the only equilibrium.
    """
    first = 100.0 * np.array([[0, 1, 0], [0, 0, 1], [1, 0, 0]])
    return Table.of(first, first.T)
