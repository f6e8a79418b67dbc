"""In a worker: playing some matches of one pairing, and measuring them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.learning.measures import MatchLength, play_and_measure
from gamut.benchmarks.runs.layout import Cell, Row
from gamut.benchmarks.runs.sources import PlannedGame, size_columns
from gamut.core.arrays import Floats
from gamut.core.errors import require
from gamut.execution.isolation import isolated
from gamut.execution.user_code import load
from gamut.learners.entrant import agent_for
from gamut.learners.matches import MatchBatch, Pairing, SingleMatch
from gamut.learners.random_streams import streams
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
    """The measures of each match."""
    games = [_payoffs(match.game.instance) for match in matches]
    seeds = [match.seed for match in matches]
    if not all(agent.built_in for agent in pairing):
        return [_with_own_agent(pairing, game, seed, length) for game, seed in zip(games, seeds, strict=True)]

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


def _with_own_agent(pairing: Pairing, game: Floats, seed: int, length: MatchLength) -> Row:
    """In a copy of the process, so that no match depends on those before it."""
    # What is loaded or compiled in the copy would be lost with it, so that is done here first.
    for agent in pairing:
        if agent.code:
            load(agent.code)
    built_in = next((agent for agent in pairing if agent.built_in), agent_for("q"))
    SingleMatch((built_in, built_in), game, seed, 1).advance(1)

    def play() -> Mapping[str, Sequence[Cell]]:
        return play_and_measure(SingleMatch(pairing, game, seed, length.rounds), game[np.newaxis], length)

    (row,) = _as_rows(isolated(play, seed), game)
    return row


def _as_rows(measures: Mapping[str, Sequence[Cell]], game: Floats) -> list[Row]:
    """From each measure's values, a row for each match. `game` has the matches' size."""
    _, *actions = game.shape
    shared = {**size_columns(tuple(actions)), "status": "played"}
    return [{**dict(zip(measures, values, strict=True)), **shared} for values in zip(*measures.values(), strict=True)]
