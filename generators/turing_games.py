"""The seven games of the first Turing Tournament."""

import numpy as np

from gamut.core.parameters import Int
from gamut.games.models import Table
from gamut.generation.settings import Settings
from gamut.generators import generator

_TABLES = (
    ([[4, 0], [0, 1]], [[0, 4], [4, 0]]),
    ([[6, 1], [4, 4]], [[6, 4], [1, 4]]),
    # The row player offers 1, 3 or 5 of 10; the column player accepts at least 1, 3 or 5.
    ([[9, 0, 0], [7, 7, 0], [5, 5, 5]], [[1, 0, 0], [3, 3, 0], [5, 5, 5]]),
    # Each takes the pot at their first chance, at their second, or never. It doubles at every pass.
    ([[4, 4, 4], [2, 16, 16], [2, 8, 64]], [[1, 1, 1], [8, 4, 4], [8, 32, 16]]),
    ([[8, 2], [9, 3]], [[8, 9], [2, 3]]),
    ([[18, 3], [3, 6]], [[6, 3], [3, 18]]),
    ([[5, 2], [6, 1]], [[5, 6], [2, 1]]),
)
_HELP = "in order: Ochs, Stag Hunt, Ultimatum, Centipede, Prisoner's Dilemma, Battle of the Sexes, Chicken"


@generator(
    "TuringTournamentGame",
    "Turing Tournament game {type}, with this package's payoffs",
    Int("type", 1, len(_TABLES), _HELP),
    sized_by=("type",),
    actions=lambda p: np.shape(_TABLES[p["type"] - 1][0]),
    original=False,
)
def turing_tournament_game(p: Settings) -> Table:
    """A game of the first Turing Tournament (Arifovic 2005) in normal form. Its payoffs are unknown; these are ours."""
    return Table.of(*np.array(_TABLES[p["type"] - 1], dtype=float))
