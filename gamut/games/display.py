"""A game as a table for people: plain text for terminals, HTML for notebooks. Large games show only a corner."""

import html
import itertools
import math
from collections.abc import Collection
from typing import TYPE_CHECKING

from gamut.core.text import printable

if TYPE_CHECKING:
    from gamut.games.game import Contents

_MOST_ROWS, _MOST_COLUMNS, _MOST_PROFILES, _MOST_PLAYERS = 12, 6, 32, 8


def size_text(actions: tuple[int, ...]) -> str:
    if len(actions) > 2 and len(set(actions)) == 1:
        return f"{len(actions)} players, {actions[0]} action{'s' * (actions[0] > 1)} each"
    return f"{len(actions)} player{'s' * (len(actions) > 1)}, {' x '.join(map(str, actions))} actions"


def caption(game: "Contents") -> str:
    name = (game.origin and game.origin.generator) or game.title.strip().partition("\n")[0]
    seed = f"seed {game.origin.seed}" if game.origin else ""
    return ", ".join(filter(None, [name, size_text(game.model.actions), seed]))


def fits_whole(actions: tuple[int, ...]) -> bool:
    if len(actions) == 2:
        return actions[0] <= _MOST_ROWS and actions[1] <= _MOST_COLUMNS
    return len(actions) <= _MOST_PLAYERS and math.prod(actions) <= _MOST_PROFILES


def number_texts(values: Collection[float], integer: bool, digits: int = 5) -> dict[float, str]:
    """Short texts for these payoffs, with more digits where that is needed to tell them apart."""
    distinct = {value + 0.0 for value in values}
    if integer:
        return {value: f"{value:.0f}" for value in distinct}
    # Values that differ only by rounding error may look alike.
    wanted = len({f"{value:.12g}" for value in distinct})
    while len({f"{value:.{digits}g}" for value in distinct}) < wanted:
        digits += 1
    return {value: f"{value:.0f}" if 10**digits <= abs(value) < 1e12 else f"{value:.{digits}g}" for value in distinct}


def _cells(game: "Contents", first: int) -> tuple[list[list[str]], int]:
    """The rows to show, the first being the heading, and how many leading columns are labels."""
    actions, names = game.model.actions, game.labels.actions
    if len(actions) == 2:
        own, other = range(min(actions[0], _MOST_ROWS)), range(min(actions[1], _MOST_COLUMNS))
        profiles: list[tuple[int, ...]] = list(itertools.product(own, other))
    else:
        backwards = itertools.product(*(range(min(count, _MOST_PROFILES)) for count in reversed(actions)))
        profiles = [profile[::-1] for profile in itertools.islice(backwards, _MOST_PROFILES)]
    payoffs = {profile: game.at(profile)[:_MOST_PLAYERS].tolist() for profile in profiles}
    texts = number_texts([value for values in payoffs.values() for value in values], game.integer)
    shown = {profile: [texts[value] for value in values] for profile, values in payoffs.items()}

    def label(player: int, action: int) -> str:
        return names[player][action] if names else str(action + first)

    if len(actions) == 2:
        more = ["..."] * (actions[1] > _MOST_COLUMNS)
        rows = [[" / ".join(game.labels.players or ()), *(label(1, y) for y in other), *more]]
        rows += [[label(0, x), *(", ".join(shown[x, y]) for y in other), *more] for x in own]
        labels, cut = 1, actions[0] > _MOST_ROWS
    else:
        players = range(min(len(actions), _MOST_PLAYERS))
        more = ["..."] * (len(actions) > _MOST_PLAYERS)
        headings = (game.labels.players or [f"a{i + first}" for i in players])[:_MOST_PLAYERS]
        rows = [[*headings, *more, *(f"u{i + first}" for i in players), *more]]
        rows += [[*(label(i, profile[i]) for i in players), *more, *shown[profile], *more] for profile in profiles]
        labels, cut = len(players) + len(more), math.prod(actions) > _MOST_PROFILES
    return rows + [["..."] * len(rows[0])] * cut, labels


def as_text(game: "Contents", first: int = 0) -> str:
    """`first` is the number of the first action: 0 in Python, 1 in files and on the command line."""
    rows, labels = _cells(game, first)
    # A file's labels must not send control codes to a terminal.
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        padded = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
        lines.append(f"{' '.join(padded[:labels])} | {'   '.join(padded[labels:])}")
    bar = sum(widths[:labels]) + labels
    lines.insert(1, "-" * bar + "+" + "-" * (len(lines[0]) - bar - 1))
    return "\n".join([printable(caption(game)), *lines])


def as_html(game: "Contents") -> str:
    rows, labels = _cells(game, 0)
    lines = [f"<table><caption>{html.escape(caption(game))}</caption>"]
    for number, row in enumerate(rows):
        tags = ["th" if number == 0 or column < labels else "td" for column in range(len(row))]
        cells = (f"<{tag}>{html.escape(cell)}</{tag}>" for tag, cell in zip(tags, row, strict=True))
        lines.append(f"<tr>{''.join(cells)}</tr>")
    return "\n".join([*lines, "</table>"])
