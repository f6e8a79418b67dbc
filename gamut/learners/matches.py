"""Matches in progress. Compiled agents play many side by side, and an agent in Python plays one, round by round.

Every way gives the same result for the same seed.
"""

import functools
import itertools
from collections.abc import Sequence
from typing import Literal

import numpy as np

from gamut.core.arrays import Floats, Ints, Words
from gamut.execution.compiling import is_compiling
from gamut.execution.debugging import is_debugging
from gamut.execution.entrants import Entrant
from gamut.execution.user_code import load
from gamut.learners.agent import AgentFactory, Rule
from gamut.learners.built_in import SeatedLearner
from gamut.learners.conditions import Conditions
from gamut.learners.entrant import agent_for
from gamut.learners.errors import AgentError
from gamut.learners.kernel import CLOCK_LENGTH, ROUND, STOP, UPDATING, Chance, Recording, start_rounds
from gamut.learners.own.guards import guarded
from gamut.learners.own.in_python import SeatedAgent, SeatedInPython, SeatedUncompiledRule
from gamut.learners.own.seated_rule import SeatedRule
from gamut.learners.own.seats import seat_for
from gamut.learners.random_streams import noise_streams, streams
from gamut.learners.seating import Place, Seated
from gamut.learners.stages import Stage
from gamut.learners.stages.tables import Tables
from gamut.learners.state import (
    OWN_ACTION,
    PADDED_OPTIONS_LENGTH,
    PLAYER_RECORD,
    POLICY,
    Lineup,
    lane_array,
    memory_start,
)

AnyAgent = Entrant | AgentFactory
Records = Literal["nothing", "actions", "actions and policies"]

_PLAIN = Conditions()


def around_one_seat(row: AnyAgent, col: AnyAgent, row_seat: int, players: int) -> list[AnyAgent]:
    """An agent for each player: `row` in one seat, and `col` in all the others."""
    return [row if player == row_seat else col for player in range(players)]


class Matches:
    """A match on each game of the stage, with an agent for each player and a seed for each match.

    Built-in agents that play without noise can be given `words`, which are streams for the actions, and then need no
    seeds. Policies can be recorded only of one match.
    """

    def __init__(
        self,
        agents: Sequence[AnyAgent],
        stage: Stage,
        seeds: Sequence[int],
        rounds: int,
        conditions: Conditions = _PLAIN,
        *,
        records: Records = "nothing",
        words: Words | None = None,
    ) -> None:
        assert len(seeds) == stage.matches or (words is not None and not conditions.has_noise)
        self.stage = stage
        places = [Place(player, stage, seeds, rounds, conditions) for player in range(len(agents))]
        self._seated = []
        for agent, place in zip(agents, places, strict=True):
            try:
                self._seated.append(_take_seat(agent, place))
            except AgentError as error:
                raise self._blamed(error, place.player) from error.__cause__
        updates = list(dict.fromkeys(seated.update for seated in self._seated))
        self._lineup = _lineup_of(self._seated, places, updates)
        self._states = [
            self._lineup.states[record["first_slot"] : record["end_slot"]] for record in self._lineup.players
        ]
        for player, (seated, state) in enumerate(zip(self._seated, self._states, strict=True)):
            try:
                seated.begin(state)
            except AgentError as error:
                raise self._blamed(error, player) from None
        self._in_python = [
            (player, seated) for player, seated in enumerate(self._seated) if isinstance(seated, SeatedInPython)
        ]

        sees_scaled = [seated.sees_scaled for seated in self._seated]
        self._kernel_stage = stage.for_kernel(sees_scaled)
        self._chance = _chance_of(stage, seeds, streams(seeds) if words is None else words, conditions, sees_scaled)
        self._recording = _recording_of(stage, rounds, records)
        self._clock = np.zeros(CLOCK_LENGTH, dtype=np.int64)
        self._steps = start_rounds(
            updates, self._kernel_stage, self._lineup, self._chance, self._recording, self._clock, rounds
        )

    def advance(self, rounds: int) -> None:
        """Play the next rounds."""
        start = int(self._clock[ROUND])
        stop = start + rounds
        assert stop <= len(self._recording.actions) or not len(self._recording.actions)
        self._clock[STOP] = start + 1 if self._in_python else stop
        if self._in_python:
            self._advance_in_python(start, stop)
        else:
            self._step()

    def tally(self) -> Floats:
        """That of the rounds so far, which the stage can read."""
        return self._kernel_stage.tally.T.copy()

    def policies(self) -> list[Floats]:
        """Each player's policy for the next round, indexed [match, action]."""
        for player, seated in self._in_python:
            try:
                seated.show_policy()
            except AgentError as error:
                raise self._blamed(error, player) from error.__cause__
        by_player = zip(self._states, self.stage.actions, strict=True)
        return [state[POLICY : POLICY + actions].T.copy() for state, actions in by_player]

    @property
    def has_a_reactive_agent(self) -> bool:
        """Whether some policy is known to be a reaction to the last round."""
        return any(seated.reacts for seated in self._seated)

    @property
    def recorded_actions(self) -> Ints:
        """Indexed [match, round, player]."""
        return np.moveaxis(self._recording.actions, -1, 0)

    @property
    def recorded_policies(self) -> list[Floats]:
        """Each player's policy going into each round, indexed [round, action]."""
        ends = list(itertools.accumulate(self.stage.actions))
        return np.split(self._recording.policies, ends[:-1], axis=1)

    def _step(self) -> None:
        try:
            next(self._steps)
        except MemoryError:
            raise
        except Exception as error:
            player, t = int(self._clock[UPDATING]), int(self._clock[ROUND])
            seated = self._seated[player]
            if not isinstance(seated, SeatedRule):
                raise
            raise self._blamed(seated.failure(error, t), player) from error

    def _advance_in_python(self, start: int, stop: int) -> None:
        records_policies = len(self._recording.policies) > 0
        for t in range(start, stop):
            try:
                for player, seated in self._in_python:  # noqa: B007
                    if records_policies:
                        seated.show_policy()
                    seated.act(t)
            except AgentError as error:
                raise self._blamed(error, player) from error.__cause__
            self._step()
            try:
                for player, seated in self._in_python:  # noqa: B007
                    seated.learn(t, self._last_profile)
            except AgentError as error:
                raise self._blamed(error, player) from error.__cause__

    def _last_profile(self) -> tuple[int, ...]:
        slots = self._lineup.players["first_slot"] + OWN_ACTION
        return tuple(self._lineup.states[slots, 0].astype(int).tolist())

    def _blamed(self, error: AgentError, player: int) -> AgentError:
        return error.blamed_on(player, len(self.stage.actions))


