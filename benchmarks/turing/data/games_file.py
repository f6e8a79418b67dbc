"""games.json: each game's two payoff tables and the names of its actions."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from gamut.benchmarks.turing.data.sheets import read_text
from gamut.benchmarks.turing.datasets import StageGame
from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, require

GAMES_FILE = "games.json"
MOST_ACTIONS = 30

_LABEL_KEYS = ("row_labels", "col_labels")
_EXACT_INTEGER_LIMIT = 2**53


def _payoffs_from(fields: Mapping[str, object], where: str) -> Floats:
    not_tables = f'{where}: "row" and "col" must be tables of numbers, of one shape, such as [[3, 0], [4, 1]].'
    try:
        payoffs = np.array([fields["row"], fields["col"]], dtype=float)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise GamutError(not_tables) from None
    require(payoffs.ndim == 3 and payoffs.size > 0 and np.isfinite(payoffs).all(), not_tables)
    require(max(payoffs.shape) <= MOST_ACTIONS, f"{where}: a player may have at most {MOST_ACTIONS} actions.")
    return payoffs


def _labels_from(given: object, count: int, what: str) -> list[str]:
    labels = [str(label).strip() for label in given] if isinstance(given, list) else []
    distinct = {label.casefold() for label in labels}
    require(len(labels) == len(distinct) == count, f"{what} must list {count} different names.")
    return labels


def game_from(name: str, entry: object, place: str | Path) -> StageGame:
    """Check one game's entry, whose keys may be in any letter case. Errors start with `place`."""
    where = f"{place}, game {name!r}"
    fields = {key.casefold(): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    game = StageGame(name, _payoffs_from(fields, where), note=str(fields.get("note", "")))
    for player, key in enumerate(_LABEL_KEYS):
        if key in fields:
            game.labels[player] = _labels_from(fields[key], game.actions[player], f"{where}: {key}")
    return game


def _with_distinct_keys(items: list[tuple[str, object]]) -> dict[str, object]:
    """Make a JSON object. By itself, the parser would silently keep the last of two values with one key."""
    for key, count in Counter(key.casefold() for key, _ in items).items():
        if count > 1:
            raise ValueError(f"{key!r} appears twice")
    return dict(items)


def read_games(path: Path) -> dict[str, StageGame]:
    """The games in a file, by name."""
    text = read_text(path)
    try:
        entries = json.loads(text, object_pairs_hook=_with_distinct_keys)
    except (ValueError, RecursionError) as error:
        raise GamutError(f"{path} is not valid JSON: {error}.") from None
    if not entries or not isinstance(entries, dict):
        raise GamutError(f'{path} must hold games by name: {{"pd": {{"row": ..., "col": ...}}}}.')
    return {name: game_from(name, entry, path) for name, entry in entries.items()}


def entry_of(game: StageGame) -> dict[str, object]:
    """A game as the file holds it. Its payoffs are written as integers if they all are."""
    all_whole = not (game.payoffs % 1).any() and np.abs(game.payoffs).max() < _EXACT_INTEGER_LIMIT
    payoffs = game.payoffs.astype(int) if all_whole else game.payoffs
    row_payoffs, column_payoffs = payoffs.tolist()
    row_labels, column_labels = game.labels
    entry: dict[str, object] = {
        "row": row_payoffs,
        "col": column_payoffs,
        "row_labels": row_labels,
        "col_labels": column_labels,
    }
    if game.note:
        entry["note"] = game.note
    return entry


def games_text(games: Iterable[StageGame]) -> bytes:
    """The content of the file, with one line for each name among the games."""
    entries = {game.name: entry_of(game) for game in games}
    lines = [f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()
