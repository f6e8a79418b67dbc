"""What the default solver tries on a game's table."""

import contextlib
import itertools
from collections.abc import Callable, Iterator

import numpy as np

from gamut.analysis.maximin import maximin
from gamut.analysis.pure import pure_equilibria
from gamut.analysis.regret import pure_profile
from gamut.core.arrays import Floats
from gamut.solvers.algorithms import LINEAR_PROGRAM, UNLIMITED, Answer, Problem, turn_budget
from gamut.solvers.algorithms.govindan_wilson import run_global_newton
from gamut.solvers.algorithms.lemke_howson import run_lemke_howson
from gamut.solvers.algorithms.simplicial_subdivision import run_simplicial
from gamut.solvers.auto_compact import compact_attempts

PURE = "pure equilibrium"
FIRST_PIVOT_CAP = 20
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


def pure_answers(problem: Problem) -> Iterator[Answer]:
    """One, if the game has a pure equilibrium."""
    if pure := first_pure_equilibrium(problem.payoffs):
        yield Answer(pure, steps=0)


def constant_sum_answers(problem: Problem) -> Iterator[Answer]:
    """One, if linear programs solve the game."""
    if is_constant_sum(problem):
        problem.require_warm(LINEAR_PROGRAM)
        with contextlib.suppress(ArithmeticError):
            row_strategy, _ = maximin(problem.payoffs[0])
            column_strategy, _ = maximin(problem.payoffs[1].T)
            yield Answer([row_strategy, column_strategy], steps=0)


def table_attempts(problem: Problem) -> Iterator[tuple[str, Answer]]:
    """Each method's name and answer, without end. A method is compiled, and runs, only when its answer is asked for."""
    yield from ((PURE, answer) for answer in pure_answers(problem))
    yield from ((LINEAR_PROGRAM, answer) for answer in constant_sum_answers(problem))
    yield from _path_attempts(problem, steps_left=lambda: UNLIMITED)


def profiles_within(problem: Problem, max_steps: int) -> Iterator[list[Floats]]:
    """The answers of the methods that follow paths, until they have taken so many steps in all."""
    steps = 0
    attempts = _path_attempts(problem, steps_left=lambda: max_steps - steps)
    while steps < max_steps and not problem.is_cancelled():
        _, answer = next(attempts)
        steps += answer.steps or 1
        if answer.profile is not None:
            yield answer.profile


def _path_attempts(problem: Problem, steps_left: Callable[[], int]) -> Iterator[tuple[str, Answer]]:
    if len(problem.payoffs) == 2:
        problem.require_warm("lemke-howson")
        yield "lemke-howson", run_lemke_howson(problem, restart=FIRST_PIVOT_CAP, budget=steps_left())
    elif problem.is_polymatrix:
        yield from itertools.islice(compact_attempts(problem), _COMPACT_ATTEMPTS_BESIDE_A_TABLE)

    problem.require_warm("govindan-wilson")
    # Each of these is sometimes far slower than the other, so they take turns under a growing budget.
    next_ray = problem.rays()
    for turn in itertools.count():
        budget = turn_budget(turn)
        yield "govindan-wilson", run_global_newton(problem, next_ray, rays=1, budget=min(budget, steps_left()))
        problem.require_warm("simplicial-subdivision")
        reseeded = problem._replace(seed=problem.seed + turn)
        yield "simplicial-subdivision", run_simplicial(reseeded, budget=min(2 * budget, steps_left()))
