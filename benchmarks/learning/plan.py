"""The learning benchmark's tasks: the matches of every ordered pairing, in batches."""

import collections
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamut.benchmarks.learning.configuration import DEFAULT_AGENTS, LearningConfiguration
from gamut.benchmarks.learning.measures import MatchLength
from gamut.benchmarks.learning.outcomes import outcomes_of
from gamut.benchmarks.learning.worker_calls import Match, MatchSettings, Pairing, has_lanes, runs_compiled
from gamut.benchmarks.runs.game_choice import choose_games
from gamut.benchmarks.runs.layout import Row
from gamut.benchmarks.runs.plan import GridPlan
from gamut.benchmarks.runs.record import EntrantRecord, RunRecord
from gamut.benchmarks.runs.sources import Source
from gamut.benchmarks.runs.store import Store
from gamut.core.checks import as_list
from gamut.core.errors import require
from gamut.core.extras import require_installed
from gamut.core.limits import check_size
from gamut.core.seeds import hashed_seed
from gamut.execution.entrants import by_label, labels_in, require_unchanged
from gamut.execution.options import ExecutionOptions
from gamut.execution.workers import Limits, Worker
from gamut.games.models import table_size
from gamut.learners.conditions import Conditions
from gamut.learners.entrant import agent_for, check_fits
from gamut.learners.state import LANES

_ROUNDS_A_TASK = 2**26
"""Of 2 x 2 matches that are played side by side, which makes about half a second."""
_ROUNDS_A_NUMBER = 10
"""A round of a larger game costs about as much as this many of those, for each number that it reads or learns."""
_MOST_BATCHES_A_TASK = 20
_MOST_LARGER_MATCHES_A_TASK = 200


class AgentLabels(NamedTuple):
    """A pairing's two agents, under the names of their columns."""

    row_agent: str
    col_agent: str


class _Kind(NamedTuple):
    """What all the matches of one task have in common."""

    labels: AgentLabels
    actions: tuple[int, ...]
    row_seat: int


class Task(NamedTuple):
    labels: AgentLabels
    pairing: Pairing
    matches: Sequence[Match]
    settings: MatchSettings
    limits: Limits
    """For a match with a user's agent."""
    is_local: bool


class LearningPlan(GridPlan[Task]):
    def __init__(self, configuration: LearningConfiguration) -> None:
        self.execution = configuration.part(ExecutionOptions)
        self._games = choose_games(configuration, configuration.out, normalize=(-1, 1))
        if self.execution.is_local:
            require_installed("The learning benchmark", "numba")
        given = by_label(DEFAULT_AGENTS if configuration.agents is None else configuration.agents, "agent")
        self._agents = {label: agent_for(agent) for label, agent in given.items()}
        for source in self._games.sources:
            self._check_playable(source)
        self._pairings = [AgentLabels(row, col) for row, col in itertools.product(self._agents, repeat=2)]
        self._repetitions = configuration.runs
        self._length = MatchLength(configuration.rounds, configuration.scored_rounds)
        self._conditions = Conditions.checked(configuration.feedback, configuration.noise)
        self._cap = configuration.cap

        self.record = RunRecord(
            settings={**configuration.fixed_values(), "scored": self._length.scored, "seed": self._games.seed},
            sources=self._games.records,
            entrants=[EntrantRecord.of("agent", label, agent) for label, agent in self._agents.items()],
        )
        seats = {column: list(self._agents) for column in AgentLabels._fields}
        super().__init__(self._games.grids(seats, below={"run": self._repetitions}), as_list(configuration.retry))
        self.redo = labels_in(as_list(configuration.redo))

    def _check_playable(self, source: Source) -> None:
        players = len(source.actions)
        require(players >= 2, f"Learning is for two or more players, and {source.title} has one. Use other games.")
        if players == 2:
            check_size(table_size(source.actions), f"The table of {source.title}", source.size_limit)
        for agent, actions in itertools.product(self._agents.values(), set(source.actions)):
            check_fits(agent, actions)

    def missing_tasks(self, store: Store) -> Iterator[Task]:
        waiting: dict[_Kind, list[Match]] = collections.defaultdict(list)
        for source, index in self._games.interleaved():
            for labels, match in self._missing_matches(store, source, index):
                kind = _Kind(labels, source.actions, match.row_seat)
                waiting[kind].append(match)
                if len(waiting[kind]) == self._matches_a_task(kind):
                    yield self._task(kind, waiting.pop(kind))
        for kind, matches in waiting.items():
            yield self._task(kind, matches)

    def _missing_matches(self, store: Store, source: Source, index: int) -> Iterator[tuple[AgentLabels, Match]]:
        missing = []
        for labels in self._pairings:
            done = store.values("run", {"source": source.name, "instance": index, **labels._asdict()})
            missing += [(labels, repetition) for repetition in range(self._repetitions) if repetition not in done]
        if not missing:
            return
        game = source.game(index, self.execution.is_local)
        first_seed = hashed_seed(self._games.seed, "match", game.seed_part)
        players = len(source.actions)
        for labels, repetition in missing:
            # Two players meet in both seats anyway, since every ordered pairing is played.
            row_seat = repetition % players if players > 2 else 0
            # NumPy hashes a match's seed into its stream, so neighbouring seeds are unrelated.
            yield labels, Match(game, repetition, (first_seed + repetition) % 2**48, row_seat, source.actions)

    def _matches_a_task(self, kind: _Kind) -> int:
        if not all(runs_compiled(self._agents[label]) for label in kind.labels):
            return 1
        if not all(map(runs_compiled, self._agents.values())):
            return self._repetitions  # They keep pace with the slow pairings, so an unfinished run has whole games.
        matches = _ROUNDS_A_TASK // self._length.rounds
        players = len(kind.actions)
        if has_lanes(kind.actions):
            return LANES * min(max(matches // (LANES * (players - 1)), 1), _MOST_BATCHES_A_TASK)
        numbers_a_round = math.prod(kind.actions) if players == 2 else sum(kind.actions)
        return min(max(matches // (_ROUNDS_A_NUMBER * numbers_a_round), 1), _MOST_LARGER_MATCHES_A_TASK)

    def _task(self, kind: _Kind, matches: Sequence[Match]) -> Task:
        pairing = self._agents[kind.labels.row_agent], self._agents[kind.labels.col_agent]
        settings = MatchSettings(self._length, self._conditions)
        return Task(kind.labels, pairing, matches, settings, self.execution.limits(self._cap), self.execution.is_local)

    @staticmethod
    def job(task: Task, worker: Worker) -> list[Row]:
        outcomes = outcomes_of(task.pairing, task.matches, task.settings, task.limits, worker)
        for label, agent in zip(task.labels, task.pairing, strict=True):
            require_unchanged(label, agent, task.is_local)
        labels = task.labels._asdict()
        return [{**match.columns, **labels, **outcome} for match, outcome in zip(task.matches, outcomes, strict=True)]
