"""Solving one game."""

import atexit
import contextlib
import functools
import os
from collections.abc import Callable
from typing import Any

from gamut.benchmarks.runs.games import instance_of
from gamut.benchmarks.runs.running import Where, checked_seed
from gamut.benchmarks.solvers.attempt import Attempt, Rules
from gamut.benchmarks.solvers.entrant import solver_for
from gamut.benchmarks.solvers.steps import Solution
from gamut.core.errors import require
from gamut.core.game import Game
from gamut.library.pool import WorkerShelf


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
    rules = Rules(cap, tolerance, memory, dominance).checked()
    require(isinstance(game, Game), "solve takes a Game. Use gamut.read(path), or gamut.Game(array).")
    seed = checked_seed(seed)
    instance, entrant = instance_of(game), solver_for(solver)
    # The user's code gets a new process, since it may have been edited or may depend on the current folder.
    own = contextlib.nullcontext(_shared_shelf(os.getpid())) if entrant.built_in else contextlib.closing(WorkerShelf())
    with own as shelf, shelf.borrowed() as worker:
        return Attempt(entrant, instance, seed, rules, Where()).run(worker)
