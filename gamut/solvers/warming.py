"""Keeping imports and compilation out of every timing, without doing any that a solve would never reach."""

import contextlib
from typing import Any

import numpy as np

from gamut.analysis.maximin import maximin
from gamut.solvers.algorithms import BEST_RESPONSES, LINEAR_PROGRAM, ON_COMPACT, SOLVERS, Problem
from gamut.solvers.auto_compact import best_responses
from gamut.solvers.compact_game import CompactGame

_SKEWED_PENNIES = [[[1.0, 0.0], [0.0, 0.5]], [[0.0, 1.0], [1.0, 0.5]]]
"""Neither pure strategies nor uniform ones are an equilibrium, so every method has to set to work."""
_LOOSE_TOLERANCE = 0.01
"""Even fictitious play reaches it at once."""

_WARM: set[str] = set()
"""The methods that this process has warmed up."""


class NotWarm(Exception):
    """A timed solve has reached a method that must first be compiled or imported."""

    def __init__(self, method: str) -> None:
        super().__init__(method)
        self.method = method


def require_warm(method: str) -> None:
    if method not in _WARM:
        raise NotWarm(method)


def warm_up(method: str) -> None:
    """Solve a small game once by a method that `require_warm` knows. Whatever that may go on to stays cold."""
    if method in _WARM:
        return
    np.random.default_rng()  # It is imported on first use.
    payoffs = np.array(_SKEWED_PENNIES)
    problem = Problem(payoffs, seed=0, tolerance=_LOOSE_TOLERANCE, options={}, require_warm=require_warm)
    compact_problem = problem._replace(table=None, compact=CompactGame.of_two_players(payoffs))
    if method == LINEAR_PROGRAM:
        maximin(payoffs[0])
    elif method == BEST_RESPONSES:
        best_responses(compact_problem)
    elif not (declared := SOLVERS[method.removesuffix(ON_COMPACT)]).program:
        defaults: dict[str, Any] = {param.name: param.default for param in declared.params}
        chosen = compact_problem if method.endswith(ON_COMPACT) else problem
        with contextlib.suppress(NotWarm):
            declared.load(chosen._replace(options=defaults)).solve()
    _WARM.add(method)
