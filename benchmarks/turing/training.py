"""Fitting the entrants of one fold on its training sessions.

A flexible emulator all but copies the sessions that it is fitted on. A detector that was calibrated against such
copies would learn that nothing can be told apart, and flatter the emulator. So the built-in detectors rehearse the
tournament: some training sessions are held out from the detector and from the emulators too.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.corpus import Fold, deal, plays_of, shapes_of
from gamut.benchmarks.turing.datasets import Dataset, Unit
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.tasks import Referee
from gamut.benchmarks.turing.worker_calls import Lesson, Plays
from gamut.core.seeds import hashed_seed
from gamut.execution.workers import Worker

_REHEARSALS = 4
_TRAINING_PAIRS = 400
_MOST_REPLICATES = 20


def _halved(units: Sequence[Unit]) -> list[Unit]:
    """With a single session to learn from, its pairs have to stand in for sessions."""
    return [
        unit._replace(session=str(half), data=Dataset.of(unit.data.game, pairs))
        for unit in units
        for half in (0, 1)
        if (pairs := unit.data.pairs[half::2])
    ]


class Course(NamedTuple):
    """A fold's training data. The first of `splits` fits on all of it; the others are the rehearsals."""

    fold: int
    units: Sequence[Unit]
    splits: Sequence[Fold]
    replayed: Sequence[int]
    """The units that each emulator plays for the detectors to learn from: more often where a game has few pairs."""

    @classmethod
    def of(cls, fold: int, units: Sequence[Unit], emulators: int) -> "Course":
        units = units if len({unit.session for unit in units}) > 1 else _halved(units)
        pairs: dict[str, int] = {}
        for unit in units:
            pairs[unit.data.game.name] = pairs.get(unit.data.game.name, 0) + len(unit.data.rounds)
        wanted = _TRAINING_PAIRS * max(3 / emulators, 1)
        counts = [min(math.ceil(wanted / pairs[unit.data.game.name]), _MOST_REPLICATES) for unit in units]
        whole, rehearsals = Fold(list(range(len(units))), []), [each for each in deal(units, _REHEARSALS) if each.train]
        return cls(fold, units, [whole, *(rehearsals or [whole])], np.repeat(whole.train, counts).tolist())

    def fit_emulator(self, referee: Referee, entry: Entry, worker: Worker) -> tuple[int, Entry, bytes, list[Plays]]:
        """The emulator as fitted on everything, and its play in each split."""
        seed, states, plays = hashed_seed(referee.seed, "fit", entry.title, self.fold), [], []
        for number, split in enumerate(self.splits):
            lesson = Lesson(shapes_of(self.units, split.train), plays_of(self.units, split.train))
            states.append(referee.call(worker, entry, "in fit", worker_calls.fit, entry, seed, [lesson]))
            plays += referee.play(
                worker, entry, states[-1], shapes_of(self.units, self.replayed), [["train", self.fold, number]]
            )
        return self.fold, entry, states[0], plays

    def fit_detector(
        self, referee: Referee, entry: Entry, machines: Sequence[Sequence[Plays]], worker: Worker
    ) -> tuple[int, Entry, bytes, list[Plays]]:
        """`machines` is what `fit_emulator` gave for each emulator."""
        people = self.splits[0].train
        positions = [*people, *list(self.replayed) * len(machines)]
        sessions = np.unique([unit.session for unit in self.units], return_inverse=True)[1][positions].tolist()
        sources = np.repeat(range(len(machines) + 1), [len(people), *[len(self.replayed)] * len(machines)]).tolist()
        lessons = [
            Lesson(
                shapes_of(self.units, positions),
                np.concatenate([plays_of(self.units, people), *plays]),
                {"source": sources, "session": sessions},
                [position in split.test for position in positions],
            )
            for split, plays in zip(self.splits, zip(*machines, strict=True), strict=True)
        ]
        seed, given = (
            hashed_seed(referee.seed, "fit", entry.title, self.fold),
            lessons[1:] if entry.entrant.built_in else lessons[:1],
        )
        return self.fold, entry, referee.call(worker, entry, "in fit", worker_calls.fit, entry, seed, given), []
