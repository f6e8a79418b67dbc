"""What a solver returns or yields, which may be anything, as plain data that can be verified."""

import contextlib
import itertools
from collections.abc import Generator, Iterator
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from gamut.analysis.profiles import as_vectors, why_wrong_lengths
from gamut.core.arrays import Floats
from gamut.core.spelling import option
from gamut.core.text import printable
from gamut.solvers.algorithms import UNLIMITED, Answer, Loaded
from gamut.solvers.solution import STATUSES, Solution
from gamut.solvers.solver_clock import SolverClock

_LONGEST_DETAIL = 500

Failure = Literal["wrong", "unsupported"]


class Claim(NamedTuple):
    """A solver's answer in a plain form, not yet verified."""

    profile: list[Floats] | None
    steps: int | None
    detail: str
    failure: Failure | None = None
    """Why it has no profile, unless the solver gave up."""
    reported_seconds: float | None = None


class FlatClaim(NamedTuple):
    """A `Claim` whose profile has the right lengths, and is one vector. That is quick with any number of players."""

    probabilities: Floats | None
    steps: int | None
    detail: str
    failure: Failure | None = None
    reported_seconds: float | None = None


def with_all_strategies(answer: Answer) -> Answer:
    """A generator of the players' strategies does its work only now. One of whole profiles is not followed."""
    returned: Any = answer.profile
    if isinstance(returned, Solution) and isinstance(returned.profile, Iterator):
        return answer._replace(profile=returned._replace(profile=list(returned.profile)))
    if not isinstance(returned, Iterator):
        return answer
    strategies: list[Any] = []
    for yielded in returned:
        if not strategies and not _is_a_strategy(yielded):
            detail = (
                f"expected one strategy a player; yielding whole profiles is for a benchmark with {option('anytime')}"
            )
            return Answer(None, detail=detail, is_wrong=True)
        strategies.append(yielded)
    return answer._replace(profile=strategies)


def _is_a_strategy(yielded: object) -> bool:
    vectors = as_vectors([yielded])  # type: ignore[list-item]
    return vectors is not None and vectors[0].ndim == 1


def claim_of(answer: Answer) -> Claim:
    """The answer must be `with_all_strategies`."""
    claim, strategies = unpacked(answer)
    if strategies is None or claim.failure:
        return claim
    profile = as_vectors(strategies)
    if profile is None:
        problem = f"expected one probability vector a player, but got {type(strategies).__name__}"
        return claim._replace(detail=problem, failure="wrong")
    return claim._replace(profile=profile)


def unpacked(answer: Answer) -> tuple[Claim, Any]:
    """All that the answer says besides its profile, and then that profile as it was given."""
    returned = answer.profile
    if isinstance(returned, Solution):
        return _claim_in(returned), returned.profile
    failure: Failure | None = "wrong" if answer.is_wrong else None
    return Claim(None, answer.steps, answer.detail, failure, answer.reported_seconds), returned


def _claim_in(solution: Solution) -> Claim:
    """What a user's Solution says besides its profile. The statuses of the limits are not a solver's to give."""
    status, steps = solution.status, solution.steps
    if not (isinstance(status, str) and status in STATUSES):
        return Claim(None, None, f"expected a status such as 'solved', but got {status!r:.100}", "wrong")
    if steps is not None and not (isinstance(steps, (int, np.integer)) and 0 <= steps <= UNLIMITED):
        return Claim(None, None, f"expected a count of steps, but got {steps!r:.100}", "wrong")
    count = None if steps is None else int(steps)
    if status == "solved" and solution.profile is None:
        return Claim(None, count, "the Solution is called solved, but has no profile", "wrong")
    detail = printable(str(solution.detail or "")[:_LONGEST_DETAIL])
    return Claim(None, count, detail, "unsupported" if status == "unsupported" else None)


def claims_of(loaded: Loaded, actions: tuple[int, ...], clock: SolverClock) -> Generator[list[FlatClaim], None, None]:
    """Run any solver as an anytime one. Each batch has the answers that came together, and may be empty."""
    if loaded.progress:
        for found in clock.charging(loaded.progress):
            yield [FlatClaim(found.probabilities, found.steps, found.detail)] if found else []
    elif loaded.printed_answers:
        with contextlib.closing(loaded.printed_answers()) as batches:
            for batch in batches:
                yield [_flat_claim(answer, actions) for answer in batch]
    else:
        for answer in clock.charging(lambda: _answers_of(loaded, len(actions))):
            yield [_flat_claim(answer, actions)] if answer else []


def _answers_of(loaded: Loaded, players: int) -> Iterator[Answer | None]:
    """Those of a function that returns one, or that yields them."""
    answer = loaded.solve()
    if not isinstance(answer.profile, Iterator):
        yield with_all_strategies(answer)
        return
    for profile in _profiles_in(answer.profile, players):
        yield None if profile is None else with_all_strategies(Answer(profile))


def _profiles_in(generator: Iterator[Any], players: int) -> Iterator[Any]:
    """All that it yields, and then what it returns. But if it yields the players' strategies, those are one profile."""
    try:
        first = next(generator)
    except StopIteration as end:
        yield end.value
        return
    if _is_a_strategy(first):
        yield [first, *itertools.islice(generator, players)]
        return
    yield first
    returned = yield from cast(Generator[Any, None, Any], generator)
    yield returned


def _flat_claim(answer: Answer, actions: tuple[int, ...]) -> FlatClaim:
    """A solver may yield a million times, so the usual forms of a profile take a short way."""
    claim, strategies = unpacked(answer)
    probabilities = None if claim.failure else _joined(strategies, actions)
    if probabilities is None:
        claim = claim_of(answer)
    if claim.profile is not None:
        if problem := why_wrong_lengths(claim.profile, actions):
            return FlatClaim(None, claim.steps, problem, "wrong")
        probabilities = np.concatenate(claim.profile)
    return FlatClaim(probabilities, claim.steps, claim.detail, claim.failure, claim.reported_seconds)


def _joined(strategies: Any, actions: tuple[int, ...]) -> Floats | None:
    """None unless these are sequences of real numbers, of the right lengths."""
    if not isinstance(strategies, (list, tuple, np.ndarray)):
        return None
    try:
        if isinstance(strategies, np.ndarray) and strategies.ndim == 2:
            players, count = strategies.shape
            fits = actions == (count,) * players
            return strategies.astype(float, casting="same_kind").ravel() if fits else None
        if tuple(map(len, strategies)) != actions:
            return None
        probabilities: Floats = np.concatenate(strategies, dtype=float)
    except (TypeError, ValueError):
        return None
    return probabilities if probabilities.ndim == 1 else None
