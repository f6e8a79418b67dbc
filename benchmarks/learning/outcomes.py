"""Having matches played in a worker. A match's outcome is its measures, or else its failure and whose that was."""

from collections.abc import Sequence

from gamut.benchmarks.learning import worker_calls
from gamut.benchmarks.learning.blame import SEATS, AtFault
from gamut.benchmarks.learning.measures import MatchLength
from gamut.benchmarks.learning.worker_calls import Match
from gamut.benchmarks.runs.layout import Row
from gamut.execution.failures import CallFailed, CallRefused
from gamut.execution.user_code import IMPORT_LIMITS
from gamut.execution.workers import JOB_SHARE, Limits, Worker
from gamut.learners.matches import Pairing

_OUR_LIMITS = Limits(memory_bytes=JOB_SHARE)


def built_in_outcomes(pairing: Pairing, matches: Sequence[Match], length: MatchLength, worker: Worker) -> list[Row]:
    try:
        return worker.call(worker_calls.play_matches, pairing, matches, length, limits=_OUR_LIMITS)
    except (CallFailed, CallRefused) as failure:
        if len(matches) == 1:
            return [_failed(failure, "neither")]
    # One at a time, so that only the match that fails is lost.
    return [row for match in matches for row in built_in_outcomes(pairing, [match], length, worker)]


def own_outcome(pairing: Pairing, match: Match, length: MatchLength, limits: Limits, worker: Worker) -> Row:
    """For a pairing with a user's agent in one seat or both."""
    own_agents = {seat: agent.code for seat, agent in zip(SEATS, pairing, strict=True) if agent.code}
    suspect: AtFault = "neither"
    try:
        worker.call(worker_calls.prepare_match, pairing, match, limits=_OUR_LIMITS)
        for seat, code in own_agents.items():
            suspect = seat
            worker.call(worker_calls.load_agent, code, limits=IMPORT_LIMITS, keep_children=True)
        if len(own_agents) > 1:
            suspect = "either"
        outcome = worker.call(worker_calls.play_own_match, pairing, match, length, limits=limits)
    except (CallFailed, CallRefused) as failure:
        return _failed(failure, suspect)
    if outcome["status"] == "played":
        return outcome
    return {**outcome, "output": worker.note_failure(str(outcome["traceback"]))}


def _failed(failure: CallFailed | CallRefused, at_fault: AtFault) -> Row:
    return {
        "status": failure.kind,
        "detail": str(failure),
        "traceback": failure.traceback,
        "output": failure.output,
        "at_fault": at_fault,
    }
