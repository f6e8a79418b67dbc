"""The tidy form: a folder with plays.csv, one line a pair and round, and games.json."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from gamut.benchmarks.report.tables import csv_lines
from gamut.benchmarks.turing.data.games_file import GAMES_FILE, games_text, read_games
from gamut.benchmarks.turing.data.sheets import Line, lines_of, truth, whole_number
from gamut.benchmarks.turing.datasets import Dataset, StageGame, Unit
from gamut.core.errors import GamutError, GamutWarning, did_you_mean, listing, require
from gamut.core.files import make_folder, output

PLAYS_FILE = "plays.csv"
COLUMNS = ("dataset_id", "game", "pair", "round", "row_action", "col_action")
_SESSIONS = [re.compile(rf"(?:.*?[-_ ])??({mark}[0-9]+)(?=[-_ ]|$)") for mark in ("s(?:ess(?:ion)?[-_ ]?)?", "b")]


def session_in(dataset_id: str) -> str:
    """`lab-s03-stag` belongs to the session `lab-s03`. A name without such a part is a session of its own."""
    match = next(filter(None, (pattern.match(dataset_id.casefold()) for pattern in _SESSIONS)), None)
    return match[0] if match else dataset_id.casefold()


def file_in(folder: Path, name: str) -> Path | None:
    """In any letter case."""
    found = sorted(file for file in folder.iterdir() if file.name.casefold() == name)
    return folder / name if folder / name in found else next(iter(found), None)


def _action_codes(game: StageGame, player: int, values: set[str]) -> dict[str, int]:
    """Numbers count from 0, unless the labels are numbers too and the column holds one that can only be a label."""
    labels = {label.casefold(): index for index, label in enumerate(game.labels[player])}
    numbers = {value: index for value in values if (index := whole_number(value)) in range(game.actions[player])}
    by_label = any(value in labels and value not in numbers and whole_number(value) is not None for value in values)
    if not by_label and any(labels.get(value, index) != index for value, index in numbers.items()):
        message = (
            f"{game.name}'s labels are numbers too. Its actions are read as positions from 0, not as those labels."
        )
        warnings.warn(message, GamutWarning, stacklevel=1)
    return labels if by_label else labels | numbers  # type: ignore[return-value]


def _pair_of(rounds: dict[int, Line], codes: Sequence[Mapping[str, int]], game: StageGame) -> list[list[int]]:
    actions = []
    for expected, number in enumerate(sorted(rounds), start=1):
        place, cells = rounds[number]
        gap = f"{place}: pair {cells['pair']} of {cells['dataset_id']} has round {number} but no round {expected}."
        require(number == expected, f"{gap} Rounds count from 1, with no gaps.")
        for player, column in enumerate(COLUMNS[4:]):
            if cells[column].casefold() not in codes[player]:
                legal = f"0..{game.actions[player] - 1}, or {listing(game.labels[player], 'or')}"
                raise GamutError(f"{place}: {column} {cells[column]!r} is no action of {game.name}. Use {legal}.")
        actions.append([code[cells[column].casefold()] for code, column in zip(codes, COLUMNS[4:], strict=True)])
    return actions


def read_plays(path: Path, games: Mapping[str, StageGame]) -> list[Unit]:
    """Sorted by data set and pair, in whatever order the lines are."""
    named = {name.strip().casefold(): game for name, game in games.items()}
    about: dict[str, tuple[str, tuple[StageGame, str, bool]]] = {}
    plays: dict[str, dict[tuple[int, str], dict[int, Line]]] = {}
    values: dict[tuple[StageGame, tuple[str, ...]], set[str]] = {}
    for line in lines_of(path, set(COLUMNS).issubset, f"the columns {listing(COLUMNS)}"):
        place, cells = line
        if empty := [column for column in COLUMNS if not cells[column]]:
            raise GamutError(f"{place}: {empty[0]} is empty. Fill it in, or remove the line.")
        if (game := named.get(cells["game"].casefold())) is None:
            raise GamutError(
                f"{place}: {GAMES_FILE} has no game {cells['game']!r}.{did_you_mean(cells['game'], games)}"
            )
        number, simulated = whole_number(cells["round"]), truth(cells.get("simulated") or "0")
        if not number or simulated is None:
            wrong = "simulated must be 1 or 0" if number else f"round {cells['round']!r} is not a number from 1"
            raise GamutError(f"{place}: {wrong}.")
        name = cells["dataset_id"]
        facts = game, (cells.get("session") or cells.get("session_id", "")).casefold() or session_in(name), simulated
        if about.setdefault(name.casefold(), (name, facts))[1] != facts:
            raise GamutError(f"{place}: the game, session or simulated of {name} changes here. Give each its own name.")
        pair = whole_number(cells["pair"])
        rounds = plays.setdefault(name.casefold(), {}).setdefault(
            (pair or 0, cells["pair"].casefold() * (pair is None)), {}
        )
        if number in rounds:
            first = rounds[number].place.rpartition(", ")[2]
            raise GamutError(f"{place}: round {number} of pair {cells['pair']} is already on {first}. Remove one.")
        rounds[number] = line
        for labels, column in zip(game.labels, COLUMNS[4:], strict=True):
            values.setdefault((game, tuple(labels)), set()).add(cells[column].casefold())
    require(plays, f"{path} has no plays below its header.")
    units = []
    for key, (name, (game, session, simulated)) in sorted(about.items()):
        codes = [_action_codes(game, player, values[game, tuple(labels)]) for player, labels in enumerate(game.labels)]
        pairs = [_pair_of(rounds, codes, game) for _, rounds in sorted(plays[key].items())]
        units.append(Unit(name, session, Dataset.of(game, pairs), simulated))
    return units


def games_in(folder: Path) -> dict[str, StageGame]:
    require(folder.is_dir(), f"There is no folder {folder}. Name one that holds {GAMES_FILE}.")
    return read_games(file_in(folder, GAMES_FILE) or folder / GAMES_FILE)


def _warn_of_split_sessions(units: Sequence[Unit]) -> None:
    """`stag-s01` and `battle-s01` count as two sessions, but are likely to be the same people."""
    first: dict[str, Unit] = {}
    for unit in units:
        if (match := _SESSIONS[0].match(unit.id.casefold())) and match[0] == unit.session:
            other = first.setdefault(match[1], unit)
            if other.session != unit.session:
                message = f"{other.id} and {unit.id} count as two sessions. If they share people, add a column session."
                warnings.warn(message, GamutWarning, stacklevel=1)
                return


def read_tidy(folder: Path) -> list[Unit]:
    games, plays = games_in(folder), file_in(folder, PLAYS_FILE)
    if plays is None:
        raise GamutError(f"{folder} has no {PLAYS_FILE}. For a pool that nobody has played, add --stand-in EMULATOR.")
    units = read_plays(plays, games)
    _warn_of_split_sessions(units)
    return units


def play_lines(named: Sequence[tuple[str, Dataset]], **more: Sequence[Any]) -> Iterator[bytes]:
    """plays.csv. Each of `more` is another column, with one value a data set."""
    rows = (
        (name, data.game.name, pair, number, *actions, *(column[index] for column in more.values()))
        for index, (name, data) in enumerate(named)
        for pair, rounds in enumerate(data.pairs, start=1)
        for number, actions in enumerate(rounds.tolist(), start=1)
    )
    return csv_lines([*COLUMNS, *more], rows)


def write_tidy(folder: Path, units: Sequence[Unit]) -> None:
    more: dict[str, Sequence[Any]] = {}
    if any(unit.session != session_in(unit.id) for unit in units):
        more["session"] = [unit.session for unit in units]
    if any(unit.simulated for unit in units):
        more["simulated"] = [int(unit.simulated) for unit in units]
    make_folder(folder)
    with output(folder / PLAYS_FILE) as plays, output(folder / GAMES_FILE) as games:
        games.write(games_text(unit.data.game for unit in units))
        plays.writelines(play_lines([(unit.id, unit.data) for unit in units], **more))
