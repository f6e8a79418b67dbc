"""The seven games of the first Turing Tournament."""

from typing import NamedTuple

import numpy as np

from gamut.core.parameters import Int
from gamut.games.models import Table
from gamut.generation.settings import Settings
from gamut.generators import generator


class _Bimatrix(NamedTuple):
    name: str
    row: list[list[int]]
    column: list[list[int]]


_GAMES = (
    _Bimatrix("Ochs", [[4, 0], [0, 1]], [[0, 4], [4, 0]]),
    _Bimatrix("Stag Hunt", [[6, 1], [4, 4]], [[6, 4], [1, 4]]),
    # The row player offers 1, 3 or 5 of 10; the column player accepts at least 1, 3 or 5.
    _Bimatrix("Ultimatum", [[9, 0, 0], [7, 7, 0], [5, 5, 5]], [[1, 0, 0], [3, 3, 0], [5, 5, 5]]),
    # Each takes the pot at their first chance, at their second, or never. It doubles at every pass.
    _Bimatrix("Centipede", [[4, 4, 4], [2, 16, 16], [2, 8, 64]], [[1, 1, 1], [8, 4, 4], [8, 32, 16]]),
    _Bimatrix("Prisoner's Dilemma", [[8, 2], [9, 3]], [[8, 9], [2, 3]]),
    _Bimatrix("Battle of the Sexes", [[18, 3], [3, 6]], [[6, 3], [3, 18]]),
    _Bimatrix("Chicken", [[5, 2], [6, 1]], [[5, 6], [2, 1]]),
)


def _chosen(p: Settings) -> _Bimatrix:
    number: int = p["type"]
    return _GAMES[number - 1]


@generator(
    "TuringTournamentGame",
    "Turing Tournament game {type}, with this package's payoffs",
    Int("type", 1, len(_GAMES), "in order: " + ", ".join(game.name for game in _GAMES)),
    sized_by=("type",),
    actions=lambda p: np.shape(_chosen(p).row),
    original=False,
)
def turing_tournament_game(p: Settings) -> Table:
    """A game of the first Turing Tournament (Arifovic 2005) in normal form. Its payoffs are unknown; these are ours."""
    game = _chosen(p)
    return Table.of(game.row, game.column)
