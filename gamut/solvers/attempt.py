"""One solver on one game, under limits, ending in one of the statuses."""

import contextlib
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

import numpy as np

from gamut.analysis.gains import Gains
from gamut.execution.entrants import Entrant
from gamut.execution.failures import CallFailed, CallRefused
from gamut.execution.options import ExecutionOptions
from gamut.execution.workers import JOB_SHARE, Limits, Worker
from gamut.solvers import worker_calls
from gamut.solvers.algorithms import LINEAR_PROGRAM, Conditions
from gamut.solvers.claims import Claim
from gamut.solvers.concepts import Concept
from gamut.solvers.entrant import why_not_taken
from gamut.solvers.options import SolveOptions
from gamut.solvers.solution import Solution
from gamut.solvers.verifying import KeptActions, rounding_hint
from gamut.solvers.warming import warm_up
from gamut.solvers.worker_calls import Cold, Refusal, Timed
from gamut.suites.instance import Instance

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

BY_DOMINANCE = "dominance left one profile"
_LOADING_WALL_SECONDS = 1800


@dataclass
class AttemptDetails:
    """What is known besides the solution. Each is None if the attempt did not get that far."""

    actions: tuple[int, ...] | None = None
    actions_left: tuple[int, ...] | None = None
    dominance_seconds: float | None = None
    setup_seconds: float | None = None
    start: str | None = None
    outlier_ratio: float | None = None
    reported_seconds: float | None = None
    gains: Gains | None = None
    welfare: float | None = None
    found: int | None = None
    """How many of the equilibria that were sought the answer has."""
    parameters: Mapping[str, object] | None = None
    reached_kernels: bool = False
    """Whether `auto` came to a method that it first had to compile."""


