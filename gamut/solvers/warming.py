"""Keeping imports and compilation out of every timing, without doing any that a solve would never reach."""

import contextlib
from typing import Any

import numpy as np

from gamut.analysis.maximin import maximin
from gamut.solvers.algorithms import LINEAR_PROGRAM, SOLVERS, Problem

_MATCHING_PENNIES = [[[1.0, 0.0], [0.0, 1.0]], [[0.0, 1.0], [1.0, 0.0]]]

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
    """Solve a small game once with a built-in solver, or by LINEAR_PROGRAM. Whatever that may go on to stays cold."""
    if method in _WARM:
        return
    payoffs = np.array(_MATCHING_PENNIES)
    if method == LINEAR_PROGRAM:
        maximin(payoffs[0])
    else:
        declared = SOLVERS[method]
        defaults: dict[str, Any] = {param.name: param.default for param in declared.params}
        problem = Problem(payoffs, seed=0, tolerance=1e-6, options=defaults, require_warm=require_warm)
        with contextlib.suppress(NotWarm):
            declared.load(problem).solve()
    _WARM.add(method)
