"""An attempt at all the equilibria of a game, or at a correlated one."""

from gamut.execution.workers import Worker
from gamut.solvers import concept_calls
from gamut.solvers.attempt import Attempt
from gamut.solvers.concept_calls import Numbers
from gamut.solvers.solution import Solution
from gamut.solvers.verifying import KeptActions


class ConceptAttempt(Attempt):
    """After `run`, it also has the solver's `answer`, unless that was no list of profiles or array of numbers."""

    answer: Numbers | None = None

    @property
    def _needs_a_folder(self) -> bool:
        return True

    def _solve_loaded(self, worker: Worker, folder: str, kept: KeptActions | None) -> Solution:
        assert self.details.actions is not None, "the game has been made"
        claim, self.answer = self._timed(worker, concept_calls.solve, self._concept, self.details.actions)
        self.details.reported_seconds = claim.reported_seconds
        if self.answer is None:
            return Solution(claim.failure or "none", steps=claim.steps, detail=claim.detail)
        tolerance, cap = self._options.tolerance, self._options.cap
        solution, self.details.welfare, self.details.found = self._untimed(
            worker, concept_calls.judge, self._instance_for(worker), self._concept, self.answer, tolerance, cap
        )
        return solution._replace(steps=claim.steps, detail=solution.detail or claim.detail)
