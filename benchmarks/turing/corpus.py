"""The data that a tournament is played on, and its division into what is fitted on and what is scored."""

import hashlib
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gamut.benchmarks.runs.games import as_list
from gamut.benchmarks.turing.data.studies import STUDIES, fetch
from gamut.benchmarks.turing.data.tidy import games_in, read_tidy
from gamut.benchmarks.turing.datasets import Dataset, Shape, StageGame, Unit
from gamut.core.errors import GamutError, GamutWarning, did_you_mean, require
from gamut.core.files import path_text

_FOLDS = 5
_ENOUGH_SESSIONS = 6
_CHANGES_BEYOND_CHANCE = 100


class Fold(NamedTuple):
    """Positions among the units. No session is on both sides."""

    train: list[int]
    test: list[int]


class Field(NamedTuple):
    units: list[Unit]
    folds: list[Fold]
    reference: str
    """The source of the units: human, or else what stands in the people's place."""
    notes: list[str]

    @property
    def checksum(self) -> str:
        digest = hashlib.sha256(repr(self.folds).encode())
        for name, session, data, _ in self.units:
            parts = (
                name,
                session,
                data.game.name,
                data.game.payoffs.tolist(),
                data.rounds.tolist(),
                data.actions.tolist(),
            )
            digest.update(repr(parts).encode())
        return digest.hexdigest()


def shapes_of(units: Sequence[Unit], positions: Sequence[int]) -> list[Shape]:
    return [Shape(units[each].data.game, units[each].data.rounds) for each in positions]


def plays_of(units: Sequence[Unit], positions: Sequence[int]) -> Any:
    return np.concatenate([units[each].data.actions for each in positions]).astype(np.int8)


def _folder(given: Any, progress: bool) -> Path:
    path = Path(path_text(given))
    if path.is_dir():
        return path
    if str(given) not in STUDIES:
        hint = did_you_mean(str(given), STUDIES) or " Name a folder with plays.csv, or one of 'gamut list studies'."
        raise GamutError(f"There is no folder or study {given}.{hint}")
    return fetch(str(given), progress=progress)


def deal(units: Sequence[Unit], count: int) -> list[Fold]:
    """Sessions are dealt out in the order of their games, which spreads each game over the folds."""
    games: dict[str, list[str]] = {}
    for unit in units:
        games.setdefault(unit.session, []).append(unit.data.game.name)
    dealt = {
        name: rank % count for rank, name in enumerate(sorted(games, key=lambda name: (sorted(games[name]), name)))
    }
    folds = np.array([dealt[unit.session] for unit in units])
    return [Fold(np.flatnonzero(folds != n).tolist(), np.flatnonzero(folds == n).tolist()) for n in np.unique(folds)]


def _cross_fitted(units: Sequence[Unit]) -> list[Fold]:
    folds = deal(units, _FOLDS)
    require(len(folds) > 1, "Cross-fitting needs two sessions or more. Add some, or score on others with --test-data.")
    return folds


def _one_game_a_name(games: Sequence[StageGame]) -> None:
    known: dict[str, StageGame] = {}
    for game in games:
        same = known.setdefault(game.name.casefold(), game).key == game.key
        require(same, f"Two folders have different games named {game.name}. Rename one.")


def _no_copies(units: Sequence[Unit]) -> None:
    """Play that varies too much to repeat by chance may not stand in two sessions."""
    first: dict[tuple[object, ...], Unit] = {}
    for unit in units:
        if np.count_nonzero(np.diff(unit.data.actions, axis=0)) >= _CHANGES_BEYOND_CHANCE:
            other = first.setdefault(
                (unit.data.game.key, unit.data.rounds.tobytes(), unit.data.actions.tobytes()), unit
            )
            require(other.session == unit.session, f"{unit.id} is a copy of {other.id}, and would leak. Remove one.")


def _cautions(units: Sequence[Unit], folds: Sequence[Fold]) -> Iterator[str]:
    sessions = list(dict.fromkeys(unit.session for unit in units))
    shown = ", ".join(sessions[:4]) + ", ..." * (len(sessions) > 4)
    yield f"{len(units)} data sets in {len(sessions)} sessions: {shown}. Those with the same people must share one."
    if (scored := len({units[each].session for fold in folds for each in fold.test})) < _ENOUGH_SESSIONS:
        yield f"With so few sessions scored ({scored}), intervals are rough: they take the fitted entrants as given."
    unseen = {
        units[each].data.game.name
        for fold in folds
        for each in fold.test
        if all(units[other].data.game.key != units[each].data.game.key for other in fold.train)
    }
    if unseen:
        yield (
            f"Scored without any training data of the same game: {', '.join(sorted(unseen))}. There the emulators use "
            "their defaults, and the built-in detectors know little. A rating of 0.5 then says nothing of an emulator."
        )


def recorded_field(data: Any, test_data: Any, progress: bool) -> Field:
    folders = [[_folder(each, progress) for each in as_list(given)] for given in (data, test_data)]
    require(folders[0], "Name the data with --data: a folder, or one of 'gamut list studies'.")
    train, test = ([unit for folder in side for unit in read_tidy(folder)] for side in folders)
    names = dict.fromkeys(folder.resolve().name for side in folders for folder in side)
    simulated = sum(unit.simulated for unit in train + test)
    people = simulated < len(train + test)
    notes = [f"Data: {STUDIES[name].credit}" for name in names if name in STUDIES and people]
    if people and simulated:
        notes.append(f"Data sets marked as simulated are left out: {simulated}.")
        warnings.warn(notes[-1], GamutWarning, stacklevel=1)
        train, test = ([unit for unit in side if not unit.simulated] for side in (train, test))
        require(train and (test or not folders[1]), "One of --data and --test-data has people, and the other has none.")
    if shared := sorted({unit.session for unit in train} & {unit.session for unit in test}):
        raise GamutError(
            f"The session {shared[0]} is in both --data and --test-data. Remove it from one, or rename it."
        )
    units, seen = train + test, set()
    for unit in units:
        require(unit.id not in seen, f"Two folders have a data set {unit.id}. Give each folder once, or rename one.")
        seen.add(unit.id)
    _one_game_a_name([unit.data.game for unit in units])
    split = [Fold(list(range(len(train))), list(range(len(train), len(units))))]
    _no_copies(units)
    folds = split if test else _cross_fitted(units)
    return Field(units, folds, "human" if people else "simulated (no people)", [*notes, *_cautions(units, folds)])


def empty_field(data: Any, stand_in: str, sessions: int, pairs: int, rounds: int) -> Field:
    """Sessions in which every game of the pools is played. The stand-in has yet to fill in the actions."""
    for name, value in (("sessions", sessions), ("pairs", pairs), ("rounds", rounds)):
        require(type(value) is int and 0 < value <= 10_000, f"{name} must be an integer in 1..10000, not {value!r}.")
    require(as_list(data), "Name the pool with --data. 'gamut turing pool' writes one.")
    games = [game for each in as_list(data) for game in games_in(Path(path_text(each))).values()]
    _one_game_a_name(games)
    lengths, blank = np.full(pairs, rounds), np.zeros((pairs * rounds, 2))
    units = [
        Unit(f"s{session:02}-{game.name}", f"s{session:02}", Dataset(game, lengths, blank), simulated=True)
        for session in range(1, sessions + 1)
        for game in {game.name: game for game in games}.values()
    ]
    notes = [f"{game.name}: {game.note}" for game in games if game.note]
    folds = _cross_fitted(units)
    return Field(units, folds, f"stand-in {stand_in} (no people)", [*notes, *_cautions(units, folds)])
