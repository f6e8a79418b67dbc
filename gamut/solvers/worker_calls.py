"""The steps of one solve, each a call in the worker, so that each can have its own limits."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gamut.analysis.dominance import dominated, eliminate, restricted
from gamut.analysis.regret import regret
from gamut.core.arrays import Floats, Ints
from gamut.execution.entrants import Entrant
from gamut.execution.worker_process import cpu_seconds, living_children_seconds
from gamut.games.game import Game
from gamut.solvers.algorithms import Answer, Loaded
from gamut.solvers.entrant import load_entrant
from gamut.suites.instance import Instance, game_in

_LEAST_PROBABILITY_ERROR = 1e-9


class Solution(NamedTuple):
    """What `solve` returns. `profile` is None unless the status is "solved"; `detail` then says why."""

    status: str
    profile: tuple[Floats, ...] | None = None
    regret: float | None = None
    """The most that any player gains by deviating, as a share of their payoff range."""
    steps: int | None = None
    cpu_seconds: float | None = None
    detail: str = ""


_READY: list[Loaded] = []
"""The solver that `load` prepared for `solve`."""


@contextlib.contextmanager
def _stopwatch() -> Iterator[list[float]]:
    taken, start = [0.0], living_children_seconds() + cpu_seconds()
    yield taken
    taken[0] = max(cpu_seconds() + living_children_seconds() - start, 0.0)


def make(instance: Instance) -> tuple[int, ...]:
    _READY.clear()
    return game_in(instance).actions


def reduce(instance: Instance, strict: bool) -> tuple[list[Ints], float]:
    payoffs = game_in(instance).payoffs
    np.random.default_rng()  # Imported on first use, which should not be timed.
    with _stopwatch() as taken, np.errstate(all="ignore"):
        _, kept = eliminate(np.ascontiguousarray(payoffs), lambda rows, player: dominated(rows, strict))
    return kept, taken[0]


def load(
    entrant: Entrant, instance: Instance, kept: list[Ints] | None, seed: int, tolerance: float, folder: str
) -> str:
    game = game_in(instance)
    if kept and tuple(map(len, kept)) != game.actions:
        game = Game(restricted(game.payoffs, kept))
    _READY[:] = [load_entrant(entrant, game, seed, tolerance, folder)]
    return _READY[0].start


def solve() -> tuple[Answer, float]:
    """The answer, whose profile is now a list of arrays, None, or what is wrong with its form; and the CPU time."""
    timed = _READY[0].solve
    with _stopwatch() as taken:
        answer = timed()
        # A generator does its work only now.
        parts = list(answer.profile) if isinstance(answer.profile, Iterator) else answer.profile
    _READY.clear()
    profile: list[Floats] | str | None
    try:
        profile = None if parts is None else [np.array(part, dtype=np.float64) for part in parts]
    except (TypeError, ValueError, OverflowError):
        profile = f"expected one probability vector a player, but got {type(parts).__name__}"
    return answer._replace(profile=profile), taken[0]


def verify(instance: Instance, kept: list[Ints] | None, profile: list[Floats], tolerance: float) -> Solution:
    game = game_in(instance)
    kept = kept or [np.arange(count) for count in game.actions]
    shapes = [part.shape for part in profile]
    if shapes != [(len(actions),) for actions in kept]:
        return Solution("wrong", detail=f"expected vectors of lengths {[*map(len, kept)]}, but got {shapes!s:.100}")
    slack, whole = min(max(tolerance, _LEAST_PROBABILITY_ERROR), 1e-3), []
    for player, (part, actions) in enumerate(zip(profile, kept, strict=True)):
        if not (np.isfinite(part).all() and part.min() >= -slack and abs(part.sum() - 1) <= slack * len(part)):
            problem = f"the least is {part.min():.3g} and the sum {part.sum():.9g}"
            return Solution("wrong", detail=f"player {player + 1}'s numbers are no probabilities: {problem}")
        whole.append(np.zeros(game.actions[player]))
        whole[-1][actions] = np.maximum(part, 0) / np.maximum(part, 0).sum()
    gain = regret(game.payoffs, whole)
    if not gain <= tolerance:
        return Solution("wrong", regret=gain, detail=f"the regret {gain:.3g} is above the tolerance")
    return Solution("solved", tuple(whole), gain)
