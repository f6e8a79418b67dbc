"""A game as a table for people: plain text for terminals, HTML for notebooks. Large games show only a corner."""

import html
import itertools
import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.text import printable
from gamut.games.contents import Contents

_MOST_ROWS = 12
_MOST_COLUMNS = 6
_MOST_PROFILES = 32
_MOST_PLAYERS = 8
_MOST_COUNTS_LISTED = 30
_SIGNIFICANT_DIGITS = 12
"""Payoffs that agree to this many digits differ only by rounding error, and may look alike."""
_LEAST_WITH_EXPONENT = 1e12
_ELLIPSIS = "..."


class _Cells(NamedTuple):
    rows: list[list[str]]
    """The first row is the heading."""
    label_columns: int
    """How many columns, from the left, hold labels and not payoffs."""


def size_text(actions: tuple[int, ...]) -> str:
    """Such as `2 players, 3 x 4 actions`, or `5 players, 2 actions each`."""
    players = "1 player" if len(actions) == 1 else f"{len(actions)} players"
    if len(actions) > _MOST_COUNTS_LISTED and len(set(actions)) > 1:
        return f"{players}, {min(actions)} to {max(actions)} actions each"
    if len(actions) > 2 and len(set(actions)) == 1:
        noun = "action" if actions[0] == 1 else "actions"
        return f"{players}, {actions[0]} {noun} each"
    return f"{players}, {' x '.join(map(str, actions))} actions"


def caption(game: Contents) -> str:
    """The game's generator or the first line of its title, its size, and its seed."""
    origin = game.origin
    if origin and origin.generator:
        name = origin.generator
    else:
        name, _, _ = game.title.strip().partition("\n")
    parts = [name] if name else []
    parts.append(size_text(game.model.actions))
    if origin:
        parts.append(f"seed {origin.seed}")
    return ", ".join(parts)


def fits_whole(actions: tuple[int, ...]) -> bool:
    """Whether a game of this size is shown with nothing left out."""
    if len(actions) == 2:
        rows, columns = actions
        return rows <= _MOST_ROWS and columns <= _MOST_COLUMNS
    return len(actions) <= _MOST_PLAYERS and math.prod(actions) <= _MOST_PROFILES


def number_texts(values: Collection[float], integer: bool, digits: int = 5) -> dict[float, str]:
    """Short texts for these payoffs, with more digits where that is needed to tell them apart."""
    distinct = {value + 0.0 for value in values}  # Adding zero turns -0.0 into 0.0.
    if integer:
        return {value: f"{value:.0f}" for value in distinct}

    def different_texts(digits: int) -> int:
        return len({f"{value:.{digits}g}" for value in distinct})

    wanted = different_texts(_SIGNIFICANT_DIGITS)
    while different_texts(digits) < wanted:
        digits += 1
    return {value: _number_text(value, digits) for value in distinct}


def _number_text(value: float, digits: int) -> str:
    if 10**digits <= abs(value) < _LEAST_WITH_EXPONENT:
        return f"{value:.0f}"
    return f"{value:.{digits}g}"


def as_text(game: Contents, first: int = 0) -> str:
    """`first` is the number of the first action: 0 in Python, 1 in files and on the command line."""
    rows, label_columns = _cells(game, first)
    # A file's labels must not send control codes to a terminal.
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(len(cell) for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        padded = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
        lines.append(f"{' '.join(padded[:label_columns])} | {'   '.join(padded[label_columns:])}")
    heading, *body = lines
    left_of_bar = sum(widths[:label_columns]) + label_columns
    rule = ("-" * left_of_bar + "+").ljust(len(heading), "-")
    return "\n".join([printable(caption(game)), heading, rule, *body])


def as_html(game: Contents) -> str:
    rows, label_columns = _cells(game, first=0)
    lines = [f"<table><caption>{html.escape(caption(game))}</caption>"]
    for row_number, row in enumerate(rows):
        cells = []
        for column, cell in enumerate(row):
            tag = "th" if row_number == 0 or column < label_columns else "td"
            cells.append(f"<{tag}>{html.escape(cell)}</{tag}>")
        lines.append(f"<tr>{''.join(cells)}</tr>")
    lines.append("</table>")
    return "\n".join(lines)


def _cells(game: Contents, first: int) -> _Cells:
    if len(game.model.actions) == 2:
        return _matrix_cells(game, first)
    return _profile_cells(game, first)


def _matrix_cells(game: Contents, first: int) -> _Cells:
    """A row for each of the first player's actions, and a column for each of the second's."""
    row_count, column_count = game.model.actions
    row_actions = range(min(row_count, _MOST_ROWS))
    column_actions = range(min(column_count, _MOST_COLUMNS))
    payoffs = _payoff_texts(game, list(itertools.product(row_actions, column_actions)))
    more_columns = [_ELLIPSIS] if column_count > _MOST_COLUMNS else []

    corner = " / ".join(game.labels.players or ())
    heading = [corner, *(_action_label(game, 1, column, first) for column in column_actions), *more_columns]
    rows = [heading]
    for row in row_actions:
        pairs = [", ".join(payoffs[row, column]) for column in column_actions]
        rows.append([_action_label(game, 0, row, first), *pairs, *more_columns])
    if row_count > _MOST_ROWS:
        rows.append([_ELLIPSIS] * len(heading))
    return _Cells(rows, label_columns=1)


def _profile_cells(game: Contents, first: int) -> _Cells:
    """A row for each profile, with the players' actions and then their payoffs."""
    actions = game.model.actions
    players = range(min(len(actions), _MOST_PLAYERS))
    more_players = [_ELLIPSIS] if len(actions) > _MOST_PLAYERS else []

    names = game.labels.players
    action_headings = [names[player] if names else f"a{player + first}" for player in players]
    payoff_headings = [f"u{player + first}" for player in players]
    heading = [*action_headings, *more_players, *payoff_headings, *more_players]
    rows = [heading]
    for profile, payoffs in _payoff_texts(game, _first_profiles(actions)).items():
        labels = [_action_label(game, player, profile[player], first) for player in players]
        rows.append([*labels, *more_players, *payoffs, *more_players])
    if math.prod(actions) > _MOST_PROFILES:
        rows.append([_ELLIPSIS] * len(heading))
    return _Cells(rows, label_columns=len(players) + len(more_players))


def _first_profiles(actions: tuple[int, ...]) -> list[tuple[int, ...]]:
    # `product` varies its last argument fastest, and a table its first player.
    backwards = itertools.product(*(range(min(count, _MOST_PROFILES)) for count in reversed(actions)))
    return [profile[::-1] for profile in itertools.islice(backwards, _MOST_PROFILES)]


def _payoff_texts(game: Contents, profiles: Sequence[tuple[int, ...]]) -> dict[tuple[int, ...], list[str]]:
    rows = game.at_profiles(np.array(profiles).T)
    payoffs = dict(zip(profiles, rows[:, :_MOST_PLAYERS].tolist(), strict=True))
    texts = number_texts([value for values in payoffs.values() for value in values], game.integer)
    return {profile: [texts[value] for value in values] for profile, values in payoffs.items()}


def _action_label(game: Contents, player: int, action: int, first: int) -> str:
    names = game.labels.actions
    return names[player][action] if names else str(action + first)
