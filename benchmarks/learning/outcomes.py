"""Having matches played in a worker. A match's outcome is its measures, or else its failure and whose that was."""

from collections.abc import Sequence

from gamut.benchmarks.learning import worker_calls
from gamut.benchmarks.learning.blame import SEATS, AtFault
from gamut.benchmarks.learning.worker_calls import Match, MatchSettings, Pairing, is_small, runs_compiled
from gamut.benchmarks.runs.layout import Row
from gamut.execution.failures import CallFailed, CallRefused
from gamut.execution.user_code import IMPORT_LIMITS
from gamut.execution.workers import JOB_SHARE, Limits, Worker
from gamut.learners.state import LANES

_OUR_LIMITS = Limits(memory_bytes=JOB_SHARE)
_SECONDS_TO_COMPILE = 60


def outcomes_of(
    pairing: Pairing, matches: Sequence[Match], settings: MatchSettings, limits: Limits, worker: Worker
) -> list[Row]:
    """The matches have one size and one `row_seat`. `limits` are those of one match with a user's agent."""
    most_at_once = _most_in_one_call(pairing, matches)
    outcomes: list[Row] = []
    for first in range(0, len(matches), most_at_once):
        together = matches[first : first + most_at_once]
        rows = _outcomes_together(pairing, together, settings, limits, worker)
        if len(rows) < len(together):
            # One at a time, so that only the match that fails is lost.
            rows = [row for match in together for row in _outcomes_together(pairing, [match], settings, limits, worker)]
        outcomes += rows
    return outcomes


def _most_in_one_call(pairing: Pairing, matches: Sequence[Match]) -> int:
    """A call with a user's agent has one cap, so it takes only what is played side by side."""
    if not any(agent.code for agent in pairing):
        return len(matches)
    return LANES if all(map(runs_compiled, pairing)) and is_small(matches[0].actions) else 1


def _outcomes_together(
    pairing: Pairing, matches: Sequence[Match], settings: MatchSettings, limits: Limits, worker: Worker
) -> list[Row]:
    """A row for each match, or only one if any of them fails."""
    own_agents = {seat: agent.code for seat, agent in zip(SEATS, pairing, strict=True) if agent.code}
    suspect: AtFault = "neither"
    try:
        if not own_agents:
            return worker.call(worker_calls.play_built_in, pairing, matches, settings, limits=_OUR_LIMITS)
        worker.call(worker_calls.prepare, pairing, matches, limits=_OUR_LIMITS)
        for seat, code in own_agents.items():
            suspect = seat
            worker.call(worker_calls.load_agent, code, limits=IMPORT_LIMITS, keep_children=True)
            if code.runs_compiled:
                worker.call(worker_calls.compile_rule, code, seat, matches[0], settings, limits=_to_compile(limits))
        if len(own_agents) > 1:
            suspect = "either"
        outcomes = worker.call(worker_calls.play_own, pairing, matches, settings, limits=limits)
    except (CallFailed, CallRefused) as failure:
        return [_failed(failure, suspect)]
    first, *_ = outcomes
    if first["status"] == "error":
        return [{**first, "output": worker.note_failure(str(first["traceback"]))}]
    return outcomes


def _to_compile(limits: Limits) -> Limits:
    """Compiling runs the rule's `__init__`, which may never end."""
    return limits._replace(
        cpu_seconds=limits.cpu_seconds + _SECONDS_TO_COMPILE, wall_seconds=limits.wall_seconds + 2 * _SECONDS_TO_COMPILE
    )


def _failed(failure: CallFailed | CallRefused, at_fault: AtFault) -> Row:
    return {
        "status": failure.kind,
        "detail": str(failure),
        "traceback": failure.traceback,
        "output": failure.output,
        "at_fault": at_fault,
    }
