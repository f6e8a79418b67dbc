"""A learning benchmark as a run: its rows and its tasks."""

import collections
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.benchmarks.learning.measures import SEATS, Length, measured
from gamut.benchmarks.runs import games
from gamut.benchmarks.runs.games import Games, Source
from gamut.benchmarks.runs.store import Layout, Row, Store
from gamut.core.arrays import Floats
from gamut.core.checks import positive_count, positive_number
from gamut.core.errors import GamutError, require
from gamut.core.extras import require_installed
from gamut.core.seeds import hashed_seed
from gamut.execution.entrants import labelled
from gamut.execution.isolation import isolated
from gamut.execution.options import ExecutionOptions
from gamut.execution.user_code import load
from gamut.execution.workers import CallFailed, Limits, Worker, most_memory
from gamut.learners.entrant import agent_for, check_fits
from gamut.learners.kernel import streams
from gamut.learners.matches import Batch, Pairing, Single
from gamut.learners.state import LANES
from gamut.suites.instance import Instance, game_in, size_columns

DEFAULT_AGENTS = ("q", "minimax-q", "wolf")
_WORK_A_TASK = 2**26
"""In rounds of one lane, which makes about half a second."""
_FEWEST_IN_LANES = 6


def _for_both(kind: str, *measures: str) -> dict[str, str]:
    return {f"{seat}_{measure}": kind for measure in measures for seat in SEATS}


LAYOUT = Layout(
    "learning",
    {
        **games.COLUMNS,
        "run": "INTEGER",
        **_for_both("TEXT", "agent"),
        **_for_both("REAL", "payoff", "frozen_payoff", "regret", "maximin_distance"),
        "nash_conv": "REAL",
        "status": "TEXT",
        "detail": "TEXT",
        "payoff_min": "REAL",
        "payoff_max": "REAL",
        "match_seed": "INTEGER",
        "command": "TEXT",
        **_for_both("TEXT", "curve"),
        "source": "TEXT",
    },
    key=("source", "instance", "row_agent", "col_agent", "run"),
    order=("distribution", "source", "instance", "row_agent", "col_agent", "run"),
)


class Match(NamedTuple):
    instance: Instance
    run: int
    seed: int


class Task(NamedTuple):
    labels: tuple[str, ...]
    pairing: Pairing
    matches: Sequence[Match]
    length: Length
    limits: Limits


_SMALL_GAMES: dict[str, Floats] = {}


def _payoffs(instance: Instance) -> Floats:
    """Every pairing needs the same games, so the latest small ones are kept."""
    if instance.identity in _SMALL_GAMES:
        return _SMALL_GAMES[instance.identity]
    payoffs = np.ascontiguousarray(game_in(instance).payoffs, dtype=float)
    require(len(payoffs) == 2, f"Learning is for two players, and this game has {len(payoffs)}.")
    if len(_SMALL_GAMES) > 2000:
        _SMALL_GAMES.clear()
    if payoffs.size <= 1000:
        _SMALL_GAMES[instance.identity] = payoffs
    return payoffs


def _with_own_agent(pairing: Pairing, games: Floats, seed: int, length: Length) -> dict[str, list[Any]]:
    """In a copy of the process, so that no match depends on those before it. Everything is loaded beforehand."""
    for agent in pairing:
        if agent.code:
            load(agent.code)
    ours = next((agent for agent in pairing if agent.built_in), agent_for("q"))
    Single((ours, ours), games[0], seed, 1).advance(1)
    return isolated(lambda: measured(Single(pairing, games[0], seed, length.rounds), games, length), seed)


def play_matches(pairing: Pairing, matches: Sequence[Match], length: Length) -> list[Row]:
    """In a worker: the measures of each match."""
    tables = [_payoffs(match.instance) for match in matches]
    built_in = all(agent.built_in for agent in pairing)
    wide = built_in and len(matches) >= _FEWEST_IN_LANES and all(table.shape == (2, 2, 2) for table in tables)
    width, rows = LANES if wide else 1, []
    for first in range(0, len(matches), width):
        # Spare lanes repeat the last match.
        chosen = np.minimum(np.arange(first, first + width), len(matches) - 1)
        batch, seeds = np.stack([tables[each] for each in chosen]), [matches[each].seed for each in chosen]
        if built_in:
            columns = measured(Batch(pairing, batch, streams(seeds), length.rounds), batch, length)
        else:
            columns = _with_own_agent(pairing, batch, seeds[0], length)
        size = size_columns(batch.shape[2:]) | {"status": "played"}
        rows += [dict(zip(columns, values, strict=True)) | size for values in zip(*columns.values(), strict=True)]
    return rows[: len(matches)]


