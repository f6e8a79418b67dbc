"""A game as a table for a paper."""

import math
import re
from collections.abc import Iterator

import numpy as np

from gamut.core.errors import require
from gamut.games.contents import Contents
from gamut.games.display import number_texts
from gamut.games.game import game_of
from gamut.games.models import Model
from gamut.outputters import outputter
from gamut.outputters._header import commented, encoded, header_text

_MOST_PROFILES = 10_000
_ESCAPES = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # At the start of a row, these would be read as arguments of the \\ before them.
    "[": "{[}",
    "*": "{*}",
}
_EXPONENT = re.compile(r"e\+?(?P<sign>-?)0*(?P<digits>\d+)")


def escaped(text: str) -> str:
    """Text that LaTeX prints as it stands."""
    return "".join(_ESCAPES.get(character, character if character.isprintable() else " ") for character in text)


def _require_printable_size(actions: tuple[int, ...], model: type[Model]) -> None:
    require(
        len(actions) > 1 and math.prod(actions) <= _MOST_PROFILES,
        f"A LaTeX table needs two or more players and at most {_MOST_PROFILES:,} profiles. Choose another format.",
    )


@outputter("LaTeXOutput", ".tex", check=_require_printable_size, keeps_labels=True)
def latex(game: Contents) -> Iterator[bytes]:
    """A tabular with rounded payoffs, one for each profile of the players after the second. It cannot be read back."""
    payoff_texts = _payoff_texts(game)
    row_player, column_player, *later_players = _player_names(game)
    row_names, column_names, *later_names = _action_names(game)
    columns = len(column_names)
    yield commented(header_text(game), "% ")

    # `ndindex` varies its last axis fastest, and the tabulars the third player's action.
    for backwards in np.ndindex(*(len(names) for names in reversed(later_names))):
        later_actions = backwards[::-1]
        lines = [rf"\begin{{tabular}}{{r|{'c' * columns}}}"]
        if later_players:
            choices = zip(later_players, later_names, later_actions, strict=True)
            caption = ", ".join(f"{player}: {names[action]}" for player, names, action in choices)
            lines.append(rf"\multicolumn{{{columns + 1}}}{{l}}{{{caption}}} \\")
        lines.append(rf" & \multicolumn{{{columns}}}{{c}}{{{column_player}}} \\")
        lines.append(" & ".join([row_player, *column_names]) + r" \\ \hline")
        for row, row_name in enumerate(row_names):
            cells = [row_name]
            for column in range(columns):
                payoffs = game.at((row, column, *later_actions))
                cells.append(f"${', '.join(payoff_texts[payoff] for payoff in payoffs)}$")
            lines.append(" & ".join(cells) + r" \\")
        lines.append(r"\end{tabular}")
        yield encoded("\n".join(lines) + "\n\n")


def _payoff_texts(game: Contents) -> dict[float, str]:
    texts = number_texts(game_of(game).payoffs.ravel().tolist(), game.integer, digits=4)
    return {payoff: _EXPONENT.sub(r"\\times 10^{\g<sign>\g<digits>}", text) for payoff, text in texts.items()}


def _player_names(game: Contents) -> list[str]:
    if game.labels.players:
        return [escaped(name) for name in game.labels.players]
    return [f"Player {player + 1}" for player in range(len(game.model.actions))]


def _action_names(game: Contents) -> list[list[str]]:
    if game.labels.actions:
        return [[escaped(name) for name in names] for names in game.labels.actions]
    return [[str(action + 1) for action in range(count)] for count in game.model.actions]
