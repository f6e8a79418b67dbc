"""In a worker: playing some matches of one pairing, and measuring them."""

import functools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.learning.blame import SEATS
from gamut.benchmarks.learning.measures import MatchLength, play_and_measure
from gamut.benchmarks.runs.layout import Cell, Row
from gamut.benchmarks.runs.sources import PlannedGame, size_columns
from gamut.core.arrays import Floats
from gamut.core.errors import require
from gamut.execution.debugging import is_debugging
from gamut.execution.failures import traceback_of
from gamut.execution.isolation import isolated
from gamut.execution.user_code import UserCode, load
from gamut.learners.entrant import agent_for
from gamut.learners.matches import MatchBatch, Pairing, SingleMatch
from gamut.learners.random_streams import streams
from gamut.learners.seated import AgentError
from gamut.learners.state import LANES
from gamut.suites.instance import Instance, game_in

_FEWEST_IN_LANES = 6
_MOST_GAMES_KEPT = 2000
_MOST_PAYOFFS_KEPT = 1000

_SMALL_GAMES: dict[str, Floats] = {}
"""Every pairing needs the same games, so the latest small ones are kept."""


class Match(NamedTuple):
    game: PlannedGame
    repetition: int
    """Its number among the pairing's matches on this game, which is the column `run`."""
    seed: int


def play_matches(pairing: Pairing, matches: Sequence[Match], length: MatchLength) -> list[Row]:
    """The measures of each match of two built-in learners."""
    games = [_payoffs(match.game.instance) for match in matches]
    seeds = [match.seed for match in matches]
    in_lanes = len(matches) >= _FEWEST_IN_LANES and all(game.shape == (2, 2, 2) for game in games)
    width = LANES if in_lanes else 1
    rows = []
    for first in range(0, len(matches), width):
        # Spare lanes repeat the last match.
        positions = np.minimum(np.arange(first, first + width), len(matches) - 1)
        payoffs = np.stack([games[position] for position in positions])
        batch = MatchBatch(pairing, payoffs, streams([seeds[position] for position in positions]), length.rounds)
        rows += _as_rows(play_and_measure(batch, payoffs, length), games[first])
    return rows[: len(matches)]


def _payoffs(instance: Instance) -> Floats:
    if instance.identity in _SMALL_GAMES:
        return _SMALL_GAMES[instance.identity]
    payoffs = np.ascontiguousarray(game_in(instance).payoffs, dtype=float)
    require(len(payoffs) == 2, f"Learning is for two players, and this game has {len(payoffs)}.")
    if len(_SMALL_GAMES) > _MOST_GAMES_KEPT:
        _SMALL_GAMES.clear()
    if payoffs.size <= _MOST_PAYOFFS_KEPT:
        _SMALL_GAMES[instance.identity] = payoffs
    return payoffs


def prepare_match(pairing: Pairing, match: Match) -> None:
    """Our own work before a match with a user's agent, which that agent's cap should not pay for."""
    _payoffs(match.game.instance)
    _warm_up(next((str(agent.built_in) for agent in pairing if agent.built_in), "q"))


@functools.cache
def _warm_up(learner: str) -> None:
    """What is imported or compiled in a match's copy of the process would be lost with it."""
    agent = agent_for(learner)
    game = np.arange(8.0).reshape(2, 2, 2)
    play_and_measure(SingleMatch((agent, agent), game, 0, rounds=1), game[np.newaxis], MatchLength(1, 1))


def load_agent(code: UserCode) -> None:
    load(code)


def play_own_match(pairing: Pairing, match: Match, length: MatchLength) -> Row:
    """With a user's agent. It is played in a copy of the process, so that no match depends on those before it."""
    game = _payoffs(match.game.instance)

    def play() -> Row:
        try:
            measures = play_and_measure(SingleMatch(pairing, game, match.seed, length.rounds), game[np.newaxis], length)
        except AgentError as error:
            if is_debugging():
                raise
            at_fault = SEATS[error.player]
            return {"status": "error", "detail": str(error), "traceback": traceback_of(error), "at_fault": at_fault}
        (row,) = _as_rows(measures, game)
        return row

    return isolated(play, match.seed)


def _as_rows(measures: Mapping[str, Sequence[Cell]], game: Floats) -> list[Row]:
    """From each measure's values, a row for each match. `game` has the matches' size."""
    _, *actions = game.shape
    shared = {**size_columns(tuple(actions)), "status": "played"}
    return [{**dict(zip(measures, values, strict=True)), **shared} for values in zip(*measures.values(), strict=True)]
