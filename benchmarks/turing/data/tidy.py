"""The tidy form: a folder with games.json and plays.csv, which has one line for each round of each pair."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from gamut.benchmarks.turing.data.games_file import GAMES_FILE, games_text, read_games
from gamut.benchmarks.turing.data.sheets import Line, lines_of, truth, whole_number
from gamut.benchmarks.turing.datasets import Dataset, StageGame, Unit
from gamut.core import spelling
from gamut.core.errors import GamutError, GamutWarning, did_you_mean, listing, require
from gamut.core.files import make_folder, output
from gamut.core.sheets import csv_lines
from gamut.core.text import folded

PLAYS_FILE = "plays.csv"
_ACTION_COLUMNS = ("row_action", "col_action")
COLUMNS = ("dataset_id", "game", "pair", "round", *_ACTION_COLUMNS)
GROUP_COLUMNS = ("dataset_id", "game", "group", "round", "player", "action")


def _up_to_part(mark: str) -> re.Pattern[str]:
    """Matches a name up to its first part that is the mark and a number. Hyphens, underscores and spaces end parts."""
    return re.compile(rf"(?:.*?[-_ ])??(?P<part>{mark}[0-9]+)(?=[-_ ]|$)")


_UP_TO_SESSION = _up_to_part("s(?:ess(?:ion)?[-_ ]?)?")  # Such as s01, sess1 or session_1.
_UP_TO_BLOCK = _up_to_part("b")


def session_in(dataset_id: str) -> str:
    """The session that a data set's name implies: `lab-s03` for `lab-s03-stag`, or else the whole name."""
    name = folded(dataset_id)
    match = _UP_TO_SESSION.match(name) or _UP_TO_BLOCK.match(name)
    return match.group() if match else name


def file_in(folder: Path, name: str) -> Path | None:
    """The file of that lower-case name in any letter case, if there is one. The exact name is preferred."""
    found = [file for file in folder.iterdir() if file.name.casefold() == name]
    if folder / name in found:
        return folder / name
    return min(found, default=None)


class _Facts(NamedTuple):
    """What all the lines of a data set must agree on."""

    game: StageGame
    session: str
    simulated: bool


_PairKey = tuple[int, str]
"""Sorts the pairs of a data set: those with a name alphabetically, and then those with a positive number."""
_LinesByRound = dict[int, Line]


class _DatasetLines(NamedTuple):
    """The lines of one data set, before their actions are read."""

    name: str
    facts: _Facts
    pairs: dict[_PairKey, _LinesByRound]


def _pair_key(pair: str) -> _PairKey:
    number = whole_number(pair)
    return (0, folded(pair)) if number is None else (number, "")


def _round_of(line: Line) -> int:
    number = whole_number(line.cells["round"])
    if not number:
        raise GamutError(f"{line.place}: round {line.cells['round']!r} is not a number from 1.")
    return number


def _facts_of(line: Line, game: StageGame) -> _Facts:
    place, cells = line
    simulated = truth(cells.get("simulated") or "0")
    if simulated is None:
        raise GamutError(f"{place}: simulated must be 1 or 0.")
    given_session = cells.get("session") or cells.get("session_id")
    session = folded(given_session) if given_session else session_in(cells["dataset_id"])
    return _Facts(game, session, simulated)


def _lines_by_dataset(path: Path, games: Mapping[str, StageGame]) -> list[_DatasetLines]:
    """Check each line and file it under its data set, pair and round. Names match in any letter case."""
    games_by_name = {folded(name.strip()): game for name, game in games.items()}
    datasets: dict[str, _DatasetLines] = {}
    for line in lines_of(path, set(COLUMNS).issubset, f"the columns {listing(COLUMNS)}"):
        place, cells = line
        for column in COLUMNS:
            if not cells[column]:
                raise GamutError(f"{place}: {column} is empty. Fill it in, or remove the line.")
        game = games_by_name.get(folded(cells["game"]))
        if game is None:
            hint = did_you_mean(cells["game"], games)
            raise GamutError(f"{place}: {GAMES_FILE} has no game {cells['game']!r}.{hint}")
        round_number = _round_of(line)
        facts = _facts_of(line, game)

        name = cells["dataset_id"]
        key = folded(name)
        if key not in datasets:
            datasets[key] = _DatasetLines(name, facts, pairs={})
        if datasets[key].facts != facts:
            raise GamutError(f"{place}: the game, session or simulated of {name} changes here. Give each its own name.")

        rounds = datasets[key].pairs.setdefault(_pair_key(cells["pair"]), {})
        if round_number in rounds:
            _file, _, earlier_line = rounds[round_number].place.rpartition(", ")
            raise GamutError(
                f"{place}: round {round_number} of pair {cells['pair']} is already on {earlier_line}. Remove one."
            )
        rounds[round_number] = line
    return [datasets[key] for key in sorted(datasets)]


_ValuesSeen = dict[tuple[StageGame, tuple[str, ...]], set[str]]
"""The values in the action columns, by game and a player's labels. Players with the same labels share an entry."""


def _values_seen(datasets: Iterable[_DatasetLines]) -> _ValuesSeen:
    seen: _ValuesSeen = {}
    for dataset in datasets:
        game = dataset.facts.game
        for labels, column in zip(game.labels, _ACTION_COLUMNS, strict=True):
            values = seen.setdefault((game, tuple(labels)), set())
            for rounds in dataset.pairs.values():
                values.update(folded(line.cells[column]) for line in rounds.values())
    return seen