def _results(task: Task, matches: Sequence[Match], worker: Worker) -> list[Row]:
    try:
        return worker.call(play_matches, task.pairing, matches, task.length, limits=task.limits)
    except (CallFailed, GamutError) as failure:
        if len(matches) > 1:
            return [row for match in matches for row in _results(task, [match], worker)]
        return [{"status": getattr(failure, "kind", "error"), "detail": str(failure)}]


def job(task: Task, worker: Worker) -> list[Row]:
    common = dict.fromkeys(LAYOUT.columns) | {"row_agent": task.labels[0], "col_agent": task.labels[1]}
    return [
        {**common, **match.instance.row, **result, "run": match.run, "match_seed": match.seed}
        for match, result in zip(task.matches, _results(task, task.matches, worker), strict=True)
    ]


class LearningPlan:
    layout = LAYOUT
    job = staticmethod(job)

    def __init__(
        self, chosen: Games, agents: object, runs: int, length: Length, cap: float, where: ExecutionOptions
    ) -> None:
        runs = positive_count("runs", runs)
        self._games, self._runs, self._length, self._where = chosen, runs, length, where.checked()
        if where.scheduler is None:
            require_installed("The learning benchmark", "numba")
        given = labelled(DEFAULT_AGENTS if agents is None else agents, "agent")
        self._agents = {label: agent_for(each) for label, each in given.items()}
        for source in chosen.sources:
            players = len(source.actions)
            require(players == 2, f"Learning is for two players, and {source.name} has {players}. Use a size like 2x3.")
            for agent, actions in itertools.product(self._agents.values(), source.actions):
                check_fits(agent, actions)
        self._cap = positive_number("cap", cap)
        self._pairings = list(itertools.product(self._agents, repeat=2))
        agent_settings = {f"agent {label}": agent.definition for label, agent in self._agents.items()}
        self.settings: Mapping[str, Any] = length._asdict() | {"cap": self._cap} | chosen.settings | agent_settings
        self.total = len(self._pairings) * runs * sum(source.instances for source in chosen.sources)

    def done(self, store: Store) -> int:
        return sum(
            store.count(
                {"source": source.name, "row_agent": row, "col_agent": col}, instance=source.instances, run=self._runs
            )
            for source in self._games.sources
            for row, col in self._pairings
        )

    def _matches_a_task(self, labels: Sequence[str], source: Source) -> int:
        if not all(self._agents[label].built_in for label in labels):
            return 1
        if not all(agent.built_in for agent in self._agents.values()):
            return self._runs  # They keep pace with the slow pairings, so that an unfinished run has whole games.
        if source.actions == (2, 2):
            return LANES * min(max(_WORK_A_TASK // (LANES * self._length.rounds), 1), 20)
        return min(max(_WORK_A_TASK // (10 * math.prod(source.actions) * self._length.rounds), 1), 200)

    def _task(self, labels: tuple[str, ...], matches: Sequence[Match]) -> Task:
        pairing = self._agents[labels[0]], self._agents[labels[1]]
        limits = Limits(memory_bytes=most_memory())
        if not all(agent.built_in for agent in pairing):
            limits = self._where.limits(self._cap)
        return Task(labels, pairing, matches, self._length, limits)

    def missing(self, store: Store) -> Iterator[Task]:
        waiting: dict[tuple[tuple[str, ...], int], list[Match]] = collections.defaultdict(list)
        for source, index in self._games.interleaved():
            instance, known = None, {"source": source.name, "instance": index}
            for labels in self._pairings:
                done = store.values("run", known | {"row_agent": labels[0], "col_agent": labels[1]})
                size = self._matches_a_task(labels, source)
                for run in (run for run in range(self._runs) if run not in done):
                    if instance is None:
                        instance = source.instance(index, remote=self._where.scheduler is not None)
                        first_seed = hashed_seed(self._games.seed, "match", source.seed_part(instance))
                    # NumPy hashes a match's seed into its stream, so neighbouring seeds are unrelated.
                    waiting[labels, size].append(Match(instance, run, (first_seed + run) % 2**48))
                    if len(waiting[labels, size]) == size:
                        yield self._task(labels, waiting.pop((labels, size)))
        yield from (self._task(labels, matches) for (labels, _), matches in waiting.items())
