"""One solver on one game, under the rules of a benchmark, ending in one of the statuses."""

import contextlib
import tempfile
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from gamut.core.checks import positive_number
from gamut.core.errors import GamutError, require
from gamut.execution.entrants import Entrant
from gamut.execution.options import ExecutionOptions
from gamut.execution.workers import CallFailed, Limits, Worker, most_memory
from gamut.solvers import worker_calls
from gamut.solvers.algorithms import Answer
from gamut.solvers.entrant import takes, version_of
from gamut.solvers.worker_calls import Solution
from gamut.suites.instance import Instance, size_columns

Result = TypeVar("Result")

DOMINANCE = ("none", "strict", "weak")
STATUSES = ("solved", "timeout", "none", "wrong", "error", "crash", "memory", "unsupported")
BY_DOMINANCE = "dominance left one profile"
_LOADING_WALL_SECONDS = 1800


class SolveOptions(NamedTuple):
    cap: float = 60.0
    tolerance: float = 1e-6
    memory: float | None = None
    """Megabytes."""
    dominance: str = "none"

    def checked(self) -> "SolveOptions":
        cap, tolerance = positive_number("cap", self.cap), positive_number("tolerance", self.tolerance)
        require(tolerance < 1, "The tolerance is a share of the payoff range, so it must be below 1.")
        require(self.dominance in DOMINANCE, f"dominance must be none, strict or weak, not {self.dominance!r}.")
        return SolveOptions(
            cap, tolerance, None if self.memory is None else positive_number("memory", self.memory), self.dominance
        )


class Attempt:
    """`run` it once. `columns` then holds what a benchmark stores besides the solution."""

    def __init__(
        self, entrant: Entrant, instance: Instance, seed: int, rules: SolveOptions, where: ExecutionOptions
    ) -> None:
        self._entrant, self._instance, self._seed, self._rules, self._where = entrant, instance, seed, rules, where
        self._memory = 1e6 * rules.memory if rules.memory else most_memory()
        self._spent: float | None = None
        self.columns: dict[str, Any] = {"version": version_of(entrant)}

    def run(self, worker: Worker) -> Solution:
        files = tempfile.TemporaryDirectory(prefix="gamut-") if self._entrant.program else contextlib.nullcontext("")
        with files as folder:
            try:
                solution = self._steps(worker, folder)
            except CallFailed as failure:
                solution = Solution(failure.kind, detail=str(failure))
            except GamutError as error:
                solution = Solution("error", detail=str(error))
        return solution._replace(cpu_seconds=self._rules.cap if solution.status == "timeout" else self._spent)

    def _untimed(self, worker: Worker, step: Callable[..., Result], *arguments: Any) -> Result:
        limits = Limits(wall_seconds=max(_LOADING_WALL_SECONDS, self._rules.cap), memory_bytes=self._memory)
        try:
            return worker.call(step, *arguments, limits=limits, keep_children=True)
        except CallFailed as failure:
            raise CallFailed(failure.kind, f"in the step '{step.__name__}', not the solve: {failure}") from None

    def _timed(self, worker: Worker, step: Callable[..., tuple[Result, float]], *arguments: Any) -> Result:
        self._spent = self._spent or 0.0
        left = self._rules.cap - self._spent
        limits = self._where.limits(left)._replace(memory_bytes=self._memory)
        try:
            result, taken = worker.call(step, *arguments, limits=limits)
        except CallFailed as failure:
            self._spent += failure.cpu_seconds
            raise
        self._spent += taken
        if taken > left:
            raise CallFailed("timeout", f"answered only after {self._spent:.3g} s of CPU")
        return result

    def _steps(self, worker: Worker, folder: str) -> Solution:
        rules, started = self._rules, time.perf_counter()
        actions = self._untimed(worker, worker_calls.make, self._instance)
        self.columns |= size_columns(actions)
        if not takes(self._entrant, len(actions)):
            return Solution("unsupported", detail=f"this solver is for two players, not {len(actions)}")
        # The worker now has the game, so its table or file need not travel with every call.
        known, kept = self._instance._replace(game=None, file=None), None
        if rules.dominance != "none":
            kept = self._timed(worker, worker_calls.reduce, known, rules.dominance == "strict")
            self.columns |= {"dominance_seconds": self._spent, "actions_left": ",".join(str(len(own)) for own in kept)}
        answer = Answer([np.ones(1)] * len(actions), 0, BY_DOMINANCE)
        if kept is None or max(map(len, kept)) > 1:
            self.columns["start"] = self._untimed(
                worker, worker_calls.load, self._entrant, known, kept, self._seed, rules.tolerance, folder
            )
            self.columns["setup_seconds"] = time.perf_counter() - started - (self._spent or 0.0)
            answer = self._timed(worker, worker_calls.solve)
        if isinstance(answer.profile, list):
            instance = known if worker.running else self._instance
            solution = self._untimed(worker, worker_calls.verify, instance, kept, answer.profile, rules.tolerance)
        else:
            solution = Solution("none" if answer.profile is None else "wrong", detail=answer.profile or "")
        return solution._replace(steps=answer.steps, detail=solution.detail or answer.detail)
