"""In a worker: one entrant fits, plays, rates or describes itself, and its answer is checked.

A user's code runs in a copy of the process that ends with the step. So nothing that it sees, in its object or in its
module, can reach another step. Between steps an entrant is its *state*, which is its pickle.
"""

import functools
import itertools
import pickle
import zlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.turing.answers import (
    checked_actions,
    checked_estimates,
    checked_groups,
    checked_log_likelihoods,
    checked_ratings,
)
from gamut.benchmarks.turing.corpus import Plays, datasets_of, flattened
from gamut.benchmarks.turing.datasets import Dataset, Shape
from gamut.benchmarks.turing.detectors import DETECTORS
from gamut.benchmarks.turing.emulators._learners import LearnerEmulator
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.programs import Program
from gamut.benchmarks.turing.protocols import TrainingFold
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.core.arrays import Floats
from gamut.core.errors import require
from gamut.core.extras import optional
from gamut.execution.isolation import isolated
from gamut.execution.user_code import UserCode, load
from gamut.learners.matches import warm_up

Result = TypeVar("Result")


class LabelledPlay(NamedTuple):
    """One inner fold of what a detector is fitted on. All but `plays` have one item for each data set."""

    shapes: Sequence[Shape]
    plays: Plays
    sources: list[int]
    sessions: list[int]
    is_held_out: list[bool]

    def unpacked(self) -> TrainingFold:
        return TrainingFold(datasets_of(self.shapes, self.plays), self.sources, self.sessions, self.is_held_out)


class Description(NamedTuple):
    """What a fitted emulator says of itself."""

    estimates: dict[str, dict[str, Estimate]]
    free_parameters: dict[str, int | None]
    """Both by the name of a game. The number is None if the emulator is fitted, but does not say what."""
    log_likelihoods: Sequence[float] | None
    """For each data set, if it has a likelihood."""


def prepare(entry: Entry) -> None:
    """Imports and our compiling are not the entrant's to pay for."""
    if entry.entrant.code:
        optional("cloudpickle", "The tournament")
        load(entry.entrant.code)
        if entry.is_learner:
            warm_up()


def can_play(entry: Entry, games: Sequence[StageGame]) -> list[bool] | None:
    """For each game. It is None if the entrant does not say."""

    def step() -> list[bool] | None:
        if entry.entrant.code and not entry.is_learner:
            factory = load(entry.entrant.code)
            # Making an entrant may be slow. One that was given options is a partial.
            if not _has_method(getattr(factory, "func", factory), "can_play"):
                return None
        entrant = _new(entry)
        if not _has_method(entrant, "can_play"):
            return None
        answers = [entrant.can_play(game) for game in games]
        require(all(answer is not None for answer in answers), "it must return True or False")
        return [bool(answer) for answer in answers]

    return _isolated_if_own(entry, 0, step)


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


def fit_detector(entry: Entry, seed: int, inner_folds: Sequence[LabelledPlay]) -> bytes:
    def step() -> bytes:
        detector = _new(entry)
        folds = [fold.unpacked() for fold in inner_folds]
        if not entry.is_built_in:
            folds = [fold._replace(datasets=_without_order(fold.datasets)) for fold in folds]
        if isinstance(detector, Program):
            datasets, sources, sessions = _out_of_sample(folds)
            detector.fit(seed, datasets, source=sources, session=sessions)
        elif _has_method(detector, "fit_folds"):
            detector.fit_folds(folds)
        elif hasattr(detector, "fit"):
            detector.fit(*_out_of_sample(folds))
        return _state_of(detector)

    return _isolated_if_own(entry, seed, step)


def _without_order(datasets: Sequence[Dataset]) -> list[Dataset]:
    """The order of groups in a file can show its source. So they are sorted by a hash of their play."""
    return [Dataset.of(own.game, sorted(own.groups, key=lambda group: zlib.crc32(group.data))) for own in datasets]


def _out_of_sample(folds: Sequence[TrainingFold]) -> tuple[list[Dataset], list[int], list[int]]:
    """The people's data sets, and then each emulator's imitations of the sessions that were held out from it."""
    held_out: list[tuple[Dataset, int, int]] = []
    for fold in folds:
        members = zip(fold.datasets, fold.sources, fold.sessions, strict=True)
        held_out += itertools.compress(members, fold.is_held_out)
    if not held_out:  # The training data is a single group.
        return folds[0].datasets, folds[0].sources, folds[0].sessions

    def source_and_session(member: tuple[Dataset, int, int]) -> tuple[int, int]:
        _, source, session = member
        return source, session

    datasets, sources, sessions = map(list, zip(*sorted(held_out, key=source_and_session), strict=True))
    return datasets, sources, sessions


