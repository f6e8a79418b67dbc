"""The tasks of an iteration: the emulators imitate the scored data sets, and the detectors rate every source."""

import collections
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.corpus import Plays, flattened, plays_of, shapes_of, split_by_dataset
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.facts import EMULATED, REFERENCE
from gamut.benchmarks.turing.imitation import ImitationJob, Imitator
from gamut.benchmarks.turing.ratings import Ratings
from gamut.benchmarks.turing.referee import Referee
from gamut.benchmarks.turing.splits import OuterFold
from gamut.core.arrays import Floats
from gamut.core.seeds import hashed_seed
from gamut.execution.workers import Worker

PlayByOccasion = dict[tuple[str, str], Plays]
"""By the emulator's label and the occasion."""


class Block(NamedTuple):
    """Some iterations, and all that is needed to play them."""

    iterations: Sequence[int]
    folds: Sequence[OuterFold]
    imitators: Sequence[Imitator]
    kept: PlayByOccasion
    """An emulator whose play is all here need not have been fitted."""


class RatedBlock(NamedTuple):
    ratings: Ratings
    new_play: PlayByOccasion
    """That of users' emulators."""


def scored_occasion(fold: OuterFold, iteration: int) -> str:
    return f"iteration {iteration} in fold {fold.number}"


def emulate(referee: Referee, block: Block, worker: Worker) -> PlayByOccasion:
    """Every emulator's play in each of the block's iterations and folds."""
    jobs = [
        ImitationJob(scored_occasion(fold, iteration), fold.scored, fold.selections_in(iteration))
        for fold in block.folds
        for iteration in block.iterations
    ]
    played = dict(block.kept)
    for imitator in block.imitators:
        label = imitator.entry.label
        if missing := [job for job in jobs if (label, job.occasion) not in played]:
            for job, plays in zip(missing, imitator.imitate(referee, missing, worker), strict=True):
                played[label, job.occasion] = plays
    return played


def run_block(
    referee: Referee, block: Block, detectors: Sequence[Entry], states: Sequence[Sequence[bytes]], worker: Worker
) -> RatedBlock:
    """`states` is indexed [fold][detector]. The rated data sets are in the order of their folds."""
    played = emulate(referee, block, worker)
    by_fold = []
    for fold, fold_states in zip(block.folds, states, strict=True):
        emulated = {
            iteration: [played[imitator.entry.label, scored_occasion(fold, iteration)] for imitator in block.imitators]
            for iteration in block.iterations
        }
        fitted = dict(zip(detectors, fold_states, strict=True))
        ratings = _built_in_ratings(referee, fold, fitted, emulated, worker)
        for detector, state in fitted.items():
            if not detector.is_built_in:
                ratings[detector] = _own_ratings(referee, fold, detector, state, emulated, worker)
        by_fold.append([ratings[detector] for detector in detectors])

    own = {imitator.entry.label for imitator in block.imitators if imitator.entry.is_own}
    new_play = {(label, occasion): plays for (label, occasion), plays in played.items() if label in own}
    for key in block.kept:
        del new_play[key]
    return RatedBlock(Ratings(block.iterations, np.concatenate(by_fold, axis=-1)), new_play)


def _built_in_ratings(
    referee: Referee,
    fold: OuterFold,
    fitted: Mapping[Entry, bytes],
    emulated: Mapping[int, Sequence[Plays]],
    worker: Worker,
) -> dict[Entry, Floats]:
    """Each as [iteration, source, data set]. They rate each data set by itself, so one call serves for all."""
    detectors = [detector for detector in fitted if detector.is_built_in]
    if not detectors:
        return {}
    states = [fitted[detector] for detector in detectors]
    plays = [plays_of(fold.scored), *(play for iteration in emulated.values() for play in iteration)]
    shapes = shapes_of(fold.scored)
    rated = referee.call(worker, detectors[0], "rate", worker_calls.rate_together, states, shapes, plays)

    ratings = {}
    for detector, by_play in zip(detectors, rated, strict=True):
        of_emulators = by_play[EMULATED].reshape(len(emulated), -1, len(shapes))
        of_reference = np.tile(by_play[REFERENCE], (len(emulated), 1, 1))
        ratings[detector] = np.concatenate([of_reference, of_emulators], axis=1)
    return ratings


def batches(sessions: Sequence[str], sources: int, rng: np.random.Generator) -> Iterator[list[tuple[int, int]]]:
    """Deal every (source, data set) into batches, so that a batch tells nothing of any member's source.

    A batch has at most one data set of a session, and the sources of its members are drawn independently.
    """
    seen: collections.Counter[str] = collections.Counter()
    layers = collections.defaultdict(list)
    for dataset in rng.permutation(len(sessions)).tolist():
        layers[seen[sessions[dataset]]].append(dataset)
        seen[sessions[dataset]] += 1
    for datasets in layers.values():
        source_orders = np.array([rng.permutation(sources) for _ in datasets])
        for drawn in source_orders.T.tolist():
            yield list(zip(drawn, datasets, strict=True))


def _own_ratings(
    referee: Referee,
    fold: OuterFold,
    detector: Entry,
    state: bytes,
    emulated: Mapping[int, Sequence[Plays]],
    worker: Worker,
) -> Floats:
    """A user's detector, as [iteration, source, data set]. Its process is given one batch, and none of the sources."""
    shapes, sessions = shapes_of(fold.scored), [unit.session for unit in fold.scored]
    by_iteration = []
    for iteration, plays in emulated.items():
        by_source = [split_by_dataset(shapes, source) for source in [plays_of(fold.scored), *plays]]
        seed = hashed_seed(referee.seed, "rate", detector.label, iteration, fold.number)
        ratings = np.empty((len(by_source), len(shapes)))
        for number, batch in enumerate(batches(sessions, len(by_source), np.random.default_rng(seed))):
            batch_shapes = [shapes[dataset] for _, dataset in batch]
            batch_plays = flattened([by_source[source][dataset] for source, dataset in batch])
            arguments = detector, state, batch_shapes, batch_plays, hashed_seed(seed, number)
            rated = referee.call(worker, detector, "rate", worker_calls.rate, *arguments)
            for member, rating in zip(batch, rated, strict=True):
                ratings[member] = rating
        by_iteration.append(ratings)
    return np.array(by_iteration)
