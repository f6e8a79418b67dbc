"""In a worker: playing some matches of one pairing, and measuring them."""

import contextlib
import copy
import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.learning.blame import AtFault
from gamut.benchmarks.learning.measures import MatchLength, play_and_measure
from gamut.benchmarks.runs.layout import Row
from gamut.benchmarks.runs.sources import PlannedGame, size_columns
from gamut.core.errors import require
from gamut.execution.debugging import is_debugging
from gamut.execution.entrants import Entrant
from gamut.execution.failures import traceback_of
from gamut.execution.isolation import isolated
from gamut.execution.user_code import UserCode, load, seed_globals
from gamut.games.game import Game
from gamut.games.models import table_size
from gamut.learners.agent import Agent, AgentFactory, Rule, Seat
from gamut.learners.conditions import Conditions
from gamut.learners.entrant import agent_for
from gamut.learners.errors import AgentError, Unsupported
from gamut.learners.matches import AnyAgent, Matches, around_one_seat, compiles_rules, warm_up
from gamut.learners.stages import Stage
from gamut.learners.stages.choosing import stage_of
from gamut.learners.stages.tables import Tables
from gamut.learners.state import LANES
from gamut.suites.instance import Instance, game_in

Pairing = tuple[Entrant, Entrant]
"""The row agent and the column agent."""

_FEWEST_TO_FILL_THE_LANES = 12
_MOST_PLAYERS_IN_LANES = 6
_MOST_GAMES_KEPT = 2000
_MOST_PAYOFFS_OF_A_SMALL_GAME = 1000

_SMALL_GAMES: dict[str, Game] = {}
"""Every pairing needs the same games, so the latest small ones are kept."""
_LAST_STAGE: dict[str, Stage] = {}
"""That of a large game, which takes a while to make."""


class Match(NamedTuple):
    game: PlannedGame
    repetition: int
    """Its number among the pairing's matches on this game, which is the column `run`."""
    seed: int
    row_seat: int
    actions: tuple[int, ...]

    @property
    def columns(self) -> Row:
        return {**self.game.columns, "run": self.repetition, "match_seed": self.seed, "row_seat": self.row_seat}


class MatchSettings(NamedTuple):
    length: MatchLength
    conditions: Conditions


def runs_compiled(agent: Entrant) -> bool:
    """Whether its matches can be played side by side."""
    return agent.code is None or agent.code.runs_compiled


def has_lanes(actions: tuple[int, ...]) -> bool:
    """Whether games of this size are played with vector instructions, if they fill the lanes."""
    return set(actions) == {2} and len(actions) <= _MOST_PLAYERS_IN_LANES


def play_built_in(pairing: Pairing, matches: Sequence[Match], settings: MatchSettings) -> list[Row]:
    """The measures of each match of two built-in learners. Whether those can play depends only on the games' size."""
    try:
        return _play(pairing, matches, settings)
    except Unsupported as error:
        return [_failure(error, matches[0])] * len(matches)


def prepare(pairing: Pairing, matches: Sequence[Match]) -> None:
    """Our own work before matches with a user's agent, which that agent's cap should not pay for.

    What is imported or compiled in a match's copy of the process would also be lost with it.
    """
    for match in matches:
        stage = _stage([match])
    warm_up()
    for agent in [*(agent for agent in pairing if agent.built_in), agent_for("random")]:
        with contextlib.suppress(Unsupported):
            Matches([agent] * len(stage.actions), stage, seeds=[0], rounds=1)
    _import_what_measuring_needs()


@functools.cache
def _import_what_measuring_needs() -> None:
    Tables(np.zeros((1, 2, 2, 3))).maximin_values()


def load_agent(code: UserCode) -> None:
    load(code)


def compile_rule(code: UserCode, side: AtFault, match: Match, settings: MatchSettings) -> None:
    """Compile a user's rule in this process, so that each copy of it has that. A failure will recur there."""
    rule, idle = Entrant(code=code), agent_for("random")
    with contextlib.suppress(AgentError):
        _started((rule, idle) if side == "row" else (idle, rule), [match], settings)


