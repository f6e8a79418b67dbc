"""Play in one repeated game, as emulators and detectors see it, and as the tournament knows it."""

import functools
import string
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gamut.analysis.tolerance import unit_scaled
from gamut.core.arrays import Floats, Ints

GameKey = tuple[int, bytes]
"""Identifies a game by its payoffs: the number of rows, and the bytes of both payoff tables."""


class StageGame:
    """The two-player game that a pair plays in every round of the Turing Tournament.

    Parameters
    ----------
    name : str
        The game's name, as in ``games.json``.
    payoffs : array_like
        Both payoff tables, indexed [player, row action, column action]. Player 0 chooses the row.
    labels : sequence of two sequences of str, optional
        The names of each player's actions. The default is A, B, C and so on.
    note : str, optional
        A remark for the report, such as where the game comes from.

    Attributes
    ----------
    name : str
    payoffs : numpy.ndarray
        A copy of the payoff tables, as floats.
    actions : tuple of two int
        The number of actions of the row player and of the column player.
    labels : list of two lists of str
    note : str

    See Also
    --------
    Dataset : The play of a stage game in one session.

    Examples
    --------
    >>> import gamut
    >>> row = [[3, 0], [4, 1]]
    >>> column = [[3, 4], [0, 1]]
    >>> game = gamut.StageGame("dilemma", [row, column], labels=[["C", "D"], ["C", "D"]])
    >>> game.actions
    (2, 2)

    Both players' payoffs when the row player cooperates and the column player defects:

    >>> game.payoffs[:, 0, 1].tolist()
    [0.0, 4.0]
    """

    def __init__(
        self, name: str, payoffs: ArrayLike, labels: Sequence[Sequence[str]] | None = None, note: str = ""
    ) -> None:
        self.name = name
        self.note = note
        self.payoffs: Floats = np.array(payoffs, dtype=float, order="C")
        _, rows, columns = self.payoffs.shape
        self.actions: tuple[int, int] = rows, columns
        if not labels:
            labels = [_default_labels(rows), _default_labels(columns)]
        self.labels = [list(player_labels) for player_labels in labels]

    @functools.cached_property
    def unit(self) -> Floats:
        """The payoff tables, with each player's payoffs scaled to 0..1."""
        return unit_scaled(self.payoffs)

    @functools.cached_property
    def key(self) -> GameKey:
        """A dictionary key that is the same for games with the same payoffs, whatever their names."""
        rows, _ = self.actions
        return rows, self.payoffs.tobytes()


def _default_labels(count: int) -> list[str]:
    """A to Z, and then A1, B1 and so on."""
    labels = []
    for action in range(count):
        lap, position = divmod(action, len(string.ascii_uppercase))
        letter = string.ascii_uppercase[position]
        labels.append(f"{letter}{lap}" if lap else letter)
    return labels


class Dataset:
    """The play of one game in one session, by one or more pairs of players.

    Emulators are fitted on data sets, and detectors rate them. A data set does not say who played it.

    Parameters
    ----------
    game : StageGame
        The game that was played in every round.
    rounds : numpy.ndarray
        The number of rounds that each pair played.
    actions : array_like
        The rounds of all pairs, one pair after another, indexed [round, player]. Actions count from 0.

    Attributes
    ----------
    game : StageGame
    rounds : numpy.ndarray
    actions : numpy.ndarray
        A copy of the actions, as integers. `pairs` has the same rounds, split by pair.

    See Also
    --------
    StageGame, Emulator, Detector

    Examples
    --------
    One pair cooperates for three rounds. In another, cooperation breaks down at once.

    >>> import gamut
    >>> game = gamut.StageGame("dilemma", [[[3, 0], [4, 1]], [[3, 4], [0, 1]]])
    >>> dataset = gamut.Dataset.of(game, [[[0, 0], [0, 0], [0, 0]], [[0, 1], [1, 1]]])
    >>> dataset.rounds.tolist()
    [3, 2]
    >>> dataset.pairs[1].tolist()
    [[0, 1], [1, 1]]

    The share of all choices that were cooperative:

    >>> float((dataset.actions == 0).mean())
    0.7
    """

    def __init__(self, game: StageGame, rounds: Ints, actions: ArrayLike) -> None:
        self.game = game
        self.rounds = rounds
        self.actions: Ints = np.array(actions, dtype=np.int64, order="C")

    @property
    def pairs(self) -> list[Ints]:
        """Each pair's actions, indexed [round, player]."""
        return np.split(self.actions, np.cumsum(self.rounds)[:-1])

    @classmethod
    def of(cls, game: StageGame, pairs: Sequence[Ints | Sequence[Sequence[int]]]) -> "Dataset":
        """Make a data set from each pair's actions.

        Parameters
        ----------
        game : StageGame
            The game that was played.
        pairs : sequence of array_like
            For each pair, its actions indexed [round, player]. Pairs may differ in length.

        Returns
        -------
        Dataset

        Examples
        --------
        >>> import gamut
        >>> game = gamut.StageGame("battle", [[[5, 1], [1, 3]], [[3, 1], [1, 5]]])
        >>> gamut.Dataset.of(game, [[[0, 0], [1, 1]], [[0, 1]]]).actions.tolist()
        [[0, 0], [1, 1], [0, 1]]
        """
        rounds = np.array([len(pair) for pair in pairs], dtype=np.int64)
        return cls(game, rounds, np.concatenate(pairs))


class Shape(NamedTuple):
    """All that an emulator is told of a data set: its game, and the number of rounds of each pair."""

    game: StageGame
    rounds: Ints


class Unit(NamedTuple):
    """A data set together with the facts about it that entrants may not see."""

    id: str
    session: str
    data: Dataset
    simulated: bool = False


def by_game(datasets: Sequence[Dataset]) -> dict[GameKey, list[int]]:
    """For each game, the positions of its data sets."""
    positions: dict[GameKey, list[int]] = {}
    for position, dataset in enumerate(datasets):
        positions.setdefault(dataset.game.key, []).append(position)
    return positions


def joined(datasets: Sequence[Dataset]) -> Dataset:
    """Several data sets of one game, as a single data set with all their pairs."""
    rounds = np.concatenate([dataset.rounds for dataset in datasets])
    actions = np.concatenate([dataset.actions for dataset in datasets])
    return Dataset(datasets[0].game, rounds, actions)
