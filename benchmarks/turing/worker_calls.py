"""In a worker: one entrant fits, plays or rates, and its answer is checked.

A user's code runs in a copy of the process that ends with the step. So nothing that it sees, in its object or in its
module, can reach another iteration or another fold. Between steps an entrant is its *state*, which is its pickle.
"""

import functools
import pickle
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from gamut.benchmarks.turing.answers import checked_actions, checked_pairs, checked_ratings
from gamut.benchmarks.turing.corpus import Plays, datasets_of
from gamut.benchmarks.turing.datasets import Dataset, Shape, StageGame
from gamut.benchmarks.turing.detectors import DETECTORS
from gamut.benchmarks.turing.emulators import EMULATORS
from gamut.benchmarks.turing.emulators._learners import LearnerEmulator
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.programs import Program
from gamut.core.arrays import Floats
from gamut.core.extras import optional
from gamut.execution.isolation import isolated
from gamut.execution.user_code import UserCode, load
from gamut.learners.matches import warm_up

Result = TypeVar("Result")

# One seed gives the shuffle and the detector a random stream each, so that the detector cannot work out the order.
_SHUFFLE_STREAM = 1
_DETECTOR_STREAM = 2


class LabelledPlay(NamedTuple):
    """What a detector is fitted on. All but `plays` have one item for each data set."""

    shapes: Sequence[Shape]
    plays: Plays
    sources: Sequence[int]
    sessions: Sequence[int]
    is_held_out: Sequence[bool]

    @property
    def datasets(self) -> list[Dataset]:
        return datasets_of(self.shapes, self.plays)


def prepare(entry: Entry) -> None:
    """Imports and our compiling are not the entrant's to pay for."""
    if entry.entrant.code:
        optional("cloudpickle", "The tournament")
        load(entry.entrant.code)
        if entry.is_learner:
            warm_up()


def fit_emulator(entry: Entry, seed: int, shapes: Sequence[Shape], plays: Plays) -> bytes:
    def step() -> bytes:
        emulator = _new(entry)
        if isinstance(emulator, Program):
            emulator.fit(seed, datasets_of(shapes, plays))
        elif hasattr(emulator, "fit"):
            emulator.fit(datasets_of(shapes, plays))
        return _state_of(emulator)

    return _isolated_if_own(entry, seed, step)


def unfitted_emulator(entry: Entry, seed: int) -> bytes:
    return _isolated_if_own(entry, seed, lambda: _state_of(_new(entry)))


def fit_detector(entry: Entry, seed: int, labelled: LabelledPlay) -> bytes:
    """A user's detector."""

    def step() -> bytes:
        detector = _new(entry)
        if isinstance(detector, Program):
            detector.fit(seed, labelled.datasets, source=labelled.sources, session=labelled.sessions)
        elif hasattr(detector, "fit"):
            detector.fit(labelled.datasets, labelled.sources, labelled.sessions)
        return _state_of(detector)

    return _isolated_if_own(entry, seed, step)


def cross_validate(entry: Entry, inner_folds: Sequence[LabelledPlay]) -> bytes:
    """Fit a built-in detector."""
    detector = DETECTORS[str(entry.entrant.built_in)].make(**dict(entry.entrant.options))
    detector.cross_validate([(fold.datasets, fold.sources, fold.is_held_out) for fold in inner_folds])
    return _state_of(detector)


def play(entry: Entry, state: bytes, shapes: Sequence[Shape], seeds: Sequence[int]) -> list[Plays]:
    """For each seed, data sets of these shapes."""
    emulator = _restored(state, entry.entrant.code)

    def step(seed: int) -> Plays:
        rng = np.random.default_rng(seed)
        if entry.is_built_in:
            answers = [emulator.play(game, rounds.copy(), rng) for game, rounds in shapes]
            return np.concatenate(answers, dtype=np.int8, casting="unsafe")
        if isinstance(emulator, Program):
            answers = emulator.play(seed, shapes)
        else:
            answers = [emulator.play(_copy_of(game), rounds.copy(), rng) for game, rounds in shapes]
        check = checked_actions if entry.is_learner else checked_pairs
        return np.concatenate([check(answer, shape) for answer, shape in zip(answers, shapes, strict=True)])

    return [_isolated_if_own(entry, seed, functools.partial(step, seed)) for seed in seeds]


def rate_shuffled(entry: Entry, state: bytes, shapes: Sequence[Shape], plays: Sequence[Plays], seed: int) -> Floats:
    """A user's detector on one iteration. `plays` has one item a source, and the result is [source, data set]."""
    detector = _restored(state, entry.entrant.code)
    datasets = _all_datasets(shapes, plays)
    order = np.random.default_rng([seed, _SHUFFLE_STREAM]).permutation(len(datasets))
    # Made anew in the shuffled order, so that not even their addresses tell the sources apart.
    shuffled = [Dataset(datasets[i].game, datasets[i].rounds.copy(), datasets[i].actions) for i in order]
    detector_seed = int(np.random.default_rng([seed, _DETECTOR_STREAM]).integers(2**48))

    def step() -> Floats:
        answer = detector.rate(detector_seed, shuffled) if isinstance(detector, Program) else detector.rate(shuffled)
        return checked_ratings(answer, len(datasets))

    ratings = _isolated_if_own(entry, detector_seed, step)
    return ratings[np.argsort(order)].reshape(len(plays), len(shapes))


def rate_together(states: Sequence[bytes], shapes: Sequence[Shape], plays: Sequence[Plays]) -> Floats:
    """Built-in detectors, which share the features, on many plays at once. The result is [detector, play, data set]."""
    datasets = _all_datasets(shapes, plays)
    ratings = [checked_ratings(_restored(state).rate(datasets), len(datasets)) for state in states]
    return np.reshape(ratings, (len(states), len(plays), len(shapes)))


def _new(entry: Entry) -> object:
    """Any entrant but a built-in detector."""
    entrant = entry.entrant
    if entry.is_learner:
        return LearnerEmulator(entrant)
    if entrant.built_in:
        return EMULATORS[entrant.built_in].make(**dict(entrant.options))
    if entrant.code:
        return load(entrant.code)()
    return Program(entrant.program or ())


def _isolated_if_own(entry: Entry, seed: int, step: Callable[[], Result]) -> Result:
    return isolated(step, seed) if entry.entrant.code else step()


def _state_of(entrant: object) -> bytes:
    return bytes(optional("cloudpickle", "The tournament").dumps(entrant))


@functools.lru_cache(128)
def _restored(state: bytes, code: UserCode | None = None) -> Any:
    """`code` is part of the cache's key, since two files may have classes of one name whose objects pickle alike."""
    return pickle.loads(state)


def _all_datasets(shapes: Sequence[Shape], plays: Sequence[Plays]) -> list[Dataset]:
    return [dataset for source in plays for dataset in datasets_of(shapes, source)]


def _copy_of(game: StageGame) -> StageGame:
    return StageGame(game.name, game.payoffs, game.labels)
