"""The steps of one solve. Each is a call in the worker, so that each can have its own limits."""

from collections.abc import Iterator
from typing import Generic, Literal, NamedTuple, TypeVar

import numpy as np

from gamut.analysis.dominance import dominated, eliminate
from gamut.analysis.outliers import outlier_ratio
from gamut.analysis.profiles import as_vectors
from gamut.core.arrays import Floats
from gamut.core.limits import TooLarge
from gamut.core.text import printable
from gamut.execution.entrants import Entrant
from gamut.execution.worker_process import cpu_seconds, living_children_seconds
from gamut.games.game import contents
from gamut.solvers import refining
from gamut.solvers.algorithms import UNLIMITED, Loaded, Unsupported, require_table
from gamut.solvers.compact_refining import refine_compact
from gamut.solvers.entrant import load_entrant
from gamut.solvers.restricting import restricted_game
from gamut.solvers.solution import STATUSES, Solution
from gamut.solvers.verifying import KeptActions, Verified, Verifier
from gamut.solvers.warming import NotWarm, require_warm
from gamut.suites.instance import Instance, game_in

Result = TypeVar("Result")

_LONGEST_DETAIL = 500

_LAST_VERIFIER: dict[str, Verifier] = {}
"""That of the last game, by its identity."""
_loaded: Loaded | None = None
"""The solver that `load` prepared for `solve`."""


class Timed(NamedTuple, Generic[Result]):
    result: Result
    cpu_seconds: float


class Claim(NamedTuple):
    """A solver's answer in a plain form, not yet verified."""

    profile: list[Floats] | None
    steps: int | None
    detail: str
    failure: Literal["wrong", "unsupported"] | None = None
    """Why it has no profile, unless the solver gave up."""
    reported_seconds: float | None = None


class Cold(NamedTuple):
    """In place of a claim: warm this method up, and then call again."""

    method: str


class Refusal(NamedTuple):
    """In place of a step's result: why the solver is unsupported on this game."""

    reason: str


class Made(NamedTuple):
    actions: tuple[int, ...]
    outlier_ratio: float | None
    refusal: Refusal | None = None


class _Stopwatch:
    """The CPU time of this process and of all that it starts. Looking for those is kept out of the time."""

    def __init__(self) -> None:
        self._start = living_children_seconds() + cpu_seconds()

    def seconds(self) -> float:
        return max(cpu_seconds() + living_children_seconds() - self._start, 0.0)


def make(instance: Instance, for_dominance: bool) -> Made:
    """A compact game may be too large for dominance, or even for verifying once it is rounded."""
    global _loaded
    _loaded = None
    game = game_in(instance)
    try:
        if for_dominance:
            require_table(contents(game), "removing dominated actions")
        return Made(game.actions, outlier_ratio(_verifier_for(instance).spreads))
    except (Unsupported, TooLarge) as error:
        return Made(game.actions, outlier_ratio=None, refusal=Refusal(str(error)))


def reduce(instance: Instance, strict: bool) -> Timed[KeptActions]:
    payoffs = game_in(instance).payoffs
    np.random.default_rng()  # It is imported on first use, which should not be timed.
    stopwatch = _Stopwatch()
    with np.errstate(all="ignore"):
        _, kept = eliminate(np.ascontiguousarray(payoffs), lambda rows, player: dominated(rows, strict))
    return Timed(kept, stopwatch.seconds())


def load(
    entrant: Entrant, instance: Instance, kept: KeptActions | None, seed: int, tolerance: float, folder: str
) -> str | Refusal:
    """Do all that is not timed, and return where the solver will start."""
    global _loaded
    game = game_in(instance)
    if kept and tuple(map(len, kept)) != game.actions:
        game = restricted_game(game, kept)
    try:
        _loaded = load_entrant(entrant, game, seed, tolerance, folder)
    except (Unsupported, TooLarge) as error:
        return Refusal(str(error))
    return _loaded.start


def solve() -> Timed[Claim | Cold]:
    global _loaded
    assert _loaded is not None, "load comes first"
    stopwatch = _Stopwatch()
    try:
        answer = _loaded.solve()
        returned = answer.profile
        strategies = returned.profile if isinstance(returned, Solution) else returned
        if isinstance(strategies, Iterator):
            strategies = tuple(strategies)  # A generator does its work only now.
    except NotWarm as reached:
        return Timed(Cold(reached.method), 0.0)
    except TooLarge as error:
        return Timed(Claim(None, None, str(error), "unsupported"), 0.0)
    seconds = max(stopwatch.seconds() - _loaded.untimed_seconds(), 0.0)
    _loaded = None

    claim = _claim_in(returned) if isinstance(returned, Solution) else Claim(None, answer.steps, answer.detail)
    claim = claim._replace(reported_seconds=answer.reported_seconds)
    if strategies is None or claim.failure:
        return Timed(claim, seconds)
    profile = as_vectors(strategies)
    if profile is None:
        problem = f"expected one probability vector a player, but got {type(strategies).__name__}"
        return Timed(claim._replace(detail=problem, failure="wrong"), seconds)
    return Timed(claim._replace(profile=profile), seconds)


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


def refine(instance: Instance, seed: int, tolerance: float) -> Timed[Claim | Cold]:
    game = game_in(instance)
    verifier = _verifier_for(instance)
    np.random.default_rng()  # It is imported on first use, which should not be timed.
    stopwatch = _Stopwatch()
    try:
        if contents(game).stays_compact:
            answer = refine_compact(game, verifier, seed, tolerance, require_warm)
        else:
            answer = refining.refine(game.payoffs, verifier.spreads, seed, tolerance, require_warm)
    except NotWarm as reached:
        return Timed(Cold(reached.method), 0.0)
    return Timed(Claim(answer.profile, answer.steps, answer.detail), stopwatch.seconds())


def verify(instance: Instance, kept: KeptActions | None, profile: list[Floats], tolerance: float) -> Verified:
    return _verifier_for(instance).verified(profile, tolerance, kept)


def _verifier_for(instance: Instance) -> Verifier:
    if instance.identity not in _LAST_VERIFIER:
        _LAST_VERIFIER.clear()
        _LAST_VERIFIER[instance.identity] = Verifier(game_in(instance))
    return _LAST_VERIFIER[instance.identity]
