"""A game as a table for people: plain text for terminals, HTML for notebooks. Large games show only a corner."""

import html
import itertools
import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gamut.core.game import Contents

_MOST_ROWS, _MOST_COLUMNS, _MOST_PROFILES, _MOST_PLAYERS = 12, 6, 32, 8


def size_text(actions: tuple[int, ...]) -> str:
    if len(actions) > 2 and len(set(actions)) == 1:
        return f"{len(actions)} players, {actions[0]} action{'s' * (actions[0] > 1)} each"
    return f"{len(actions)} player{'s' * (len(actions) > 1)}, {' x '.join(map(str, actions))} actions"


def caption(game: "Contents") -> str:
    name = game.origin.generator if game.origin else game.title.strip().partition("\n")[0]
    seed = f"seed {game.origin.seed}" if game.origin else ""
    return ", ".join(filter(None, [name, size_text(game.model.actions), seed]))


def fits_whole(actions: tuple[int, ...]) -> bool:
    if len(actions) == 2:
        return actions[0] <= _MOST_ROWS and actions[1] <= _MOST_COLUMNS
    return len(actions) <= _MOST_PLAYERS and math.prod(actions) <= _MOST_PROFILES


def _cells(game: "Contents", first: int) -> tuple[list[list[str]], int]:
    """The rows to show, the first being the heading, and how many leading columns are labels."""
    actions = game.model.actions

    def payoffs(profile: tuple[int, ...]) -> list[str]:
        return [f"{value:.0f}" if game.integer else f"{value + 0.0:.5g}" for value in game.at(profile)]

    def label(player: int, action: int) -> str:
        return str(action + first)

    if len(actions) == 2:
        columns = range(min(actions[1], _MOST_COLUMNS))
        more = ["..."] * (actions[1] > _MOST_COLUMNS)
        rows = [["", *(label(1, column) for column in columns), *more]]
        for row in range(min(actions[0], _MOST_ROWS)):
            rows.append([label(0, row), *(", ".join(payoffs((row, column))) for column in columns), *more])
        labels, cut = 1, actions[0] > _MOST_ROWS
    else:
        players = range(min(len(actions), _MOST_PLAYERS))
        more = ["..."] * (len(actions) > _MOST_PLAYERS)
        rows = [[*(f"a{i + first}" for i in players), *more, *(f"u{i + first}" for i in players), *more]]
        ranges = [range(min(count, _MOST_PROFILES)) for count in reversed(actions)]
        for backwards in itertools.islice(itertools.product(*ranges), _MOST_PROFILES):
            profile = backwards[::-1]
            rows.append([*(label(i, profile[i]) for i in players), *more, *payoffs(profile)[: len(players)], *more])
        labels, cut = len(players) + len(more), math.prod(actions) > _MOST_PROFILES
    return rows + [["..."] * len(rows[0])] * cut, labels


def as_text(game: "Contents", first: int = 0) -> str:
    """`first` is the number of the first action: 0 in Python, 1 in files and on the command line."""
    rows, labels = _cells(game, first)
    # A file's labels must not send control codes to a terminal.
    rows = [[_printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        padded = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
        lines.append(f"{' '.join(padded[:labels])} | {'   '.join(padded[labels:])}")
    bar = sum(widths[:labels]) + labels
    lines.insert(1, "-" * bar + "+" + "-" * (len(lines[0]) - bar - 1))
    return "\n".join([_printable(caption(game)), *lines])


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def as_html(game: "Contents") -> str:
    rows, labels = _cells(game, 0)
    lines = [f"<table><caption>{html.escape(caption(game))}</caption>"]
    for number, row in enumerate(rows):
        tags = ["th" if number == 0 or column < labels else "td" for column in range(len(row))]
        cells = (f"<{tag}>{html.escape(cell)}</{tag}>" for tag, cell in zip(tags, row, strict=True))
        lines.append(f"<tr>{''.join(cells)}</tr>")
    return "\n".join([*lines, "</table>"])
