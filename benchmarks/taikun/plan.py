"""The Taikun table's tasks: for each seed, one training against each adversary."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from gamut.benchmarks.runs.layout import Row
from gamut.benchmarks.runs.plan import TaskPlan
from gamut.benchmarks.runs.record import RunRecord
from gamut.benchmarks.runs.store import Store
from gamut.benchmarks.taikun.configuration import TaikunConfiguration
from gamut.benchmarks.taikun.learner import evaluate, train
from gamut.benchmarks.taikun.settings import DETECTING, GULLIBLE, Adversary, Interpretation
from gamut.core.errors import GamutError
from gamut.core.extras import require_installed
from gamut.execution.options import ExecutionOptions
from gamut.execution.workers import CallFailed, Worker

_ADVERSARIES = (GULLIBLE, *DETECTING)
_CURVE_DECIMALS = 4


class Task(NamedTuple):
    """One training, and its tests."""

    interpretation: Interpretation
    trained_against: Adversary
    test_games: int
    seed: int

    def key(self, tested_against: Adversary) -> Row:
        return {"seed": self.seed, "retrained": int(self.trained_against != GULLIBLE), **tested_against._asdict()}


def _tested_against(trained_against: Adversary) -> tuple[Adversary, ...]:
    """The baseline's trader meets every adversary, and a retrained one only its own."""
    return _ADVERSARIES if trained_against == GULLIBLE else (trained_against,)


class TaikunPlan(TaskPlan[Task]):
    def __init__(self, configuration: TaikunConfiguration) -> None:
        self.execution = configuration.part(ExecutionOptions)
        if self.execution.is_local:
            require_installed("Training", "numba")
        self._interpretation = configuration.part(Interpretation)
        self._test_games = configuration.test_games
        # NumPy hashes each seed into its stream, so neighbouring ones are unrelated.
        self._seeds = range(configuration.seed, configuration.seed + configuration.seeds)

        self.record = RunRecord(configuration.fixed_values())
        rows_a_seed = sum(len(_tested_against(adversary)) for adversary in _ADVERSARIES)
        self.planned_rows = len(self._seeds) * rows_a_seed

    def rows_done(self, store: Store) -> int:
        return store.count(below={"seed": self._seeds.stop})

    def missing_tasks(self, store: Store) -> Iterator[Task]:
        for seed in self._seeds:
            for adversary in _ADVERSARIES:
                task = Task(self._interpretation, adversary, self._test_games, seed)
                if not store.count(task.key(adversary)):
                    yield task

    @staticmethod
    def job(task: Task, worker: Worker) -> list[Row]:
        try:
            return worker.call(_train_and_test, task)
        except CallFailed as failure:
            raise GamutError(f"A training failed: {failure}. The same command resumes.") from None


def _train_and_test(task: Task) -> list[Row]:
    policy, curve = train(task.interpretation, task.trained_against, task.seed)
    rows: list[Row] = []
    for adversary in _tested_against(task.trained_against):
        tally = evaluate(policy, task.interpretation.rules(adversary), task.test_games, task.seed)
        row = {**task.key(adversary), "games": task.test_games, **tally._asdict()}
        if adversary == task.trained_against:
            row["curve"] = json.dumps([round(share, _CURVE_DECIMALS) for share in curve])
        rows.append(row)
    return rows