def compiles_rules() -> bool:
    """Users' rules run as plain Python wherever a debugger may want to step into them."""
    return is_compiling() and not is_debugging()


@functools.cache
def warm_up() -> None:
    """Compile or load the kernel for tables, which a user's agent should not pay for."""
    idle = agent_for("random")
    Matches([idle, idle], Tables(np.zeros((1, 2, 2, 2))), seeds=[0], rounds=1)


def _take_seat(agent: AnyAgent, place: Place) -> Seated:
    if isinstance(agent, Entrant):
        if agent.code is None:
            return SeatedLearner(agent, place)
        agent = load(agent.code)
    made = [guarded("on being made from a seat", agent, seat_for(place, match)) for match in range(place.stage.matches)]
    rules = [rule for rule in made if isinstance(rule, Rule)]
    if len(rules) == len(made) and compiles_rules():
        return SeatedRule(rules, place)
    if len(made) > 1:
        raise AgentError("is played in Python, so its matches cannot be played side by side.")
    (only,) = made
    return SeatedUncompiledRule(only, place) if isinstance(only, Rule) else SeatedAgent(only, place)


def _lineup_of(seated_agents: Sequence[Seated], places: Sequence[Place], updates: Sequence[object]) -> Lineup:
    records = np.zeros(len(places), dtype=PLAYER_RECORD)
    options = np.zeros((len(places), PADDED_OPTIONS_LENGTH))
    slots = 0
    for record, own_options, seated, place in zip(records, options, seated_agents, places, strict=True):
        record["first_slot"] = slots
        slots += memory_start(place.actions) + seated.memory_slots
        record["end_slot"] = slots
        record["actions"], record["other_actions"] = place.actions, place.other_actions
        record["update"] = updates.index(seated.update)
        record["chooses_in_python"] = seated.chooses_in_python
        record["epsilon"], record["beta"] = seated.epsilon, seated.beta
        own_options[: len(seated.options)] = seated.options
    return Lineup(records, options, lane_array(slots, places[0].stage.matches))


def _chance_of(
    stage: Stage, seeds: Sequence[int], words: Words, conditions: Conditions, sees_scaled: Sequence[bool]
) -> Chance:
    players = len(stage.actions)
    payoff_noise = np.zeros((0, stage.matches))
    if conditions.payoff_noise:
        half_ranges = np.where(np.array(sees_scaled)[:, None], 1.0, stage.half_range)
        payoff_noise = 2 * conditions.payoff_noise * half_ranges
    return Chance(
        words=words,
        uniforms=lane_array(players + players % 2, stage.matches),
        noise_words=noise_streams(seeds if conditions.has_noise else []),
        action_noise=conditions.action_noise,
        payoff_noise=payoff_noise,
    )


def _recording_of(stage: Stage, rounds: int, records: Records) -> Recording:
    rounds_of_actions = 0 if records == "nothing" else rounds
    rounds_of_policies = rounds if records == "actions and policies" else 0
    return Recording(
        actions=np.zeros((rounds_of_actions, len(stage.actions), stage.matches), dtype=np.int64),
        policies=np.zeros((rounds_of_policies, sum(stage.actions))),
    )
