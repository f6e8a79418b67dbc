"""The tasks of an iteration: the emulators imitate the scored data sets, and the detectors rate every source."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.corpus import Plays
from gamut.benchmarks.turing.datasets import Shape
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.facts import EMULATED, REFERENCE
from gamut.benchmarks.turing.ratings import Ratings
from gamut.benchmarks.turing.referee import Referee
from gamut.core.arrays import Floats
from gamut.core.seeds import hashed_seed
from gamut.execution.workers import Worker


class FittedFold(NamedTuple):
    """One fold's scored data sets, and the states of the entrants as they were fitted without them."""

    number: int
    shapes: Sequence[Shape]
    reference: Plays
    emulators: Mapping[Entry, bytes]
    detectors: Mapping[Entry, bytes]


class EmulatedPlay(NamedTuple):
    fold: int
    plays: list[list[Plays]]
    """As [emulator][iteration]."""


def emulate(referee: Referee, fold: FittedFold, iterations: Sequence[int], worker: Worker) -> EmulatedPlay:
    occasions = [[iteration, fold.number] for iteration in iterations]
    plays = [referee.play(worker, entry, state, fold.shapes, occasions) for entry, state in fold.emulators.items()]
    return EmulatedPlay(fold.number, plays)


def run_iterations(referee: Referee, folds: Sequence[FittedFold], iterations: Sequence[int], worker: Worker) -> Ratings:
    """The data sets are in the order of their folds."""
    by_fold = [_rate_fold(referee, fold, iterations, worker) for fold in folds]
    return Ratings(iterations, np.concatenate(by_fold, axis=-1))


def _rate_fold(referee: Referee, fold: FittedFold, iterations: Sequence[int], worker: Worker) -> Floats:
    """As [detector, iteration, source, data set]."""
    by_emulator = emulate(referee, fold, iterations, worker).plays
    by_iteration = dict(zip(iterations, zip(*by_emulator, strict=True), strict=True))
    ratings = _built_in_ratings(referee, fold, by_iteration, worker)
    for detector in fold.detectors:
        if not detector.is_built_in:
            ratings[detector] = _own_ratings(referee, fold, detector, by_iteration, worker)
    return np.array([ratings[detector] for detector in fold.detectors])


def _built_in_ratings(
    referee: Referee, fold: FittedFold, emulated: Mapping[int, Sequence[Plays]], worker: Worker
) -> dict[Entry, Floats]:
    """Each as [iteration, source, data set]. They rate all iterations in one call, and the reference only once."""
    detectors = [detector for detector in fold.detectors if detector.is_built_in]
    if not detectors:
        return {}
    states = [fold.detectors[detector] for detector in detectors]
    plays = [fold.reference, *(play for iteration in emulated.values() for play in iteration)]
    rated = referee.call(worker, detectors[0], "rate", worker_calls.rate_together, states, fold.shapes, plays)

    iterations, emulators, datasets = len(emulated), len(fold.emulators), len(fold.shapes)
    ratings = {}
    for detector, by_play in zip(detectors, rated, strict=True):
        ratings[detector] = np.empty((iterations, 1 + emulators, datasets))
        ratings[detector][:, REFERENCE] = by_play[REFERENCE]
        ratings[detector][:, EMULATED] = by_play[EMULATED].reshape(iterations, emulators, datasets)
    return ratings


def _own_ratings(
    referee: Referee, fold: FittedFold, detector: Entry, emulated: Mapping[int, Sequence[Plays]], worker: Worker
) -> Floats:
    """A user's detector, as [iteration, source, data set]. It sees one iteration at a time."""
    state = fold.detectors[detector]
    ratings = []
    for iteration, plays in emulated.items():
        seed = hashed_seed(referee.seed, "rate", detector.label, iteration, fold.number)
        arguments = detector, state, fold.shapes, [fold.reference, *plays], seed
        ratings.append(referee.call(worker, detector, "rate", worker_calls.rate_shuffled, *arguments))
    return np.array(ratings)
