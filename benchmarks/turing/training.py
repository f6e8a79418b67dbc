"""Fitting the entrants of one fold on its training sessions.

A flexible emulator all but copies the sessions that it is fitted on. A detector that was calibrated against such
copies would learn that nothing can be told apart, and flatter the emulator. So the built-in detectors are calibrated
by an inner cross-validation, in which some training sessions are held out from the detector and the emulators alike.
"""

import collections
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.corpus import Fold, Plays, folds_by_session, plays_of, shapes_of
from gamut.benchmarks.turing.datasets import Dataset, Unit
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.facts import REFERENCE
from gamut.benchmarks.turing.referee import Referee
from gamut.benchmarks.turing.worker_calls import LabelledPlay
from gamut.core.seeds import hashed_seed
from gamut.execution.workers import Worker

_INNER_FOLDS = 4
_PAIRS_AN_EMULATOR = 400
_FEWEST_PAIRS_IN_ALL = 1200
"""Of each game, for the detectors to learn from."""
_MOST_REPLAYS = 20


class Imitations(NamedTuple):
    """An emulator's play of the training data, for the detectors to learn from."""

    fitted_on_all: Plays
    by_inner_fold: Sequence[Plays]
    """As fitted without each inner fold's held-out sessions."""


class Fit(NamedTuple):
    fold: int
    entry: Entry
    state: bytes
    imitations: Imitations | None = None
    """Only an emulator has them."""


class TrainingSet:
    """One fold's training data. Its `fit_` methods are tasks."""

    def __init__(self, fold: int, units: Sequence[Unit], emulators: int) -> None:
        has_several_sessions = len({unit.session for unit in units}) > 1
        self._fold = fold
        self._units = units if has_several_sessions else _halved(units)
        self._nothing_held_out = Fold(train=list(range(len(self._units))), test=[])
        inner_folds = [inner for inner in folds_by_session(self._units, _INNER_FOLDS) if inner.train]
        self._inner_folds = inner_folds or [self._nothing_held_out]
        self._replayed = _positions_to_replay(self._units, emulators)

    def _select(self, positions: Sequence[int]) -> list[Unit]:
        return [self._units[position] for position in positions]

    def _seed(self, referee: Referee, entry: Entry) -> int:
        return hashed_seed(referee.seed, "fit", entry.title, self._fold)

    def fit_emulator(self, referee: Referee, emulator: Entry, worker: Worker) -> Fit:
        seed = self._seed(referee, emulator)
        replayed_shapes = shapes_of(self._select(self._replayed))

        def fit_and_play(split: Fold, number: int) -> tuple[bytes, Plays]:
            units = self._select(split.train)
            arguments = emulator, seed, shapes_of(units), plays_of(units)
            state = referee.call(worker, emulator, "fit", worker_calls.fit_emulator, *arguments)
            (plays,) = referee.play(worker, emulator, state, replayed_shapes, [["train", self._fold, number]])
            return state, plays

        state, fitted_on_all = fit_and_play(self._nothing_held_out, number=0)
        by_inner_fold = []
        for number, inner_fold in enumerate(self._inner_folds, start=1):
            _, plays = fit_and_play(inner_fold, number)
            by_inner_fold.append(plays)
        return Fit(self._fold, emulator, state, Imitations(fitted_on_all, by_inner_fold))

    def fit_detector(self, referee: Referee, detector: Entry, imitations: Sequence[Imitations], worker: Worker) -> Fit:
        """`imitations` has one item for each emulator."""
        if detector.is_built_in:
            inner_folds = [
                self._labelled([imitation.by_inner_fold[index] for imitation in imitations], held_out=inner_fold.test)
                for index, inner_fold in enumerate(self._inner_folds)
            ]
            state = referee.call(worker, detector, "fit", worker_calls.cross_validate, detector, inner_folds)
        else:
            labelled = self._labelled([imitation.fitted_on_all for imitation in imitations], held_out=[])
            seed = self._seed(referee, detector)
            state = referee.call(worker, detector, "fit", worker_calls.fit_detector, detector, seed, labelled)
        return Fit(self._fold, detector, state)

    def _labelled(self, emulated: Sequence[Plays], held_out: Sequence[int]) -> LabelledPlay:
        """The reference's data sets, and then each emulator's."""
        positions = list(range(len(self._units)))
        sources = [REFERENCE] * len(self._units)
        for source in range(1, len(emulated) + 1):
            positions += self._replayed
            sources += [source] * len(self._replayed)
        _, session_numbers = np.unique([unit.session for unit in self._units], return_inverse=True)
        return LabelledPlay(
            shapes=shapes_of(self._select(positions)),
            plays=np.concatenate([plays_of(self._units), *emulated]),
            sources=sources,
            sessions=session_numbers[positions].tolist(),
            is_held_out=np.isin(positions, held_out).tolist(),
        )


def _halved(units: Sequence[Unit]) -> list[Unit]:
    """With a single session to learn from, its even and its odd pairs have to stand in for sessions."""
    halves = []
    for unit in units:
        for half in (0, 1):
            if pairs := unit.data.pairs[half::2]:
                halves.append(unit._replace(session=str(half), data=Dataset.of(unit.data.game, pairs)))
    return halves


def _positions_to_replay(units: Sequence[Unit], emulators: int) -> list[int]:
    """The units that each emulator imitates. A unit comes more often where its game has few pairs."""
    pairs_of_game: collections.Counter[str] = collections.Counter()
    for unit in units:
        pairs_of_game[unit.data.game.name] += len(unit.data.rounds)
    wanted_pairs = max(_FEWEST_PAIRS_IN_ALL / emulators, _PAIRS_AN_EMULATOR)
    positions = []
    for position, unit in enumerate(units):
        replays = min(math.ceil(wanted_pairs / pairs_of_game[unit.data.game.name]), _MOST_REPLAYS)
        positions += [position] * replays
    return positions
