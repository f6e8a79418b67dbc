"""In a worker: one entrant fits, plays or rates, and its answer is checked.

A user's code runs in a copy of the process that ends with the step. So nothing that it sees, in its object or in its
module, can reach another iteration or another fold.
"""

import functools
import pickle
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, Shape, StageGame
from gamut.benchmarks.turing.detectors import DETECTORS
from gamut.benchmarks.turing.emulators import EMULATORS
from gamut.benchmarks.turing.emulators._learners import LearnerEmulator
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.programs import Program
from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, require
from gamut.core.extras import optional
from gamut.execution.isolation import isolated
from gamut.execution.user_code import UserCode, load

Result = TypeVar("Result")
Plays = Any
"""The actions of several data sets, end to end, as small integers."""

CLIP = 1e-6


def prepare(entry: Entry) -> None:
    """Imports are not the entrant's to pay for."""
    if entry.entrant.code:
        load(entry.entrant.code)


def _guarded(entry: Entry, seed: int, step: Callable[[], Result]) -> Result:
    if entry.entrant.code is None:
        return step()
    return isolated(step, seed)


def _made(entry: Entry) -> Any:
    entrant = entry.entrant
    if entry.is_learner:
        return LearnerEmulator(entrant)
    if entrant.built_in:
        return (EMULATORS if entry.kind == "emulator" else DETECTORS)[entrant.built_in].make(**dict(entrant.options))
    return load(entrant.code)() if entrant.code else Program(entrant.program or ())


@functools.lru_cache(128)
def _restored(state: bytes, code: UserCode | None = None) -> Any:
    """Two files may have classes of one name, whose objects pickle alike."""
    return pickle.loads(state)


def datasets_of(shapes: Sequence[Shape], plays: Plays) -> list[Dataset]:
    ends = np.cumsum([shape.rounds.sum() for shape in shapes]).tolist()
    return [Dataset(*shape, plays[start:end]) for shape, start, end in zip(shapes, [0, *ends], ends, strict=False)]


class Lesson(NamedTuple):
    """Data sets to fit on. A detector's have `labels`, and those that are `held` out are for calibrating."""

    shapes: Sequence[Shape]
    plays: Plays
    labels: Mapping[str, Sequence[int]] = {}
    held: Sequence[bool] = ()


def fit(entry: Entry, seed: int, lessons: Sequence[Lesson]) -> bytes:
    """The fitted entrant. A built-in detector gets a lesson for each rehearsal, any other entrant one at most."""

    def step() -> bytes:
        made = _made(entry)
        given = [(datasets_of(each.shapes, each.plays), each.labels, each.held) for each in lessons]
        if entry.entrant.built_in and entry.kind == "detector":
            made.cross_validate([(datasets, labels["source"], held) for datasets, labels, held in given])
        elif given and isinstance(made, Program):
            made.fit(seed, given[0][0], **given[0][1])
        elif given and hasattr(made, "fit"):
            made.fit(given[0][0], *given[0][1].values())
        return bytes(optional("cloudpickle", "The tournament").dumps(made))

    return _guarded(entry, seed, step)


def _checked_play(answer: Any, shape: Shape, end_to_end: bool) -> Plays:
    wanted = f"for each of {len(shape.rounds)} pairs, one [row action, column action] a round"
    try:
        fits = end_to_end or [np.shape(pair) for pair in answer] == [(length, 2) for length in shape.rounds]
        actions = answer if end_to_end else np.concatenate(answer)
    except (TypeError, ValueError):
        fits = False
    require(fits, f"its play has the wrong shape. It must give, {wanted}")
    legal = (
        actions.dtype.kind in "biuf" and ((actions >= 0) & (actions < shape.game.actions) & (actions % 1 == 0)).all()
    )
    require(legal, f"it played an action that {shape.game.name} does not have. Actions count from 0")
    return actions.astype(np.int8)


def _own_copy(game: StageGame) -> StageGame:
    return StageGame(game.name, game.payoffs, game.labels)


def play(entry: Entry, state: bytes, shapes: Sequence[Shape], seeds: Sequence[int]) -> list[Plays]:
    """For each seed, data sets of these shapes."""
    emulator, ours = _restored(state, entry.entrant.code), bool(entry.entrant.built_in)

    def once(seed: int) -> Plays:
        if isinstance(emulator, Program):
            answers = emulator.play(seed, shapes)
        else:
            rng = np.random.default_rng(seed)
            answers = [emulator.play(game if ours else _own_copy(game), rounds.copy(), rng) for game, rounds in shapes]
        if ours:
            return np.concatenate(answers, dtype=np.int8, casting="unsafe")
        return np.concatenate([_checked_play(*both, entry.is_learner) for both in zip(answers, shapes, strict=True)])

    return [_guarded(entry, seed, functools.partial(once, seed)) for seed in seeds]


def _checked_ratings(answer: Any, count: int) -> Floats:
    try:
        ratings = np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        ratings = np.empty(0)
    if ratings.shape != (count,) or not ((ratings >= 0) & (ratings <= 1)).all():
        raise GamutError(f"it must give {count} probabilities in 0..1, one for each data set")
    clipped: Floats = np.clip(ratings, CLIP, 1 - CLIP)
    return clipped


def rate_shuffled(entry: Entry, state: bytes, shapes: Sequence[Shape], plays: Sequence[Plays], seed: int) -> Floats:
    """A user's detector on one iteration. `plays` has one entry a source, and the result is [source, data set]."""
    detector, count = _restored(state, entry.entrant.code), len(plays) * len(shapes)
    order = np.random.default_rng([seed, 1]).permutation(count)
    in_order = [data for each in plays for data in datasets_of(shapes, each)]
    # Made anew in the shuffled order, so that not even their addresses tell the sources apart.
    shuffled = [Dataset(in_order[i].game, in_order[i].rounds.copy(), in_order[i].actions) for i in order]

    def step() -> Floats:
        answer = detector.rate(seed, shuffled) if isinstance(detector, Program) else detector.rate(shuffled)
        return _checked_ratings(answer, count)

    # The entrant is told a seed from which the order cannot be worked out.
    seed = int(np.random.default_rng([seed, 2]).integers(2**48))
    return _guarded(entry, seed, step)[np.argsort(order)].reshape(len(plays), -1)


def rate_all(detectors: Sequence[bytes], shapes: Sequence[Shape], plays: Sequence[Plays]) -> Floats:
    """Built-in detectors, which share the features, on many plays at once. The result is [detector, play, data set]."""
    datasets = [data for each in plays for data in datasets_of(shapes, each)]
    ratings = [_checked_ratings(_restored(each).rate(datasets), len(datasets)) for each in detectors]
    return np.reshape(ratings, (len(detectors), len(plays), len(shapes)))