def play(entry: Entry, state: bytes, shapes: Sequence[Shape], seed: int) -> Plays:
    """Data sets of these shapes."""
    emulator = _restored(state, entry.entrant.code)

    def step() -> Plays:
        rng = np.random.default_rng(seed)
        if isinstance(emulator, Program):
            answers = emulator.play(seed, shapes)
        else:
            answers = [emulator.play(_copy_of(game), rounds.copy(), rng) for game, rounds in shapes]
        check = checked_actions if entry.is_built_in or entry.is_learner else checked_groups
        return flattened([check(answer, shape) for answer, shape in zip(answers, shapes, strict=True)])

    return _isolated_if_own(entry, seed, step)


def play_built_in(states: Sequence[bytes], jobs: Sequence[tuple[Sequence[Shape], Sequence[int], int]]) -> list[Plays]:
    """A job has the shapes, the position of the state that plays each, and a seed."""
    plays = []
    for shapes, positions, seed in jobs:
        rng = np.random.default_rng(seed)
        emulators = [_restored(states[position]) for position in positions]
        answers = [emulator.play(*shape, rng) for emulator, shape in zip(emulators, shapes, strict=True)]
        plays.append(flattened(answers))
    return plays


def rate(entry: Entry, state: bytes, shapes: Sequence[Shape], plays: Plays, seed: int) -> Floats:
    """A user's detector on one batch."""
    detector = _restored(state, entry.entrant.code)

    def step() -> Floats:
        datasets = _without_order(datasets_of(shapes, plays))
        answer = detector.rate(seed, datasets) if isinstance(detector, Program) else detector.rate(datasets)
        return checked_ratings(answer, len(datasets))

    return _isolated_if_own(entry, seed, step)


def rate_together(states: Sequence[bytes], shapes: Sequence[Shape], plays: Sequence[Plays]) -> Floats:
    """Built-in detectors, which share the features, on many plays at once. The result is [detector, play, data set]."""
    datasets = [dataset for source in plays for dataset in datasets_of(shapes, source)]
    ratings = [checked_ratings(_restored(state).rate(datasets), len(datasets)) for state in states]
    return np.reshape(ratings, (len(states), len(plays), len(shapes)))


def describes_itself(entry: Entry, state: bytes) -> bool:
    emulator = _restored(state, entry.entrant.code)
    if isinstance(emulator, Program):
        return emulator.has_estimates
    return _has_method(emulator, "estimates") or _has_method(emulator, "log_likelihood")


def describe(
    entry: Entry, state: bytes, games: Sequence[StageGame], shapes: Sequence[Shape], plays: Plays
) -> Description:
    """The emulator's estimates for these games, and its log-likelihood of these data sets."""
    emulator = _restored(state, entry.entrant.code)

    def step() -> Description:
        datasets = datasets_of(shapes, plays)
        has_estimates = _has_method(emulator, "estimates")
        estimates = {game.name: checked_estimates(emulator.estimates(game)) if has_estimates else {} for game in games}
        without_estimates = None if hasattr(emulator, "fit") else 0
        counts = {name: len(of_game) or without_estimates for name, of_game in estimates.items()}
        if _has_method(emulator, "free_parameters"):
            counts = {game.name: int(emulator.free_parameters(game)) for game in games}
        log_likelihoods = None
        if isinstance(emulator, Program):
            log_likelihoods = emulator.log_likelihoods(datasets) if datasets else []
        elif _has_method(emulator, "log_likelihood"):
            log_likelihoods = [emulator.log_likelihood(dataset) for dataset in datasets]
        if log_likelihoods is not None:
            log_likelihoods = checked_log_likelihoods(log_likelihoods)
        return Description(estimates, counts, log_likelihoods)

    return _isolated_if_own(entry, 0, step)


def _has_method(entrant: object, name: str) -> bool:
    return callable(getattr(entrant, name, None))


def _new(entry: Entry) -> Any:
    entrant = entry.entrant
    if entry.is_learner:
        return LearnerEmulator(entrant)
    if entrant.built_in and entry.side == "emulator":
        return entry.new_built_in_emulator()
    if entrant.built_in:
        return DETECTORS[entrant.built_in].make(**dict(entrant.options))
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


def _copy_of(game: StageGame) -> StageGame:
    return StageGame(game.name, game, game.labels)
