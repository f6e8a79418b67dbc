"""A solver benchmark as a run: its rows and its tasks."""

import json
import platform
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gamut.benchmarks.runs import games
from gamut.benchmarks.runs.games import Games
from gamut.benchmarks.runs.store import Layout, Row, Store
from gamut.core.seeds import hashed_seed
from gamut.execution.entrants import Entrant, labelled
from gamut.execution.options import ExecutionOptions
from gamut.execution.workers import Worker
from gamut.solvers.attempt import Attempt, SolveOptions
from gamut.solvers.entrant import solver_for
from gamut.suites.instance import Instance

DEFAULT_SOLVERS = ("lemke-howson", "simplicial-subdivision", "govindan-wilson")

LAYOUT = Layout(
    "solvers",
    {
        **games.COLUMNS,
        "solver": "TEXT",
        "status": "TEXT",
        "cpu_seconds": "REAL",
        "regret": "REAL",
        "steps": "INTEGER",
        "command": "TEXT",
        "cap": "REAL",
        "tolerance": "REAL",
        "dominance": "TEXT",
        "dominance_seconds": "REAL",
        "actions_left": "TEXT",
        "setup_seconds": "REAL",
        "solver_seed": "INTEGER",
        "start": "TEXT",
        "profile": "TEXT",
        "detail": "TEXT",
        "version": "TEXT",
        "host": "TEXT",
        "source": "TEXT",
    },
    key=("source", "instance", "solver"),
    order=("distribution", "source", "instance", "solver"),
)


class Task(NamedTuple):
    label: str
    entrant: Entrant
    instance: Instance
    seed: int
    rules: SolveOptions
    where: ExecutionOptions


def job(task: Task, worker: Worker) -> list[Row]:
    attempt = Attempt(task.entrant, task.instance, task.seed, task.rules, task.where)
    solution = attempt.run(worker)
    profile = solution.profile and json.dumps([part.tolist() for part in solution.profile], separators=(",", ":"))
    rules = {name: value for name, value in task.rules._asdict().items() if name in LAYOUT.columns}
    ours = {"solver": task.label, "solver_seed": task.seed, "profile": profile, "host": platform.node()}
    return [task.instance.row | rules | attempt.columns | solution._asdict() | ours]


class SolverPlan:
    layout = LAYOUT
    job = staticmethod(job)

    def __init__(self, chosen: Games, solvers: object, rules: SolveOptions, where: ExecutionOptions) -> None:
        self._games, self._rules, self._where = chosen, rules.checked(), where.checked()
        given = labelled(DEFAULT_SOLVERS if solvers is None else solvers, "solver")
        self._entrants = {label: solver_for(each, local=where.scheduler is None) for label, each in given.items()}
        solver_settings = {f"solver {label}": entrant.definition for label, entrant in self._entrants.items()}
        self.settings: Mapping[str, Any] = self._rules._asdict() | chosen.settings | solver_settings
        self.total = len(given) * sum(source.instances for source in chosen.sources)

    def done(self, store: Store) -> int:
        return sum(
            store.count({"source": source.name, "solver": label}, instance=source.instances)
            for source in self._games.sources
            for label in self._entrants
        )

    def missing(self, store: Store) -> Iterator[Task]:
        for source, index in self._games.interleaved():
            done = store.values("solver", {"source": source.name, "instance": index})
            if labels := [label for label in self._entrants if label not in done]:
                instance = source.instance(index, remote=self._where.scheduler is not None)
                seed = hashed_seed(self._games.seed, "solver", source.seed_part(instance))
                for label in labels:
                    yield Task(label, self._entrants[label], instance, seed, self._rules, self._where)
