"""games.json: each game's payoffs and the names of its actions, or the command that generates it."""

import base64
import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from gamut.benchmarks.turing.data.sheets import read_text
from gamut.benchmarks.turing.stage_game import StageGame, game_from_sums, positions_of
from gamut.catalogue import from_args
from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, require
from gamut.core.text import folded
from gamut.games.game import Game
from gamut.readers.reading import read_without_cells_option

GAMES_FILE = "games.json"
MOST_ACTIONS = 30
_MOST_ACTIONS_IN_A_GROUP = 101

_GAME_ENDINGS = (".csv", ".tsv", ".xlsx", ".nfg", ".gam", ".game", ".agg", ".lrs", ".npz", ".gz")
_LABEL_KEYS = ("row_labels", "col_labels")
_EXACT_INTEGER_LIMIT = 2**53
_PROFILES_COMPARED = 20
_LONGEST_CELL = 30_000
"""A spreadsheet would cut a longer text short."""
_MOST_UNPACKED_BYTES = 1 << 27

_Fields = Mapping[str, object]


def playable(game: StageGame, where: str) -> StageGame:
    """The game, once it is known to be of a size that the tournament takes. Errors start with `where`."""
    require(game.players > 1, f"{where}: a game needs two players or more.")
    most = MOST_ACTIONS if game.players == 2 else _MOST_ACTIONS_IN_A_GROUP
    require(max(game.actions) <= most, f"{where}: a player may have at most {most} actions.")
    try:
        _ = game.own
    except GamutError as error:
        raise GamutError(f"{where}: {error}") from None
    return game


