"""The learning benchmark's tasks: the matches of every ordered pairing, in batches."""

import collections
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamut.benchmarks.learning.configuration import DEFAULT_AGENTS, LearningConfiguration
from gamut.benchmarks.learning.measures import MatchLength
from gamut.benchmarks.learning.outcomes import built_in_outcomes, own_outcome
from gamut.benchmarks.learning.worker_calls import Match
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
from gamut.learners.entrant import agent_for, check_fits
from gamut.learners.matches import Pairing
from gamut.learners.state import LANES

_ROUNDS_A_TASK = 2**26
"""Of 2 x 2 matches that are played side by side, which makes about half a second."""
_ROUNDS_A_PROFILE = 10
"""A round of a larger game costs about as much as this many of those, for each of its profiles."""
_MOST_BATCHES_A_TASK = 20
_MOST_LARGER_MATCHES_A_TASK = 200


class AgentLabels(NamedTuple):
    """A pairing's two agents, under the names of their columns."""

    row_agent: str
    col_agent: str


class Task(NamedTuple):
    labels: AgentLabels
    pairing: Pairing
    matches: Sequence[Match]
    length: MatchLength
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
        require(players == 2, f"Learning is for two players, and {source.title} has {players}. Use games of two.")
        check_size(table_size(source.actions), f"The table of {source.title}", source.size_limit)
        for agent, actions in itertools.product(self._agents.values(), source.actions):
            check_fits(agent, actions)

    def missing_tasks(self, store: Store) -> Iterator[Task]:
        waiting: dict[tuple[AgentLabels, int], list[Match]] = collections.defaultdict(list)
        for source, index in self._games.interleaved():
            for labels, match in self._missing_matches(store, source, index):
                size = self._matches_a_task(labels, source)
                waiting[labels, size].append(match)
                if len(waiting[labels, size]) == size:
                    yield self._task(labels, waiting.pop((labels, size)))
        for (labels, _), matches in waiting.items():
            yield self._task(labels, matches)

    def _missing_matches(self, store: Store, source: Source, index: int) -> Iterator[tuple[AgentLabels, Match]]:
        missing = []
        for labels in self._pairings:
            done = store.values("run", {"source": source.name, "instance": index, **labels._asdict()})
            missing += [(labels, repetition) for repetition in range(self._repetitions) if repetition not in done]
        if not missing:
            return
        game = source.game(index, self.execution.is_local)
        first_seed = hashed_seed(self._games.seed, "match", game.seed_part)
        for labels, repetition in missing:
            # NumPy hashes a match's seed into its stream, so neighbouring seeds are unrelated.
            yield labels, Match(game, repetition, (first_seed + repetition) % 2**48)

    def _matches_a_task(self, labels: AgentLabels, source: Source) -> int:
        if not all(self._agents[label].built_in for label in labels):
            return 1
        if not all(agent.built_in for agent in self._agents.values()):
            return self._repetitions  # They keep pace with the slow pairings, so an unfinished run has whole games.
        matches = _ROUNDS_A_TASK // self._length.rounds
        if source.actions == (2, 2):
            return LANES * min(max(matches // LANES, 1), _MOST_BATCHES_A_TASK)
        return min(max(matches // (_ROUNDS_A_PROFILE * math.prod(source.actions)), 1), _MOST_LARGER_MATCHES_A_TASK)

    def _task(self, labels: AgentLabels, matches: Sequence[Match]) -> Task:
        pairing = self._agents[labels.row_agent], self._agents[labels.col_agent]
        return Task(labels, pairing, matches, self._length, self.execution.limits(self._cap), self.execution.is_local)

    @staticmethod
    def job(task: Task, worker: Worker) -> list[Row]:
        if all(agent.built_in for agent in task.pairing):
            outcomes = built_in_outcomes(task.pairing, task.matches, task.length, worker)
        else:
            outcomes = [own_outcome(task.pairing, match, task.length, task.limits, worker) for match in task.matches]
        for label, agent in zip(task.labels, task.pairing, strict=True):
            require_unchanged(label, agent, task.is_local)
        labels = task.labels._asdict()
        return [
            {**match.game.columns, **labels, **outcome, "run": match.repetition, "match_seed": match.seed}
            for match, outcome in zip(task.matches, outcomes, strict=True)
        ]
