"""games.json: each game's two payoff tables and the names of its actions."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from gamut.benchmarks.turing.data.sheets import read_text
from gamut.benchmarks.turing.datasets import StageGame
from gamut.core.errors import GamutError, require

GAMES_FILE = "games.json"
MOST_ACTIONS = 30


def game_from(name: str, entry: Any, place: object) -> StageGame:
    where = f"{place}, game {name!r}"
    entry = {key.casefold(): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    try:
        payoffs = np.array([entry["row"], entry["col"]], dtype=float)
    except (KeyError, TypeError, ValueError, OverflowError):
        payoffs = np.empty(0)
    valid = payoffs.ndim == 3 and payoffs.size and np.isfinite(payoffs).all()
    require(valid, f'{where}: "row" and "col" must be tables of numbers, of one shape, such as [[3, 0], [4, 1]].')
    require(max(payoffs.shape) <= MOST_ACTIONS, f"{where}: a player may have at most {MOST_ACTIONS} actions.")
    game = StageGame(name, payoffs, note=str(entry.get("note", "")))
    for player, key in enumerate(("row_labels", "col_labels")):
        labels = entry.get(key, game.labels[player])
        game.labels[player] = [str(label).strip() for label in labels] if isinstance(labels, list) else []
        count, distinct = game.actions[player], {label.casefold() for label in game.labels[player]}
        require(
            len(game.labels[player]) == len(distinct) == count, f"{where}: {key} must list {count} different names."
        )
    return game


def _distinct_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    names = [name.casefold() for name, _ in pairs]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"{twice[0]!r} appears twice")
    return dict(pairs)


def read_games(path: Path) -> dict[str, StageGame]:
    text = read_text(path)
    try:
        entries = json.loads(text, object_pairs_hook=_distinct_keys)
    except (ValueError, RecursionError) as error:
        raise GamutError(f"{path} is not valid JSON: {error}.") from None
    require(
        entries and isinstance(entries, dict), f'{path} must hold games by name: {{"pd": {{"row": ..., "col": ...}}}}.'
    )
    return {name: game_from(name, entry, path) for name, entry in entries.items()}


def entry_of(game: StageGame) -> dict[str, Any]:
    whole = not (game.payoffs % 1).any() and np.abs(game.payoffs).max() < 2**53
    row, col = (game.payoffs.astype(int) if whole else game.payoffs).tolist()
    entry = {"row": row, "col": col, "row_labels": game.labels[0], "col_labels": game.labels[1]}
    return entry | ({"note": game.note} if game.note else {})


def games_text(games: Iterable[StageGame]) -> bytes:
    entries = {game.name: entry_of(game) for game in games}
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items())
    return f"{{\n{lines}\n}}\n".encode()
