"""Play in one repeated game, as emulators and detectors see it, and as the tournament knows it."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.analysis.tolerance import unit_scaled
from gamut.core.arrays import Floats, Ints


class StageGame:
    """`payoffs` is [player, row action, column action], and `labels` names each player's actions."""

    def __init__(self, name: str, payoffs: Any, labels: Sequence[Sequence[str]] | None = None, note: str = "") -> None:
        self.name, self.note = name, note
        self.payoffs: Floats = np.array(payoffs, dtype=float, order="C")
        self.actions: tuple[int, int] = self.payoffs.shape[1], self.payoffs.shape[2]
        self.labels = [list(each) for each in labels or map(_letters, self.actions)]

    @functools.cached_property
    def unit(self) -> Floats:
        """Each player's payoffs scaled to 0..1."""
        return unit_scaled(self.payoffs)

    @functools.cached_property
    def key(self) -> tuple[int, bytes]:
        """The same for games with the same payoffs, whatever their names."""
        return self.actions[0], self.payoffs.tobytes()


def _letters(count: int) -> list[str]:
    return [chr(ord("A") + index % 26) + str(index // 26 or "") for index in range(count)]


class Dataset:
    """One game in one session. `rounds` has each pair's length, and `actions` all pairs' rounds, as [round, player]."""

    def __init__(self, game: StageGame, rounds: Ints, actions: Any) -> None:
        self.game, self.rounds = game, rounds
        self.actions: Ints = np.array(actions, dtype=np.int64, order="C")

    @property
    def pairs(self) -> list[Ints]:
        """Each pair's actions, as [round, player]."""
        return np.split(self.actions, np.cumsum(self.rounds)[:-1])

    @classmethod
    def of(cls, game: StageGame, pairs: Sequence[Any]) -> "Dataset":
        return cls(game, np.array([len(pair) for pair in pairs], dtype=np.int64), np.concatenate(pairs))


class Shape(NamedTuple):
    """All that an emulator is told of a data set."""

    game: StageGame
    rounds: Ints


class Unit(NamedTuple):
    """A data set with what entrants may not see."""

    id: str
    session: str
    data: Dataset
    simulated: bool = False


def by_game(datasets: Sequence[Dataset]) -> dict[tuple[int, bytes], list[int]]:
    """The positions of each game's data sets."""
    positions: dict[tuple[int, bytes], list[int]] = {}
    for index, each in enumerate(datasets):
        positions.setdefault(each.game.key, []).append(index)
    return positions


def joined(datasets: Sequence[Dataset]) -> Dataset:
    """Data sets of one game, as one."""
    rounds, actions = [each.rounds for each in datasets], [each.actions for each in datasets]
    return Dataset(datasets[0].game, np.concatenate(rounds), np.concatenate(actions))
