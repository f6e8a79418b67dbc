"""An attempt in which the solver may answer many times, and keeps its best answer however it is stopped."""

from pathlib import Path
from typing import Literal, NamedTuple

from gamut.analysis.profiles import split_by_player
from gamut.execution.failures import CallFailed, CallRefused
from gamut.execution.workers import Worker
from gamut.solvers import worker_calls
from gamut.solvers.attempt import Attempt
from gamut.solvers.claims import Claim, FlatClaim
from gamut.solvers.journal import Journal, TracePoint
from gamut.solvers.solution import Solution
from gamut.solvers.verifying import KeptActions

EndedBy = Literal["tolerance", "cap", "solver", "error", "crash", "memory"]

PASSED_OVER = "an answer was passed over"
_GRACE_SECONDS = 0.1
"""A solver that is about to yield is given this long past the cap, which spares killing its worker."""


class _Outcome(NamedTuple):
    """What is known of a solver's run besides its journal. The first three are as in an `Ending`."""

    stop: EndedBy
    best: FlatClaim | None = None
    rejected: FlatClaim | None = None
    failure: CallFailed | CallRefused | None = None
    has_slept: bool = False
    """Whether it was the limit on wall time that stopped it."""


class AnytimeAttempt(Attempt):
    """After `run`, it also has a `trace`, and says what it was `ended_by`."""

    trace: list[TracePoint]
    ended_by: EndedBy | None = None
    """None if the solver was never started."""

    def run(self, worker: Worker) -> Solution:
        self.trace = []
        solution = super().run(worker)
        if solution.regret is not None and not self.trace:  # Dominance left one profile.
            self.trace = [TracePoint(solution.cpu_seconds or 0.0, solution.regret)]
        return solution

    @property
    def _needs_a_folder(self) -> bool:
        return True

    def _solve_loaded(self, worker: Worker, folder: str, kept: KeptActions | None) -> Solution:
        actions = self.details.actions_left or self.details.actions
        assert actions is not None, "the game has been made"
        journal = Journal.create(Path(folder, "journal"), sum(actions))
        self._untimed(worker, worker_calls.prepare_tracing, self._instance_for(worker), kept, journal.path)
        outcome = self._follow(worker, journal)
        cap = self._options.cap
        self.ended_by = outcome.stop
        self._cpu_seconds = cap if outcome.stop == "cap" else min(self._cpu_seconds or 0.0, cap)

        best = self._best_verified(worker, journal, actions, kept)
        if claim := outcome.best or outcome.rejected:
            self.details.reported_seconds = claim.reported_seconds
        if best is None:
            return _without_an_answer(outcome, cap)
        solution, last_point = best
        self._record_trace(journal, last_point)
        found_at = self.trace[-1].seconds
        if solution.status == "solved":
            self.ended_by, self._cpu_seconds = "tolerance", found_at
            return solution._replace(detail=outcome.best.detail if outcome.best else "")
        self._cpu_seconds = max(self._cpu_seconds, found_at)  # A killed worker's time is as old as the last poll.
        return _approximate(solution, outcome)

    def _follow(self, worker: Worker, journal: Journal) -> _Outcome:
        cap, tolerance = self._seconds_left, self._options.tolerance
        limits = self._limits(cap + _GRACE_SECONDS)._replace(uncharged_seconds=journal.uncharged_seconds.item)
        try:
            ending = self._once_warm(worker, lambda: self._charged(worker, limits, worker_calls.follow, cap, tolerance))
        except (CallFailed, CallRefused) as failure:
            rejected = (
                FlatClaim(None, None, "it gave something that is no mixed profile", "wrong")
                if journal.has_passed_over
                else None
            )
            if failure.kind == "timeout":
                return _Outcome("cap", rejected=rejected, failure=failure, has_slept=self._seconds_left > 0)
            return _Outcome(failure.kind, rejected=rejected, failure=failure)
        return _Outcome(ending.stop, ending.best, ending.rejected)

    def _best_verified(
        self, worker: Worker, journal: Journal, actions: tuple[int, ...], kept: KeptActions | None
    ) -> tuple[Solution, TracePoint] | None:
        """The better of the journal's best answer and its unchecked one, unless neither is a profile."""
        best = best_gains = best_welfare = None
        for entry in filter(None, [journal.best, journal.unchecked]):
            profile = split_by_player(entry.probabilities, actions)
            solution = self._verify(worker, Claim(profile, entry.steps, ""), kept)
            gains = self.details.gains
            if gains and (best_gains is None or gains.regret < best_gains.regret):
                best = solution, TracePoint(entry.seconds, gains.regret)
                best_gains, best_welfare = gains, self.details.welfare
            if solution.status == "solved":
                break
        self.details.gains, self.details.welfare = best_gains, best_welfare
        if best is None:
            self.details.found = None
        return best

    def _record_trace(self, journal: Journal, last: TracePoint) -> None:
        """It ends with the verified regret, from which the gauge's may differ in the last bits."""
        earlier = [point for point in journal.trace if point.seconds < last.seconds and point.regret > last.regret]
        dominance_seconds = self.details.dominance_seconds or 0.0
        self.trace = [TracePoint(dominance_seconds + seconds, regret) for seconds, regret in [*earlier, last]]


def _without_an_answer(outcome: _Outcome, cap: float) -> Solution:
    """A failure is raised again, to be recorded as in any attempt. But nonsense explains more than a timeout does."""
    rejected = outcome.rejected
    if outcome.failure and not (rejected and outcome.stop == "cap"):
        raise outcome.failure
    if rejected:
        return Solution(rejected.failure or "none", steps=rejected.steps, detail=rejected.detail)
    if outcome.stop == "cap":
        return Solution("timeout", detail=f"no answer within {cap:g} s of CPU")
    return Solution("none")


def _approximate(solution: Solution, outcome: _Outcome) -> Solution:
    """The best answer, with all that a reader should know of how the solver ended."""
    notes = []
    if outcome.best and outcome.best.detail:
        notes.append(outcome.best.detail)
    if outcome.has_slept:
        notes.append("it slept until the limit on wall time")
    if outcome.failure and outcome.stop != "cap":
        notes.append(str(outcome.failure))
        solution = solution._replace(traceback=outcome.failure.traceback, output=outcome.failure.output)
    if outcome.rejected and outcome.rejected.failure:
        notes.append(f"{PASSED_OVER}: {outcome.rejected.detail}")
    return solution._replace(status="approximate", detail="; ".join(notes))
