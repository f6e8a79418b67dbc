"""The default solver: cheap special cases first, and then our algorithms in the order that measurements favour."""

import contextlib
import itertools
from collections.abc import Iterator

import numpy as np

from gamut.analysis.maximin import maximin
from gamut.analysis.pure import pure_equilibria
from gamut.analysis.regret import pure_profile
from gamut.core.arrays import Floats
from gamut.games.contents import Contents
from gamut.games.models.polymatrix import Polymatrix
from gamut.solvers.algorithms import LINEAR_PROGRAM, Answer, Loaded, Problem, SolverOptions, solver, turn_budget
from gamut.solvers.algorithms.govindan_wilson import run_global_newton
from gamut.solvers.algorithms.lemke_howson import run_lemke_howson
from gamut.solvers.algorithms.simplicial_subdivision import run_simplicial
from gamut.solvers.auto_compact import compact_attempts

_FIRST_PIVOT_CAP = 20
_COMPACT_ATTEMPTS_BESIDE_A_TABLE = 6


def is_constant_sum(problem: Problem) -> bool:
    """Whether there are two players, with a constant sum. Since their payoffs are scaled to 0..1, it can only be 1."""
    if len(problem.payoffs) != 2:
        return False
    sums = problem.payoffs[0] + problem.payoffs[1]
    return bool(np.abs(sums - 1).max() <= problem.target_regret / 4)


def first_pure_equilibrium(payoffs: Floats) -> list[Floats] | None:
    is_equilibrium = pure_equilibria(payoffs)
    if not is_equilibrium.any():
        return None
    first = np.unravel_index(is_equilibrium.argmax(), is_equilibrium.shape)
    return pure_profile(is_equilibrium.shape, [int(action) for action in first])


def _is_polymatrix(problem: Problem) -> bool:
    return problem.compact is not None and isinstance(problem.compact.model, Polymatrix)


def attempts(problem: Problem) -> Iterator[tuple[str, Answer]]:
    """Each method's name and answer, without end. A method is compiled, and runs, only when its answer is asked for."""
    if problem.table is None:
        yield from compact_attempts(problem)
        return
    payoffs = problem.payoffs
    if pure := first_pure_equilibrium(payoffs):
        yield "pure equilibrium", Answer(pure, steps=0)

    if is_constant_sum(problem):
        problem.require_warm(LINEAR_PROGRAM)
        with contextlib.suppress(ArithmeticError):
            row_strategy, _ = maximin(payoffs[0])
            column_strategy, _ = maximin(payoffs[1].T)
            yield LINEAR_PROGRAM, Answer([row_strategy, column_strategy], steps=0)
    if len(payoffs) == 2:
        problem.require_warm("lemke-howson")
        yield "lemke-howson", run_lemke_howson(problem, restart=_FIRST_PIVOT_CAP)
    elif _is_polymatrix(problem):
        yield from itertools.islice(compact_attempts(problem), _COMPACT_ATTEMPTS_BESIDE_A_TABLE)

    problem.require_warm("govindan-wilson")
    # Each of these is sometimes far slower than the other, so they take turns under a growing budget.
    next_ray = problem.rays()
    for turn in itertools.count():
        budget = turn_budget(turn)
        yield "govindan-wilson", run_global_newton(problem, next_ray, rays=1, budget=budget)
        problem.require_warm("simplicial-subdivision")
        reseeded = problem._replace(seed=problem.seed + turn)
        yield "simplicial-subdivision", run_simplicial(reseeded, budget=2 * budget)


def _needs_table(game: Contents, options: SolverOptions) -> bool:
    """With two players Lemke-Howson is the quickest, and takes the table."""
    return not game.stays_compact or (len(game.model.actions) == 2 and game.table_fits)


@solver("auto", "numba", needs_table=_needs_table)
def auto(problem: Problem) -> Loaded:
    """A pure equilibrium if there is one, a linear program for a constant-sum game, and then our algorithms."""
    if problem.table is None or _is_polymatrix(problem):
        problem.prepare_terms()

    def solve() -> Answer:
        steps = 0
        for method, answer in attempts(problem):
            steps += answer.steps or 0
            if answer.profile is not None and problem.regret(answer.profile) <= problem.target_regret:
                return Answer(answer.profile, steps, f"by {method}")
        return Answer(None, steps)

    return Loaded(solve)