def _action_codes(game: StageGame, player: int, seen: _ValuesSeen) -> dict[str, int]:
    """The action that each value stands for, which may be given by its label or by its position from 0.

    Labels may be numbers too. The values are then read as labels only if one of them is a label and not a position.
    """
    by_label = {folded(label): action for action, label in enumerate(game.labels[player])}
    by_position = {}
    for value in seen[game, tuple(game.labels[player])]:
        number = whole_number(value)
        if number is None:
            continue
        if number < game.actions[player]:
            by_position[value] = number
        elif value in by_label:
            return by_label
    if any(value in by_label and by_label[value] != action for value, action in by_position.items()):
        message = (
            f"{game.name}'s labels are numbers too. Its actions are read as positions from 0, not as those labels."
        )
        warnings.warn(message, GamutWarning, stacklevel=1)
    return by_label | by_position


def _actions_of_pair(rounds: _LinesByRound, codes: Sequence[Mapping[str, int]], game: StageGame) -> list[list[int]]:
    actions = []
    for expected, number in enumerate(sorted(rounds), start=1):
        place, cells = rounds[number]
        if number != expected:
            raise GamutError(
                f"{place}: pair {cells['pair']} of {cells['dataset_id']} has round {number} but no round {expected}. "
                "Rounds count from 1, with no gaps."
            )
        profile = []
        for player, column in enumerate(_ACTION_COLUMNS):
            action = codes[player].get(folded(cells[column]))
            if action is None:
                legal = f"0..{game.actions[player] - 1}, or {listing(game.labels[player], 'or')}"
                raise GamutError(f"{place}: {column} {cells[column]!r} is no action of {game.name}. Use {legal}.")
            profile.append(action)
        actions.append(profile)
    return actions


def read_plays(path: Path, games: Mapping[str, StageGame]) -> list[Unit]:
    """The data sets in a plays.csv. They and their pairs are sorted, so the order of the lines does not matter."""
    datasets = _lines_by_dataset(path, games)
    require(datasets, f"{path} has no plays below its header.")
    seen = _values_seen(datasets)
    units = []
    for dataset in datasets:
        game, session, simulated = dataset.facts
        codes = [_action_codes(game, player, seen) for player in range(2)]
        pairs = [_actions_of_pair(dataset.pairs[key], codes, game) for key in sorted(dataset.pairs)]
        units.append(Unit(dataset.name, session, Dataset.of(game, pairs), simulated))
    return units


def games_in(folder: Path) -> dict[str, StageGame]:
    """The games of a folder's games.json, by name."""
    require(folder.is_dir(), f"There is no folder {folder}. Name one that holds {GAMES_FILE}.")
    return read_games(file_in(folder, GAMES_FILE) or folder / GAMES_FILE)


def _warn_of_split_sessions(units: Sequence[Unit]) -> None:
    """`stag-s01` and `battle-s01` count as two sessions, but are likely to be the same people."""
    first_with_part: dict[str, Unit] = {}
    for unit in units:
        match = _UP_TO_SESSION.match(folded(unit.id))
        if match is None or match.group() != unit.session:
            continue
        first = first_with_part.setdefault(match["part"], unit)
        if first.session != unit.session:
            message = f"{first.id} and {unit.id} count as two sessions. If they share people, add a column session."
            warnings.warn(message, GamutWarning, stacklevel=1)
            return


def read_tidy(folder: Path) -> list[Unit]:
    """The data sets in a folder in the tidy form."""
    games = games_in(folder)
    plays_path = file_in(folder, PLAYS_FILE)
    if plays_path is None:
        stand_in = spelling.either(shell="--stand-in EMULATOR", python="stand_in=EMULATOR")
        raise GamutError(f"{folder} has no {PLAYS_FILE}. For a pool that nobody has played, add {stand_in}.")
    units = read_plays(plays_path, games)
    _warn_of_split_sessions(units)
    return units


def play_lines(named: Sequence[tuple[str, Dataset]], **extra_columns: Sequence[int | str]) -> Iterator[bytes]:
    """The lines of plays.csv for data sets and their names. Each extra column has one value for each data set."""

    def rows() -> Iterator[tuple[int | str, ...]]:
        for position, (name, dataset) in enumerate(named):
            extra_cells = [values[position] for values in extra_columns.values()]
            for pair_number, actions in enumerate(dataset.pairs, start=1):
                for round_number, profile in enumerate(actions.tolist(), start=1):
                    yield name, dataset.game.name, pair_number, round_number, *profile, *extra_cells

    return csv_lines([*COLUMNS, *extra_columns], rows())


class _Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def session(self) -> str: ...
    @property
    def simulated(self) -> bool: ...


def optional_columns(units: Sequence[_Named]) -> dict[str, Sequence[int | str]]:
    """Those that the data needs, with a value for each data set."""
    columns: dict[str, Sequence[int | str]] = {}
    if any(unit.session != session_in(unit.id) for unit in units):
        columns["session"] = [unit.session for unit in units]
    if any(unit.simulated for unit in units):
        columns["simulated"] = [int(unit.simulated) for unit in units]
    return columns


def write_folder(folder: Path, games_content: bytes, plays_content: Iterable[bytes]) -> None:
    make_folder(folder)
    with output(folder / PLAYS_FILE) as plays, output(folder / GAMES_FILE) as games:
        games.write(games_content)
        plays.writelines(plays_content)


def write_tidy(folder: Path, units: Sequence[Unit]) -> None:
    plays = play_lines([(unit.id, unit.data) for unit in units], **optional_columns(units))
    write_folder(folder, games_text(unit.data.game for unit in units), plays)
