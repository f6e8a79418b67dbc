"""Two-player games for spreadsheets and for lrsnash. Neither format has room for a header."""

import math
from collections.abc import Iterator
from fractions import Fraction

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, require
from gamut.games.contents import Contents
from gamut.games.game import game_of
from gamut.games.labels import default_player_names, numbered_actions
from gamut.games.models import Model
from gamut.outputters import outputter
from gamut.outputters._numbers import nested_text, without_outer_brackets

LARGEST_LRS_INTEGER = 2**63 - 1
"""lrsnash reads a larger numerator or denominator as this, without a word."""
_MOST_CSV_CELLS = 4_000_000
"""A larger table could not be read back."""


class BeyondLrs(GamutError):
    """The game has a payoff that lrsnash would misread."""


def _require_size_of_a_sheet(actions: tuple[int, ...], model: type[Model]) -> None:
    require(
        len(actions) == 2 and math.prod(actions) <= _MOST_CSV_CELLS,
        f"A CSV table is for two players and at most {_MOST_CSV_CELLS:,} cells. Choose another format.",
    )


@outputter("CSVOutput", ".csv", check=_require_size_of_a_sheet, keeps_labels=True, bytes_a_payoff=23)
def as_csv(game: Contents) -> Iterator[bytes]:
    """A two-player game as a table for a spreadsheet, with labels, and a pair of payoffs in each cell."""
    from gamut.core.sheets import csv_lines

    rows, columns = game.model.actions
    pairs = game.table().reshape(columns, rows, 2).swapaxes(0, 1)
    row_labels, column_labels = game.labels.actions or numbered_actions((rows, columns))
    corner = " \\ ".join(game.labels.players or default_player_names(2))

    def cells(row_pairs: Floats) -> list[str]:
        texts = without_outer_brackets(nested_text(row_pairs, game.integer), depth=2).decode().split("],[")
        # Without the brackets and the space, a spreadsheet would take 3,0 or 1,100 for a number.
        return [f"({text.replace(',', ', ')})" for text in texts]

    lines = ([label, *cells(row_pairs)] for label, row_pairs in zip(row_labels, pairs, strict=True))
    yield from csv_lines([corner, *column_labels], lines)


def _require_two_players(actions: tuple[int, ...], model: type[Model]) -> None:
    require(len(actions) == 2, f"lrsnash's layout is for two players, not {len(actions)}. Choose another format.")


@outputter("LrsOutput", ".lrs", check=_require_two_players, bytes_a_payoff=34)
def lrs(game: Contents) -> Iterator[bytes]:
    """lrsnash's layout: the numbers of rows and columns, and then each player's matrix, in integers and fractions."""
    from gamut.analysis.bimatrix.rational import as_fractions

    lines = [" ".join(map(str, game.model.actions))]
    for matrix in game_of(game).payoffs:
        lines.append("")
        lines += [" ".join(str(_within_lrs(payoff)) for payoff in row) for row in as_fractions(matrix)]
    yield "\n".join([*lines, ""]).encode()


def _within_lrs(payoff: Fraction) -> Fraction:
    """The payoff, or a shorter fraction that is the same double."""
    shorter = payoff.limit_denominator(LARGEST_LRS_INTEGER)
    if abs(shorter.numerator) > LARGEST_LRS_INTEGER or float(shorter) != float(payoff):
        raise BeyondLrs(
            f"lrsnash would misread the payoff {float(payoff):g}. Normalise the game, or round its payoffs."
        )
    return shorter
