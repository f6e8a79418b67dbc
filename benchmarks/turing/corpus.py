"""The data that a tournament is played on, and its division into what is fitted on and what is scored."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamut.benchmarks.turing.datasets import Dataset, Shape, Unit
from gamut.benchmarks.turing.stage_game import StageGame

Plays = NDArray[np.int8]
"""The actions of several data sets, round by round and end to end. This is how play travels between processes."""


class Fold(NamedTuple):
    """Positions among the units. No session is on both sides.

    Its `repr` is part of the checksum that runs store, so its name and fields must stay.
    """

    train: list[int]
    test: list[int]


class Corpus(NamedTuple):
    units: list[Unit]
    folds: list[Fold]
    reference: str
    """The source of the units: human, or else what stands in the people's place."""
    notes: list[str]

    def select(self, positions: Sequence[int]) -> list[Unit]:
        return [self.units[position] for position in positions]

    @property
    def scored_units(self) -> list[Unit]:
        """Fold after fold, which is the order of the ratings."""
        return [unit for fold in self.folds for unit in self.select(fold.test)]

    @property
    def training_units(self) -> list[Unit]:
        """Those that some fold is fitted on."""
        return self.select(sorted({position for fold in self.folds for position in fold.train}))

    @property
    def games(self) -> list[StageGame]:
        return distinct_games(self.units)

    @property
    def checksum(self) -> str:
        return checksum_of(self.units, repr(self.folds))


def distinct_games(units: Sequence[Unit]) -> list[StageGame]:
    """One for each name."""
    return list({unit.data.game.name: unit.data.game for unit in units}.values())


def checksum_of(units: Sequence[Unit], heading: str = "") -> str:
    digest = hashlib.sha256(heading.encode())
    for unit in units:
        game, rounds, actions = unit.data.game, unit.data.rounds, unit.data.actions
        payoffs = game.payoffs.tolist() if game.players == 2 else game.key
        digest.update(repr((unit.id, unit.session, game.name, payoffs, rounds.tolist(), actions.tolist())).encode())
    return digest.hexdigest()


def folds_by_session(units: Sequence[Unit], most_folds: int) -> list[Fold]:
    """Sessions are dealt out in the order of their games, which spreads each game over the folds."""
    games_of_session: dict[str, list[str]] = {}
    for unit in units:
        games_of_session.setdefault(unit.session, []).append(unit.data.game.name)
    sessions = sorted(games_of_session, key=lambda session: (sorted(games_of_session[session]), session))
    fold_of_session = {session: rank % most_folds for rank, session in enumerate(sessions)}
    fold_of_unit = np.array([fold_of_session[unit.session] for unit in units])
    return [
        Fold(train=np.flatnonzero(fold_of_unit != fold).tolist(), test=np.flatnonzero(fold_of_unit == fold).tolist())
        for fold in np.unique(fold_of_unit)
    ]


def shapes_of(units: Sequence[Unit]) -> list[Shape]:
    return [Shape(unit.data.game, unit.data.rounds) for unit in units]


def flattened(actions: Sequence[NDArray[np.integer]]) -> Plays:
    """From the actions of data sets or groups, in order."""
    return np.concatenate([np.empty(0, np.int8), *actions], axis=None, dtype=np.int8, casting="unsafe")


def plays_of(units: Sequence[Unit]) -> Plays:
    return flattened([unit.data.actions for unit in units])


def split_by_dataset(shapes: Sequence[Shape], plays: Plays) -> list[Plays]:
    ends = np.cumsum([game.players * rounds.sum() for game, rounds in shapes], dtype=np.int64)
    return np.split(plays, ends)[:-1]


def datasets_of(shapes: Sequence[Shape], plays: Plays) -> list[Dataset]:
    """Undoes `shapes_of` and `plays_of`."""
    parts = zip(shapes, split_by_dataset(shapes, plays), strict=True)
    return [Dataset(game, rounds.copy(), actions.reshape(-1, game.players)) for (game, rounds), actions in parts]
