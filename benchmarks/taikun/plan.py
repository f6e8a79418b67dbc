"""The Taikun table as a run: its rows and its tasks."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gamut.benchmarks.runs.store import Layout, Row, Store
from gamut.benchmarks.taikun.learner import Tally, tested, train
from gamut.benchmarks.taikun.settings import DETECTING, GULLIBLE, Adversary, Interpretation
from gamut.core.checks import checked_seed, positive_count
from gamut.core.errors import GamutError, require
from gamut.core.extras import require_installed
from gamut.execution.options import ExecutionOptions
from gamut.execution.workers import CallFailed, Worker

LAYOUT = Layout(
    "taikun",
    {
        "scenario": "TEXT",
        "penalty": "TEXT",
        **dict.fromkeys(("retrained", "seed", "games", *Tally._fields), "INTEGER"),
        "curve": "TEXT",
    },
    key=("seed", "retrained", "scenario", "penalty"),
    order=("retrained", "penalty", "scenario", "seed"),
)


class Task(NamedTuple):
    """One training, and its tests."""

    reading: Interpretation
    trained_against: Adversary
    tested_against: Sequence[Adversary]
    games: int
    seed: int


def _rows(task: Task) -> list[Row]:
    policy, curve = train(task.reading, task.trained_against, task.seed)
    return [
        {
            "scenario": adversary[0],
            "penalty": adversary[1],
            "retrained": int(task.trained_against != GULLIBLE),
            "seed": task.seed,
            "games": task.games,
            **tested(policy, task.reading.rules(adversary), task.games, task.seed)._asdict(),
            "curve": json.dumps([round(each, 4) for each in curve]) if adversary == task.trained_against else None,
        }
        for adversary in task.tested_against
    ]


def job(task: Task, worker: Worker) -> list[Row]:
    try:
        return worker.call(_rows, task)
    except CallFailed as failure:
        raise GamutError(f"A training failed: {failure}. The same command resumes.") from None


class TaikunPlan:
    layout = LAYOUT
    job = staticmethod(job)

    def __init__(
        self, reading: Interpretation, seeds: int, games: int, seed: int | None, where: ExecutionOptions
    ) -> None:
        if where.checked().scheduler is None:
            require_installed("Training", "numba")
        self._reading, self._games, first = reading.checked(), positive_count("test_games", games), checked_seed(seed)
        # NumPy hashes each seed into its stream, so neighbouring ones are unrelated.
        self._seeds = range(first, first + positive_count("seeds", seeds))
        require(self._seeds.stop < 2**63, "The seeds must stay below 2^63. Choose a smaller one.")
        self.settings: Mapping[str, Any] = self._reading._asdict() | {"test_games": self._games, "seed": first}
        self.total = len(self._seeds) * (1 + 2 * len(DETECTING))

    def done(self, store: Store) -> int:
        return store.count(seed=self._seeds.stop)

    def missing(self, store: Store) -> Iterator[Task]:
        for seed in self._seeds:
            for teacher in (GULLIBLE, *DETECTING):
                key = {
                    "seed": seed,
                    "retrained": int(teacher != GULLIBLE),
                    "scenario": teacher[0],
                    "penalty": teacher[1],
                }
                if not store.count(key):
                    opponents = [GULLIBLE, *DETECTING] if teacher == GULLIBLE else [teacher]
                    yield Task(self._reading, teacher, opponents, self._games, seed)
