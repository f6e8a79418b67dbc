"""The steps of one solve. Each is a call in the worker, so that each can have its own limits."""

from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from gamut.analysis.dominance import dominated, eliminate, restricted
from gamut.analysis.regret import largest_gains
from gamut.core.arrays import Floats, Ints
from gamut.execution.entrants import Entrant
from gamut.execution.worker_process import cpu_seconds, living_children_seconds
from gamut.games.game import Game
from gamut.solvers.algorithms import Loaded
from gamut.solvers.entrant import load_entrant
from gamut.solvers.solution import Solution
from gamut.suites.instance import Instance, game_in

Result = TypeVar("Result")
KeptActions = list[Ints]
"""Each player's actions that dominance did not remove."""

_LEAST_PROBABILITY_ERROR = 1e-9
_MOST_PROBABILITY_ERROR = 1e-3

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
    is_malformed: bool = False
    """Whether the solver returned something other than vectors of numbers or None."""


class Verified(NamedTuple):
    solution: Solution
    gain: float | None = None
    """The most that any player gains by deviating, in payoff units."""


class _Stopwatch:
    """The CPU time of this process and of all that it starts. Looking for those is kept out of the time."""

    def __init__(self) -> None:
        self._start = living_children_seconds() + cpu_seconds()

    def seconds(self) -> float:
        return max(cpu_seconds() + living_children_seconds() - self._start, 0.0)


def make(instance: Instance) -> tuple[int, ...]:
    """Make the game, and return each player's number of actions."""
    global _loaded
    _loaded = None
    return game_in(instance).actions


def reduce(instance: Instance, strict: bool) -> Timed[KeptActions]:
    payoffs = game_in(instance).payoffs
    np.random.default_rng()  # It is imported on first use, which should not be timed.
    stopwatch = _Stopwatch()
    with np.errstate(all="ignore"):
        _, kept = eliminate(np.ascontiguousarray(payoffs), lambda rows, player: dominated(rows, strict))
    return Timed(kept, stopwatch.seconds())


def load(
    entrant: Entrant, instance: Instance, kept: KeptActions | None, seed: int, tolerance: float, folder: str
) -> str:
    """Do all that is not timed, and return where the solver will start."""
    global _loaded
    game = game_in(instance)
    if kept and tuple(map(len, kept)) != game.actions:
        game = Game(restricted(game.payoffs, kept))
    _loaded = load_entrant(entrant, game, seed, tolerance, folder)
    return _loaded.start


def solve() -> Timed[Claim]:
    global _loaded
    assert _loaded is not None, "load comes first"
    loaded, _loaded = _loaded, None
    stopwatch = _Stopwatch()
    answer = loaded.solve()
    # A generator does its work only now.
    strategies = list(answer.profile) if isinstance(answer.profile, Iterator) else answer.profile
    seconds = stopwatch.seconds()

    if strategies is None:
        return Timed(Claim(None, answer.steps, answer.detail), seconds)
    try:
        profile = [np.array(strategy, dtype=np.float64) for strategy in strategies]
    except (TypeError, ValueError, OverflowError):
        problem = f"expected one probability vector a player, but got {type(strategies).__name__}"
        return Timed(Claim(None, answer.steps, problem, is_malformed=True), seconds)
    return Timed(Claim(profile, answer.steps, answer.detail), seconds)


def verify(instance: Instance, kept: KeptActions | None, profile: list[Floats], tolerance: float) -> Verified:
    """Judge a profile over the kept actions on the whole game."""
    game = game_in(instance)
    kept = kept or [np.arange(count) for count in game.actions]
    if problem := _why_no_profile(profile, kept, tolerance):
        return Verified(Solution("wrong", detail=problem))

    whole = tuple(np.zeros(count) for count in game.actions)
    for strategy, actions, probabilities in zip(whole, kept, profile, strict=True):
        clipped = np.maximum(probabilities, 0)
        strategy[actions] = clipped / clipped.sum()
    regret, gain = largest_gains(game.payoffs, whole)
    if regret <= tolerance:
        return Verified(Solution("solved", whole, regret), gain)
    return Verified(Solution("wrong", regret=regret, detail=f"the regret {regret:.3g} is above the tolerance"), gain)


def _why_no_profile(profile: list[Floats], kept: KeptActions, tolerance: float) -> str | None:
    shapes = [strategy.shape for strategy in profile]
    lengths = [len(actions) for actions in kept]
    if shapes != [(length,) for length in lengths]:
        return f"expected vectors of lengths {lengths}, but got {shapes!s:.100}"
    slack = min(max(tolerance, _LEAST_PROBABILITY_ERROR), _MOST_PROBABILITY_ERROR)
    for player, strategy in enumerate(profile, start=1):
        least, total = strategy.min(), strategy.sum()
        if not (np.isfinite(strategy).all() and least >= -slack and abs(total - 1) <= slack * len(strategy)):
            return f"player {player}'s numbers are no probabilities: the least is {least:.3g} and the sum {total:.9g}"
    return None
