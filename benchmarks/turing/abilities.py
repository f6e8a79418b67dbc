"""Telling an entrant that cannot play a game from one that fails. Each reason continues "The entrant cannot play"."""

from collections.abc import Sequence

import numpy as np

from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.corpus import plays_of, shapes_of
from gamut.benchmarks.turing.datasets import Dataset, Unit
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.referee import Disqualified, Referee
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.benchmarks.turing.worker_calls import LabelledPlay
from gamut.execution.workers import Worker

_DILEMMA = StageGame("dilemma", [[[3, 0], [4, 1]], [[3, 4], [0, 1]]])
_TRIAL_SESSIONS = 6
_TRIAL_GROUPS = 4
_TRIAL_ROUNDS = 10


def built_in_refusal(entry: Entry, games: Sequence[StageGame]) -> str | None:
    """For a built-in emulator, which needs no worker to say."""
    emulator = entry.new_built_in_emulator()
    refused = next((game for game in games if not emulator.can_play(game)), None)
    return None if refused is None else f"{refused.name}: it takes {emulator.scope}"


def stated_refusal(referee: Referee, entry: Entry, games: Sequence[StageGame], worker: Worker) -> str | None:
    """A task: what the entrant says beforehand."""
    if entry.recorded or entry.entrant.program or (entry.is_built_in and entry.side == "detector"):
        return None
    if entry.is_built_in and not entry.is_learner:
        return built_in_refusal(entry, games)
    answers = referee.call(worker, entry, "can_play", worker_calls.can_play, entry, games)
    if answers is None or all(answers):
        return None
    return f"{games[answers.index(False)].name}: it does not take such a game"


def refusal_behind(
    disqualified: Disqualified, referee: Referee, games: Sequence[StageGame], worker: Worker
) -> str | None:
    """A task: whether an entrant failed only because it was written for pairs, as all were at first.

    It is tried on a little random play. If it says which games it takes, it is held to that instead.
    """
    entry = disqualified.entry
    of_groups = next((game for game in games if game.players > 2), None)
    if of_groups is None or disqualified.failure.status in ("timeout", "memory"):
        return None
    try:
        if referee.call(worker, entry, "can_play", worker_calls.can_play, entry, []) is not None:
            return None
    except Disqualified:
        return None
    if _passes(referee, entry, of_groups, worker) or not _passes(referee, entry, _DILEMMA, worker):
        return None
    return (
        f"{of_groups.name}: it seems to be written for pairs, since it works with them, and with {of_groups.players} "
        f"players it failed {disqualified.reason}"
    )


def _passes(referee: Referee, entry: Entry, game: StageGame, worker: Worker) -> bool:
    rng = np.random.default_rng(0)
    size = _TRIAL_SESSIONS, _TRIAL_GROUPS, _TRIAL_ROUNDS, game.players
    units = [Unit("", "", Dataset.of(game, list(groups))) for groups in rng.integers(game.actions, size=size)]
    shapes, plays = shapes_of(units), plays_of(units)
    try:
        if entry.side == "emulator":
            state = referee.call(worker, entry, "fit", worker_calls.fit_emulator, entry, 0, shapes, plays)
            referee.call(worker, entry, "play", worker_calls.play, entry, state, shapes, 0)
        else:
            sessions = list(range(_TRIAL_SESSIONS))
            folds = [
                LabelledPlay(
                    shapes=2 * shapes,
                    plays=np.concatenate([plays, plays_of(units[::-1])]),
                    sources=[0] * len(units) + [1] * len(units),
                    sessions=2 * sessions,
                    is_held_out=[session % 2 == half for session in 2 * sessions],
                )
                for half in (0, 1)
            ]
            state = referee.call(worker, entry, "fit", worker_calls.fit_detector, entry, 0, folds)
            referee.call(worker, entry, "rate", worker_calls.rate, entry, state, shapes, plays, 0)
    except Disqualified:
        return False
    return True