def _numbers(given: object, problem: str) -> Floats:
    try:
        numbers = np.array(given, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise GamutError(problem) from None
    require(numbers.size > 0 and np.isfinite(numbers).all(), problem)
    return numbers


def _labels_from(given: object, count: int, what: str) -> list[str]:
    labels = [str(label).strip() for label in given] if isinstance(given, list | tuple) else []
    distinct = {folded(label) for label in labels}
    require(len(labels) == len(distinct) == count, f"{what} must list {count} different names.")
    return labels


def _from_row_and_column(name: str, fields: _Fields, where: str) -> StageGame:
    problem = f'{where}: "row" and "col" must be tables of numbers, of one shape, such as [[3, 0], [4, 1]].'
    payoffs = _numbers([fields.get("row"), fields.get("col")], problem)
    require(payoffs.ndim == 3, problem)
    game = StageGame(name, payoffs)
    for player, key in enumerate(_LABEL_KEYS):
        if key in fields:
            game.labels[player] = _labels_from(fields[key], game.actions[player], f"{where}: {key}")
    return game


def _from_payoffs(name: str, fields: _Fields, where: str) -> StageGame:
    problem = f'{where}: "payoffs" must be numbers in nested lists, indexed [player][a1]...[an].'
    payoffs = _numbers(fields["payoffs"], problem)
    require(payoffs.ndim > 1 and len(payoffs) == payoffs.ndim - 1, problem)
    return StageGame(name, payoffs)


def _labels_of_players(given: object, actions: Sequence[int], where: str) -> list[list[str]]:
    if not isinstance(given, list | tuple) or len(given) != len(actions):
        raise GamutError(f'{where}: "labels" must have a list for each of {len(actions)} players.')
    return [_labels_from(labels, count, f"{where}: a player") for labels, count in zip(given, actions, strict=True)]


def _from_sums(name: str, given: object, where: str) -> StageGame:
    problem = (
        f'{where}: "payoffs_by_sum" must have a table for each player, with a row for each own action and a column '
        "for each sum of the others' actions."
    )
    tables = [_numbers(table, problem) for table in given] if isinstance(given, list) else []
    require(tables and all(table.ndim == 2 for table in tables), problem)
    highest_sum = sum(len(table) - 1 for table in tables)
    require(all(table.shape[1] - 1 == highest_sum - (len(table) - 1) for table in tables), problem)
    return game_from_sums(name, tables)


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


def _from_command(name: str, command: str, where: str) -> StageGame:
    generated = _generated(command, where)
    game = StageGame(name, generated, positions_of(generated.actions))
    game.given_command = command
    return game


def game_from(name: str, entry: object, place: str | Path) -> StageGame:
    """Check one game's entry, whose keys may be in any letter case. Errors start with `place`."""
    where = f"{place}, game {name!r}"
    fields = {key.casefold(): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    if fields.keys() & {"row", "col"} or not fields.keys() & {"payoffs", "payoffs_by_sum", "command"}:
        game = _from_row_and_column(name, fields, where)
    elif "payoffs" in fields:
        game = _from_payoffs(name, fields, where)
    elif "payoffs_by_sum" in fields:
        game = _from_sums(name, fields["payoffs_by_sum"], where)
    else:
        game = _from_command(name, str(fields["command"]), where)
    if "labels" in fields and "row" not in fields:
        game.labels = _labels_of_players(fields["labels"], game.actions, where)
    game.note = str(fields.get("note", ""))
    return playable(game, where)


def _with_distinct_keys(items: list[tuple[str, object]]) -> dict[str, object]:
    """Make a JSON object. By itself, the parser would silently keep the last of two values with one key."""
    for key, count in Counter(folded(key) for key, _ in items).items():
        if count > 1:
            raise ValueError(f"{key!r} appears twice")
    return dict(items)


def games_given(path: Path) -> dict[str, StageGame]:
    """The games of a games.json, or the one in a game file, which is named after the file."""
    if path.suffix.lower() not in _GAME_ENDINGS:
        return read_games(path)
    game = read_without_cells_option(path)
    labels = _labels_of_players(game.action_names, game.actions, str(path)) if game.action_names else None
    return {path.stem: playable(StageGame(path.stem, game, labels), str(path))}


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


def plain_numbers(payoffs: Floats) -> list[object]:
    """As nested lists, of integers if they all are whole."""
    all_whole = not (payoffs % 1).any() and np.abs(payoffs).max() < _EXACT_INTEGER_LIMIT
    return list((payoffs.astype(int) if all_whole else payoffs).tolist())


def entry_of(game: StageGame) -> dict[str, object]:
    """A game as the file holds it."""
    entry: dict[str, object]
    if game.players == 2:
        row_payoffs, column_payoffs = plain_numbers(game.payoffs)
        row_labels, column_labels = game.labels
        entry = {"row": row_payoffs, "col": column_payoffs, "row_labels": row_labels, "col_labels": column_labels}
    elif game.given_command:
        entry = {"command": game.given_command}
    elif game.has_sums:
        entry = {"payoffs_by_sum": [plain_numbers(game.own.of_player(player)) for player in range(game.players)]}
    else:
        entry = {"payoffs": plain_numbers(game.payoffs)}
    if game.players > 2 and game.labels != positions_of(game.actions):
        entry["labels"] = game.labels
    if game.note:
        entry["note"] = game.note
    return entry


def games_text(games: Iterable[StageGame], entry: Callable[[StageGame], object] = entry_of) -> bytes:
    """The content of the file, with one line for each name among the games."""
    by_name = {game.name: game for game in games}
    lines = [f"  {json.dumps(name)}: {json.dumps(entry(game))}" for name, game in by_name.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def cell_text(game: StageGame) -> str:
    """The game's name and entry, for one cell of a laboratory's export. A long one is compressed."""
    text = json.dumps({"name": game.name, **entry_of(game)})
    if len(text) <= _LONGEST_CELL:
        return text
    return json.dumps({"packed": base64.b64encode(zlib.compress(text.encode())).decode()})


def game_in_cell(text: str, place: str) -> StageGame:
    """Undoes `cell_text`."""
    try:
        entry = json.loads(text)
        if "packed" in entry:
            entry = json.loads(zlib.decompressobj().decompress(base64.b64decode(entry["packed"]), _MOST_UNPACKED_BYTES))
        name = str(entry["name"])
    except (ValueError, KeyError, TypeError, zlib.error):
        raise GamutError(f"{place}: gamut_game is damaged. Export the file again.") from None
    return game_from(name, entry, place)