def play_own(pairing: Pairing, matches: Sequence[Match], settings: MatchSettings) -> list[Row]:
    """With a user's agent, in a copy of the process, so that nothing depends on earlier matches.

    If an agent fails, there is only one row.
    """

    def play() -> list[Row]:
        try:
            return _play(pairing, matches, settings)
        except AgentError as error:
            if is_debugging() and not isinstance(error, Unsupported):
                raise
            return [_failure(error, matches[0])]

    return isolated(play, matches[0].seed)


def _play(pairing: Pairing, matches: Sequence[Match], settings: MatchSettings) -> list[Row]:
    first, *_ = matches
    actions = _game(first.game.instance).actions
    is_in_python = not compiles_rules() and any(agent.code for agent in pairing)
    width = LANES if is_small(actions) and not is_in_python else 1
    rows: list[Row] = []
    for start in range(0, len(matches), width):
        together = list(matches[start : start + width])
        count = len(together)
        if has_lanes(actions) and count >= _FEWEST_TO_FILL_THE_LANES:
            together += together[-1:] * (LANES - count)
        measures = play_and_measure(_started(pairing, together, settings), first.row_seat, settings.length)
        shared = {**size_columns(actions), "status": "played"}
        by_match = list(zip(*measures.values(), strict=True))[:count]
        rows += [{**dict(zip(measures, values, strict=True)), **shared} for values in by_match]
    return rows


def _started(pairing: Pairing, matches: Sequence[Match], settings: MatchSettings) -> Matches:
    stage = _stage(matches)
    row, col = map(_with_seeded_globals, pairing)
    agents = around_one_seat(row, col, matches[0].row_seat, len(stage.actions))
    return Matches(agents, stage, [match.seed for match in matches], settings.length.rounds, settings.conditions)


def _with_seeded_globals(agent: Entrant) -> AnyAgent:
    """A rule's `__init__` may draw from the global generators, and must not depend on the matches beside its own."""
    if not (agent.code and agent.code.runs_compiled):
        return agent
    make: AgentFactory = load(agent.code)

    def make_seeded(seat: Seat) -> Agent | Rule:
        seed_globals(int(copy.deepcopy(seat.rng).integers(2**32)))
        return make(seat)

    return make_seeded


def _failure(error: AgentError, match: Match) -> Row:
    at_fault = "row" if error.player == match.row_seat else "col"
    if isinstance(error, Unsupported):
        return {"status": "unsupported", "detail": str(error), "at_fault": at_fault}
    return {"status": "error", "detail": str(error), "traceback": traceback_of(error), "at_fault": at_fault}


def is_small(actions: tuple[int, ...]) -> bool:
    """Whether matches on games of this size are played side by side."""
    return table_size(actions) <= _MOST_PAYOFFS_OF_A_SMALL_GAME


def _stage(matches: Sequence[Match]) -> Stage:
    """Only small games come several at a time."""
    games = [_game(match.game.instance) for match in matches]
    if is_small(games[0].actions):
        return Tables.of(games)
    (game,) = games
    identity = matches[0].game.instance.identity
    if identity not in _LAST_STAGE:
        _LAST_STAGE.clear()
        _LAST_STAGE[identity] = stage_of(game)
    return _LAST_STAGE[identity]


def _game(instance: Instance) -> Game:
    if instance.identity in _SMALL_GAMES:
        return _SMALL_GAMES[instance.identity]
    game = game_in(instance)
    require(game.players >= 2, "Learning is for two or more players, and this game has one.")
    if len(_SMALL_GAMES) > _MOST_GAMES_KEPT:
        _SMALL_GAMES.clear()
    if is_small(game.actions):
        _SMALL_GAMES[instance.identity] = game
    return game
