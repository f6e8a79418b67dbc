"""What the detectors of one fold are fitted on.

A flexible emulator all but copies the sessions that it is fitted on. A detector that was calibrated against such
copies would learn that nothing can be told apart, and flatter the emulator. So in each inner fold some sessions are
held out from the emulators, and a detector is told which.
"""

import collections
import math
from collections.abc import Sequence

import numpy as np

from gamut.benchmarks.turing.corpus import Plays, flattened, plays_of, shapes_of, split_by_dataset
from gamut.benchmarks.turing.datasets import Unit
from gamut.benchmarks.turing.facts import REFERENCE
from gamut.benchmarks.turing.imitation import ImitationJob
from gamut.benchmarks.turing.splits import InnerFold, OuterFold
from gamut.benchmarks.turing.worker_calls import LabelledPlay

_FEWEST_GROUPS_PER_EMULATOR = 400
_GROUPS_IN_ALL = 1200
"""Of each game, for the detectors to learn from."""
_MOST_REPLAYS = 20


def _replays(units: Sequence[Unit], emulators: int) -> list[int]:
    """How often each emulator imitates each unit. That is more often where its game has few groups."""
    groups_of_game: collections.Counter[str] = collections.Counter()
    for unit in units:
        groups_of_game[unit.data.game.name] += len(unit.data.rounds)
    wanted = max(_GROUPS_IN_ALL / emulators, _FEWEST_GROUPS_PER_EMULATOR)
    return [min(math.ceil(wanted / groups_of_game[unit.data.game.name]), _MOST_REPLAYS) for unit in units]


def _ordered_replays(units: Sequence[Unit]) -> list[tuple[int, int]]:
    """Each as the unit's position and the replay's number. There are enough for an emulator that enters alone."""
    return [(position, replay) for position, count in enumerate(_replays(units, 1)) for replay in range(count)]


def training_job(fold: OuterFold, inner: InnerFold) -> ImitationJob:
    """It does not depend on the other entrants, so the play can be kept when one is added."""
    units = [fold.training[position] for position, _ in _ordered_replays(fold.training)]
    # A fit whose play of a game is never scored could spoil the detector at no cost, so others stand in for it there.
    selections = [
        inner.selection if inner.selection in fold.playing[unit.data.game.name] else fold.in_turn(unit, turn)
        for turn, unit in enumerate(units)
    ]
    return ImitationJob(f"training {fold.number} by {inner.selection}", units, selections)


def labelled_play(fold: OuterFold, inner: InnerFold, emulated: Sequence[Plays]) -> LabelledPlay:
    """The reference's data sets, and then each emulator's, from its answer to the `training_job`."""
    ordered = _ordered_replays(fold.training)
    ordered_shapes = shapes_of([fold.training[position] for position, _ in ordered])
    replays = _replays(fold.training, len(emulated))
    positions = list(range(len(fold.training)))
    sources = [REFERENCE] * len(positions)
    plays = [plays_of(fold.training)]
    for source, answer in enumerate(emulated, start=1):
        for (position, replay), actions in zip(ordered, split_by_dataset(ordered_shapes, answer), strict=True):
            if replay < replays[position]:
                positions.append(position)
                sources.append(source)
                plays.append(actions)
    _, session_numbers = np.unique([unit.session for unit in fold.training], return_inverse=True)
    return LabelledPlay(
        shapes=shapes_of([fold.training[position] for position in positions]),
        plays=flattened(plays),
        sources=sources,
        sessions=session_numbers[positions].tolist(),
        is_held_out=np.isin(positions, inner.held_out).tolist(),
    )
