"""The data that a tournament is played on, and its division into what is fitted on and what is scored."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamut.benchmarks.turing.datasets import Dataset, Shape, Unit

Plays = NDArray[np.int8]
"""The actions of several data sets, end to end, as [round, player]. This is how play travels between processes."""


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
    def checksum(self) -> str:
        digest = hashlib.sha256(repr(self.folds).encode())
        for unit in self.units:
            game, rounds, actions = unit.data.game, unit.data.rounds, unit.data.actions
            content = unit.id, unit.session, game.name, game.payoffs.tolist(), rounds.tolist(), actions.tolist()
            digest.update(repr(content).encode())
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


def plays_of(units: Sequence[Unit]) -> Plays:
    return np.concatenate([unit.data.actions for unit in units]).astype(np.int8)


def datasets_of(shapes: Sequence[Shape], plays: Plays) -> list[Dataset]:
    """Undoes `shapes_of` and `plays_of`."""
    datasets = []
    start = 0
    for game, rounds in shapes:
        stop = start + int(rounds.sum())
        datasets.append(Dataset(game, rounds, plays[start:stop]))
        start = stop
    return datasets
