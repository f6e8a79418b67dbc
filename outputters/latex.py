"""A game as a table for a paper."""

import math
import re
from collections.abc import Iterator

import numpy as np

from gamut.core.errors import require
from gamut.games.display import number_texts
from gamut.games.game import Contents, game_of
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


def escaped(text: str) -> str:
    """Text that LaTeX prints as it stands."""
    return "".join(_ESCAPES.get(character, character if character.isprintable() else " ") for character in text)


def _check(actions: tuple[int, ...], generator: str | None) -> None:
    require(
        len(actions) > 1 and math.prod(actions) <= _MOST_PROFILES,
        f"A LaTeX table needs two or more players and at most {_MOST_PROFILES:,} profiles. Choose another format.",
    )


@outputter("LaTeXOutput", ".tex", check=_check, keeps_labels=True)
def latex(game: Contents) -> Iterator[bytes]:
    """A tabular with rounded payoffs, one for each profile of the players after the second. It cannot be read back."""
    payoffs, actions = game_of(game).payoffs, game.model.actions
    texts = number_texts(payoffs.ravel().tolist(), game.integer, digits=4)
    texts = {value: re.sub(r"e\+?(-?)0*(\d+)", r"\\times 10^{\1\2}", text) for value, text in texts.items()}
    players = [escaped(name) for name in game.labels.players or (f"Player {i + 1}" for i in range(len(actions)))]
    names = [list(map(escaped, own)) for own in game.labels.actions or (map(str, range(1, m + 1)) for m in actions)]
    yield commented(header_text(game), "% ")
    for backwards in np.ndindex(*actions[:1:-1]):
        rest = backwards[::-1]
        lines = [rf"\begin{{tabular}}{{r|{'c' * actions[1]}}}"]
        if rest:
            fixed = ", ".join(f"{players[i]}: {names[i][action]}" for i, action in enumerate(rest, start=2))
            lines.append(rf"\multicolumn{{{actions[1] + 1}}}{{l}}{{{fixed}}} \\")
        lines.append(rf" & \multicolumn{{{actions[1]}}}{{c}}{{{players[1]}}} \\")
        lines.append(" & ".join([players[0], *names[1]]) + r" \\ \hline")
        for row, name in enumerate(names[0]):
            cells = (", ".join(texts[value] for value in game.at((row, y, *rest))) for y in range(actions[1]))
            lines.append(" & ".join([name, *(f"${cell}$" for cell in cells)]) + r" \\")
        yield encoded("\n".join([*lines, r"\end{tabular}", "", ""]))
