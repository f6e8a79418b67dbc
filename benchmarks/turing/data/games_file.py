"""games.json: each game's two payoff tables and the names of its actions, or the command that generates it."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.data.sheets import read_text
from gamut.benchmarks.turing.datasets import StageGame
from gamut.catalogue import from_args
from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, require
from gamut.core.text import folded
from gamut.games.game import Game
from gamut.readers.reading import read_without_cells_option

GAMES_FILE = "games.json"
MOST_ACTIONS = 30

_GAME_ENDINGS = (".csv", ".tsv", ".xlsx", ".nfg", ".gam", ".game", ".agg", ".lrs", ".npz", ".gz")
_LABEL_KEYS = ("row_labels", "col_labels")
_EXACT_INTEGER_LIMIT = 2**53
_PROFILES_COMPARED = 20


class GroupGame(NamedTuple):
    """A game of more than two players."""

    name: str
    command: str
    game: Game

    @property
    def actions(self) -> tuple[int, ...]:
        return self.game.actions

    @property
    def labels(self) -> list[list[str]]:
        """Actions go by their positions from 0, as a contribution does."""
        return [[str(action) for action in range(count)] for count in self.actions]


AnyGame = StageGame | GroupGame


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
    distinct = {folded(label) for label in labels}
    require(len(labels) == len(distinct) == count, f"{what} must list {count} different names.")
    return labels


def _generated(command: str, where: str) -> Game:
    """The command's game. Without a seed, it must draw nothing."""
    try:
        if "random_seed" in command:
            return from_args(command)
        game, other = (from_args(f"{command} -random_seed {seed}") for seed in (1, 2))
    except GamutError as error:
        raise GamutError(f"{where}: {error}") from None
    profiles = np.random.default_rng(0).integers(game.actions, size=(_PROFILES_COMPARED, game.players))
    is_the_same = game.actions == other.actions and all(
        np.array_equal(game.payoff(profile), other.payoff(profile)) for profile in profiles
    )
    require(is_the_same, f"{where}: its command draws the payoffs. Add the -random_seed of the game that was played.")
    return game


def _as_entry(name: str, game: Game, command: str | None, where: str) -> AnyGame:
    if game.players == 2:
        require(max(game.actions) <= MOST_ACTIONS, f"{where}: a player may have at most {MOST_ACTIONS} actions.")
        labels = [_labels_from(list(names), len(names), f"{where}: each player") for names in game.action_names or ()]
        return StageGame(name, game.payoffs, labels)
    if game.players < 2 or command is None:
        raise GamutError(f'{where}: give a game of two players, or a games.json with a larger game\'s "command".')
    return GroupGame(name, command, game)


def game_from(name: str, entry: object, place: str | Path) -> AnyGame:
    """Check one game's entry, whose keys may be in any letter case. Errors start with `place`."""
    where = f"{place}, game {name!r}"
    fields = {key.casefold(): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    if "command" in fields and not fields.keys() & {"row", "col"}:
        command = str(fields["command"])
        return _as_entry(name, _generated(command, where), command, where)
    game = StageGame(name, _payoffs_from(fields, where), note=str(fields.get("note", "")))
    for player, key in enumerate(_LABEL_KEYS):
        if key in fields:
            game.labels[player] = _labels_from(fields[key], game.actions[player], f"{where}: {key}")
    return game


def _with_distinct_keys(items: list[tuple[str, object]]) -> dict[str, object]:
    """Make a JSON object. By itself, the parser would silently keep the last of two values with one key."""
    for key, count in Counter(folded(key) for key, _ in items).items():
        if count > 1:
            raise ValueError(f"{key!r} appears twice")
    return dict(items)


def games_given(path: Path) -> dict[str, AnyGame]:
    """The games of a games.json, or the one in a game file, which is named after the file."""
    if path.suffix.lower() in _GAME_ENDINGS:
        return {path.stem: _as_entry(path.stem, read_without_cells_option(path), None, str(path))}
    return _read_entries(path)


def read_games(path: Path) -> dict[str, StageGame]:
    """The games in a file, by name. They must be for pairs."""
    games = {}
    for name, game in _read_entries(path).items():
        if isinstance(game, GroupGame):
            raise GamutError(f"{path}: {name} has {len(game.actions)} players, but this command takes only pairs.")
        games[name] = game
    return games


def _read_entries(path: Path) -> dict[str, AnyGame]:
    text = read_text(path)
    try:
        entries = json.loads(text, object_pairs_hook=_with_distinct_keys)
    except (ValueError, RecursionError) as error:
        raise GamutError(f"{path} is not valid JSON: {error}.") from None
    if not entries or not isinstance(entries, dict):
        raise GamutError(f'{path} must hold games by name: {{"pd": {{"row": ..., "col": ...}}}}.')
    return {name: game_from(name, entry, path) for name, entry in entries.items()}


def entry_of(game: AnyGame) -> dict[str, object]:
    """A game as the file holds it. Its payoffs are written as integers if they all are."""
    if isinstance(game, GroupGame):
        return {"command": game.command}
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


def games_text(games: Iterable[AnyGame]) -> bytes:
    """The content of the file, with one line for each name among the games."""
    entries = {game.name: entry_of(game) for game in games}
    lines = [f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()
