"""The steps of one solve. Each is a call in the worker, so that each can have its own limits."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from gamut.analysis.dominance import dominated, eliminate
from gamut.analysis.outliers import outlier_ratio
from gamut.core.arrays import Floats
from gamut.core.limits import TooLarge
from gamut.execution.entrants import Entrant
from gamut.execution.stopwatch import Stopwatch
from gamut.games.game import contents
from gamut.solvers import refining
from gamut.solvers.algorithms import Conditions, Loaded, Unsupported, require_table
from gamut.solvers.claims import Claim, claim_of, claims_of, with_all_strategies
from gamut.solvers.compact_refining import refine_compact
from gamut.solvers.entrant import load_entrant
from gamut.solvers.gauge import RegretGauge
from gamut.solvers.journal import Journal
from gamut.solvers.restricting import restricted_game
from gamut.solvers.solver_clock import SolverClock
from gamut.solvers.tracing import Ending, Tracer
from gamut.solvers.verifying import KeptActions, Verified, Verifier
from gamut.solvers.warming import NotWarm, require_warm
from gamut.suites.instance import Instance, game_in

Result = TypeVar("Result")

_LAST_VERIFIER: dict[str, Verifier] = {}
"""That of the last game, by its identity."""
_loaded: Loaded | None = None
"""The solver that `load` prepared for `solve` or `follow`."""
_tracing: tuple[RegretGauge, Journal] | None = None
"""What `prepare_tracing` made for `follow`."""


class Timed(NamedTuple, Generic[Result]):
    result: Result
    cpu_seconds: float


class Cold(NamedTuple):
    """In place of a claim: warm this method up, and then call again."""

    method: str


class Refusal(NamedTuple):
    """In place of a step's result: why the solver is unsupported on this game."""

    reason: str


class Made(NamedTuple):
    actions: tuple[int, ...]
    outlier_ratio: float | None
    parameters: Mapping[str, object]
    refusal: Refusal | None = None


def make(instance: Instance, table_needed_for: str) -> Made:
    """`table_needed_for` is empty unless something needs the whole table.

    A compact game may be too large for that, or even for verifying once it is rounded.
    """
    global _loaded, _tracing
    _loaded = _tracing = None
    game = game_in(instance)
    try:
        if table_needed_for:
            require_table(contents(game), table_needed_for)
        return Made(game.actions, outlier_ratio(verifier_for(instance).spreads), game.params)
    except (Unsupported, TooLarge) as error:
        return Made(game.actions, outlier_ratio=None, parameters=game.params, refusal=Refusal(str(error)))


def reduce(instance: Instance, strict: bool) -> Timed[KeptActions]:
    payoffs = game_in(instance).payoffs
    np.random.default_rng()  # It is imported on first use, which should not be timed.
    stopwatch = Stopwatch()
    with np.errstate(all="ignore"):
        _, kept = eliminate(np.ascontiguousarray(payoffs), lambda rows, player: dominated(rows, strict))
    return Timed(kept, stopwatch.seconds())


def load(
    entrant: Entrant, instance: Instance, kept: KeptActions | None, conditions: Conditions, folder: str
) -> str | Refusal:
    """Do all that is not timed, and return where the solver will start."""
    global _loaded
    game = game_in(instance)
    if kept and tuple(map(len, kept)) != game.actions:
        game = restricted_game(game, kept)
    try:
        _loaded = load_entrant(entrant, game, conditions, folder)
    except (Unsupported, TooLarge) as error:
        return Refusal(str(error))
    return _loaded.start


def take_loaded() -> Loaded:
    """For a solve that never starts again."""
    global _loaded
    assert _loaded is not None, "load comes first"
    loaded, _loaded = _loaded, None
    return loaded


def solve() -> Timed[Claim | Cold]:
    global _loaded
    assert _loaded is not None, "load comes first"
    stopwatch = Stopwatch()
    try:
        answer = with_all_strategies(_loaded.solve())
    except NotWarm as reached:
        return Timed(Cold(reached.method), 0.0)
    except TooLarge as error:
        return Timed(Claim(None, None, str(error), "unsupported"), 0.0)
    seconds = max(stopwatch.seconds() - _loaded.untimed_seconds(), 0.0)
    _loaded = None
    return Timed(claim_of(answer), seconds)


def prepare_tracing(instance: Instance, kept: KeptActions | None, journal: Path) -> None:
    global _tracing
    gauge = RegretGauge(game_in(instance), kept)
    _tracing = gauge, Journal(journal, sum(gauge.actions))


def follow(cap: float, tolerance: float) -> Timed[Ending | Cold]:
    """In place of `solve`, in an anytime run."""
    assert _loaded is not None, "load comes first"
    assert _tracing is not None, "prepare_tracing comes first"
    gauge, journal = _tracing
    journal.clear()  # This may be a second start, after a method was warmed up.
    clock = SolverClock(_loaded, cap)
    try:
        with contextlib.closing(claims_of(_loaded, gauge.actions, clock)) as batches:
            ending = Tracer(clock, gauge, journal, cap, tolerance).follow(batches)
            return Timed(ending, clock.seconds)
    except NotWarm as reached:
        return Timed(Cold(reached.method), 0.0)


def refine(instance: Instance, seed: int, tolerance: float) -> Timed[Claim | Cold]:
    game = game_in(instance)
    verifier = verifier_for(instance)
    np.random.default_rng()  # It is imported on first use, which should not be timed.
    stopwatch = Stopwatch()
    try:
        if contents(game).stays_compact:
            answer = refine_compact(game, verifier, seed, tolerance, require_warm)
        else:
            answer = refining.refine(game.payoffs, verifier.spreads, seed, tolerance, require_warm)
    except NotWarm as reached:
        return Timed(Cold(reached.method), 0.0)
    return Timed(Claim(answer.profile, answer.steps, answer.detail), stopwatch.seconds())


def verify(
    instance: Instance, kept: KeptActions | None, profile: list[Floats], tolerance: float
) -> tuple[Verified, float | None]:
    """With its welfare, if it is a mixed profile."""
    verifier = verifier_for(instance)
    verified = verifier.verified(profile, tolerance, kept)
    whole = verified.solution.profile
    return verified, verifier.welfare(whole) if whole else None


def verifier_for(instance: Instance) -> Verifier:
    if instance.identity not in _LAST_VERIFIER:
        _LAST_VERIFIER.clear()
        _LAST_VERIFIER[instance.identity] = Verifier(game_in(instance))
    return _LAST_VERIFIER[instance.identity]
