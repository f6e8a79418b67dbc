"""The part of `solve` that takes a worker."""

import atexit
import contextlib
import functools
import os

from gamut.core.extras import require_installed
from gamut.execution.debugging import DebugWorker
from gamut.execution.entrants import entrant_of
from gamut.execution.options import ExecutionOptions
from gamut.execution.pool import WorkerShelf
from gamut.execution.retrying import with_retries
from gamut.execution.workers import Worker
from gamut.games.game import Game
from gamut.solvers.algorithms import SOLVERS
from gamut.solvers.attempt import Attempt
from gamut.solvers.entrant import solver_for
from gamut.solvers.options import DEFAULT_SOLVER, SolveOptions
from gamut.solvers.solution import Solver
from gamut.solvers.verifying import Verified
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


def solve_in_worker(game: Game, solver: str | Solver, options: SolveOptions, seed: int, debug: bool) -> Verified:
    instance = Instance.of(game)
    is_default = solver == DEFAULT_SOLVER
    # The default solver needs Numba only for some games, so it is not asked for beforehand.
    entrant = entrant_of(solver, "solver", SOLVERS) if is_default else solver_for(solver)

    def one_try(worker: Worker) -> Verified:
        attempt = Attempt(entrant, instance, seed, options, ExecutionOptions(debug=debug))
        try:
            solution = attempt.run(worker)
            if is_default:
                solution = attempt.refine(worker, solution)
        finally:
            if attempt.details.reached_kernels:
                require_installed("Solving this game", "numba")
        return Verified(solution, attempt.details.gains)

    if debug:
        with contextlib.closing(DebugWorker()) as debug_worker:
            return one_try(debug_worker)
    if entrant.built_in:
        with _shared_shelf(os.getpid()).borrowed() as worker:
            return with_retries(one_try, worker)
    # The user's code gets a new process, since it may have been edited or may depend on the current folder.
    with contextlib.closing(Worker()) as worker:
        return with_retries(one_try, worker)
