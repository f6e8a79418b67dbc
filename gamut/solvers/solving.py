"""Solving one game."""

import atexit
import contextlib
import functools
import os

from gamut.core.checks import checked_seed
from gamut.core.errors import require
from gamut.execution.options import ExecutionOptions
from gamut.execution.pool import WorkerShelf
from gamut.games.game import Game
from gamut.solvers.attempt import Attempt
from gamut.solvers.entrant import solver_for
from gamut.solvers.options import Dominance, SolveOptions
from gamut.solvers.solution import Solution, Solver
from gamut.suites.instance import Instance


@functools.cache
def _shared_shelf(process_id: int) -> WorkerShelf:
    """Workers kept between calls, as starting one costs a second. A forked copy of this process gets its own."""
    shelf = WorkerShelf()

    def close() -> None:
        if os.getpid() == process_id:
            shelf.close()

    atexit.register(close)
    return shelf


def solve(
    game: Game,
    solver: str | Solver = "auto",
    cap: float = 60,
    *,
    tolerance: float = 1e-6,
    dominance: Dominance = "none",
    memory: float | None = None,
    seed: int = 0,
) -> Solution:
    """Find one Nash equilibrium in a separate process, within `cap` CPU seconds and `memory` megabytes, and verify it.

    A solver that fails raises nothing: check that the result's `status` is "solved". `seed` decides random rays.
    """
    options = SolveOptions(cap=cap, tolerance=tolerance, memory=memory, dominance=dominance)
    require(isinstance(game, Game), "solve takes a Game. Use gamut.read(path), or gamut.Game(array).")
    seed = checked_seed(seed)
    instance = Instance.of(game)
    entrant = solver_for(solver)
    with contextlib.ExitStack() as stack:
        if entrant.built_in:
            shelf = _shared_shelf(os.getpid())
        else:
            # The user's code gets a new process, since it may have been edited or may depend on the current folder.
            shelf = stack.enter_context(contextlib.closing(WorkerShelf()))
        worker = stack.enter_context(shelf.borrowed())
        return Attempt(entrant, instance, seed, options, ExecutionOptions()).run(worker)