class Attempt:
    """`run` it once, and then read its `details`."""

    def __init__(
        self,
        entrant: Entrant,
        instance: Instance,
        seed: int,
        options: SolveOptions,
        execution: ExecutionOptions,
        concept: Concept = "nash",
    ) -> None:
        self.details = AttemptDetails()
        self._entrant = entrant
        self._instance = instance
        # Once the worker has the game, its table or file need not travel with every call.
        self._known_instance = instance._replace(content=None)
        self._seed = seed
        self._options = options
        self._execution = execution
        self._concept = concept
        self._memory_bytes = 1e6 * options.memory if options.memory else JOB_SHARE
        self._cpu_seconds: float | None = None

    def run(self, worker: Worker) -> Solution:
        with contextlib.ExitStack() as stack:
            folder = ""
            if self._needs_a_folder:
                folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="gamut-", ignore_cleanup_errors=True))
            try:
                solution = self._solve(worker, folder)
            except (CallFailed, CallRefused) as failure:
                solution = Solution(
                    failure.kind, detail=str(failure), traceback=failure.traceback, output=failure.output
                )
            if solution.status in ("none", "wrong"):  # While the folder lasts, since its files may fill the disk.
                solution = solution._replace(output=worker.note_failure(solution.detail))
        return solution._replace(cpu_seconds=self._options.cap if solution.status == "timeout" else self._cpu_seconds)

    @property
    def _needs_a_folder(self) -> bool:
        return bool(self._entrant.program)

    @property
    def _table_needed_for(self) -> str:
        if self._concept != "nash":
            return f"the concept {self._concept}"
        return "" if self._options.dominance == "none" else "removing dominated actions"

    @property
    def _seconds_left(self) -> float:
        return self._options.cap - (self._cpu_seconds or 0.0)

    def _solve(self, worker: Worker, folder: str) -> Solution:
        started = time.perf_counter()
        made = self._untimed(worker, worker_calls.make, self._instance, self._table_needed_for)
        self.details.actions, self.details.outlier_ratio = made.actions, made.outlier_ratio
        self.details.parameters = made.parameters
        players = len(made.actions)
        if reason := why_not_taken(self._entrant, players, self._concept):
            return Solution("unsupported", detail=reason)
        if made.refusal:
            return Solution("unsupported", detail=made.refusal.reason)

        kept = self._remove_dominated_actions(worker)
        if kept and all(len(actions) == 1 for actions in kept):
            return self._verify(worker, Claim([np.ones(1)] * players, steps=0, detail=BY_DOMINANCE), kept)

        instance = self._instance_for(worker)
        conditions = Conditions(self._seed, self._options.tolerance, self._seconds_left, self._concept)
        start = self._untimed(worker, worker_calls.load, self._entrant, instance, kept, conditions, folder)
        if isinstance(start, Refusal):
            return Solution("unsupported", detail=start.reason)
        self.details.start = start
        self.details.setup_seconds = time.perf_counter() - started - (self._cpu_seconds or 0.0)
        return self._solve_loaded(worker, folder, kept)

    def _solve_loaded(self, worker: Worker, folder: str, kept: KeptActions | None) -> Solution:
        claim = self._once_warm(worker, lambda: self._timed(worker, worker_calls.solve))
        return self._verify(worker, claim, kept)

    def refine(self, worker: Worker, solution: Solution) -> Solution:
        """After `run`, spend what is left of the cap on a gain that only outliers let pass. Failing that, keep it."""
        tolerance = self._options.tolerance
        gains = self.details.gains
        if gains is None or self.details.outlier_ratio == 1 or gains.share_of_ordinary_range <= tolerance:
            return solution
        try:
            arguments = self._instance_for(worker), self._seed, tolerance
            claim = self._once_warm(worker, lambda: self._timed(worker, worker_calls.refine, *arguments))
            if claim.profile is not None:
                solution = self._verify(worker, claim._replace(steps=solution.steps), kept=None)
        except CallFailed as failure:
            solution = solution._replace(detail=f"{solution.detail}; the search for a smaller gain ended: {failure}")
        return solution._replace(cpu_seconds=min(self._cpu_seconds or 0.0, self._options.cap))

    def _remove_dominated_actions(self, worker: Worker) -> KeptActions | None:
        if self._options.dominance == "none":
            return None
        strict = self._options.dominance == "strict"
        kept = self._timed(worker, worker_calls.reduce, self._instance_for(worker), strict)
        self.details.dominance_seconds = self._cpu_seconds
        self.details.actions_left = tuple(map(len, kept))
        return kept

    def _verify(self, worker: Worker, claim: Claim, kept: KeptActions | None) -> Solution:
        self.details.reported_seconds = claim.reported_seconds
        if claim.profile is None:
            return Solution(claim.failure or "none", steps=claim.steps, detail=claim.detail)
        (solution, self.details.gains), self.details.welfare = self._untimed(
            worker, worker_calls.verify, self._instance_for(worker), kept, claim.profile, self._options.tolerance
        )
        self.details.found = int(solution.status == "solved")
        detail = solution.detail or claim.detail
        if solution.status == "wrong" and self._entrant.program:
            detail += rounding_hint(claim.profile)
        return solution._replace(steps=claim.steps, detail=detail)

    def _instance_for(self, worker: Worker) -> Instance:
        """A worker that was restarted since the first step needs the whole game again."""
        return self._known_instance if worker.running else self._instance

    def _untimed(self, worker: Worker, step: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        limits = Limits(wall_seconds=max(_LOADING_WALL_SECONDS, self._options.cap), memory_bytes=self._memory_bytes)
        try:
            return worker.call(step, *arguments, limits=limits, keep_children=True)
        except CallFailed as failure:
            failure.args = (f"in the step '{step.__name__}', not the solve: {failure}",)  # The rest of it stays.
            raise

    def _once_warm(self, worker: Worker, step: Callable[[], Result | Cold]) -> Result:
        """A step that reaches a cold method starts again, so its time is the same as in a worker that was warm."""
        while isinstance(reply := step(), Cold):
            self.details.reached_kernels = reply.method != LINEAR_PROGRAM
            started = time.perf_counter()
            self._untimed(worker, warm_up, reply.method)
            self.details.setup_seconds = (self.details.setup_seconds or 0.0) + time.perf_counter() - started
        return reply

    def _timed(self, worker: Worker, step: Callable[[*Arguments], Timed[Result]], *arguments: *Arguments) -> Result:
        result = self._charged(worker, self._limits(self._seconds_left), step, *arguments)
        if self._seconds_left < 0 and not self._execution.debug:
            raise CallFailed("timeout", f"answered only after {self._cpu_seconds:.3g} s of CPU")
        return result

    def _limits(self, cap: float) -> Limits:
        return self._execution.limits(cap)._replace(memory_bytes=self._memory_bytes)

    def _charged(
        self, worker: Worker, limits: Limits, step: Callable[[*Arguments], Timed[Result]], *arguments: *Arguments
    ) -> Result:
        """Call the step, and add its time to the attempt's, whether it fails or not."""
        self._cpu_seconds = self._cpu_seconds or 0.0
        try:
            timed = worker.call(step, *arguments, limits=limits)
        except CallFailed as failure:
            self._cpu_seconds += failure.cpu_seconds
            raise
        self._cpu_seconds += timed.cpu_seconds
        return timed.result
