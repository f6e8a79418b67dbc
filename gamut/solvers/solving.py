"""Solving one game."""

import atexit
import contextlib
import functools
import os
from collections.abc import Callable
from typing import Any

from gamut.core.checks import checked_seed
from gamut.core.errors import require
from gamut.execution.options import ExecutionOptions
from gamut.execution.pool import WorkerShelf
from gamut.games.game import Game
from gamut.solvers.attempt import Attempt, SolveOptions
from gamut.solvers.entrant import solver_for
from gamut.solvers.worker_calls import Solution
from gamut.suites.instance import instance_of


@functools.cache
def _shared_shelf(process: int) -> WorkerShelf:
    """Workers kept between calls, as starting one costs a second. A forked copy of this process gets its own."""
    shelf = WorkerShelf()
    atexit.register(lambda: shelf.close() if os.getpid() == process else None)
    return shelf


def solve(
    game: Game,
    solver: str | Callable[[Game], Any] = "auto",
    cap: float = 60,
    *,
    tolerance: float = 1e-6,
    dominance: str = "none",
    memory: float | None = None,
    seed: int = 0,
) -> Solution:
    """Find one Nash equilibrium in a separate process, within `cap` CPU seconds and `memory` megabytes, and verify it.

    A solver that fails raises nothing: check that the result's `status` is "solved". `seed` decides random rays.
    """
    rules = SolveOptions(cap, tolerance, memory, dominance).checked()
    require(isinstance(game, Game), "solve takes a Game. Use gamut.read(path), or gamut.Game(array).")
    seed = checked_seed(seed)
    instance, entrant = instance_of(game), solver_for(solver)
    # The user's code gets a new process, since it may have been edited or may depend on the current folder.
    own = contextlib.nullcontext(_shared_shelf(os.getpid())) if entrant.built_in else contextlib.closing(WorkerShelf())
    with own as shelf, shelf.borrowed() as worker:
        return Attempt(entrant, instance, seed, rules, ExecutionOptions()).run(worker)
