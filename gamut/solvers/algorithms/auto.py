"""The default solver: cheap special cases first, and then our algorithms in the order that measurements favour."""

import contextlib
import itertools
from collections.abc import Iterator

import numpy as np

from gamut.analysis.maximin import maximin
from gamut.analysis.pure import pure_equilibria
from gamut.analysis.regret import pure_profile, regret
from gamut.solvers.algorithms import Answer, Loaded, Problem, solver
from gamut.solvers.algorithms.govindan_wilson import run_global_newton
from gamut.solvers.algorithms.lemke_howson import run_lemke_howson
from gamut.solvers.algorithms.simplicial_subdivision import run_simplicial

_FIRST_PIVOT_CAP = 20
_FIRST_BUDGET = 1000
_BUDGET_GROWTH = 1.5
_LAST_GROWING_TURN = 80
"""The budget stops growing here, so that it always fits a kernel's integers."""


def _is_constant_sum(problem: Problem) -> bool:
    """For two players. Since each one's payoffs are scaled to 0..1, the constant can only be 1."""
    sums = problem.payoffs[0] + problem.payoffs[1]
    return bool(np.abs(sums - 1).max() <= problem.target_regret / 4)


def _attempts(problem: Problem) -> Iterator[tuple[str, Answer]]:
    """Each method's name and answer, without end. A method runs only when its answer is asked for."""
    payoffs = problem.payoffs
    is_equilibrium = pure_equilibria(payoffs)
    if is_equilibrium.any():
        first = np.unravel_index(is_equilibrium.argmax(), is_equilibrium.shape)
        profile = pure_profile(problem.actions, [int(action) for action in first])
        yield "pure equilibrium", Answer(profile, steps=0)

    if len(payoffs) == 2:
        if _is_constant_sum(problem):
            with contextlib.suppress(ArithmeticError):
                row_strategy, _ = maximin(payoffs[0])
                column_strategy, _ = maximin(payoffs[1].T)
                yield "linear program", Answer([row_strategy, column_strategy], steps=0)
        yield "lemke-howson", run_lemke_howson(problem, restart=_FIRST_PIVOT_CAP)

    # Each of these is sometimes far slower than the other, so they take turns under a growing budget.
    next_ray = problem.rays()
    for turn in itertools.count():
        budget = int(_FIRST_BUDGET * _BUDGET_GROWTH ** min(turn, _LAST_GROWING_TURN))
        yield "govindan-wilson", run_global_newton(problem, next_ray, rays=1, budget=budget)
        reseeded = problem._replace(seed=problem.seed + turn)
        yield "simplicial-subdivision", run_simplicial(reseeded, budget=2 * budget)


@solver("auto", "numba", uses=("lemke-howson", "govindan-wilson", "simplicial-subdivision"))
def auto(problem: Problem) -> Loaded:
    """A pure equilibrium if there is one, a linear program for a constant-sum game, and then our algorithms."""

    def solve() -> Answer:
        steps = 0
        for method, answer in _attempts(problem):
            steps += answer.steps or 0
            if answer.profile is not None and regret(problem.payoffs, answer.profile) <= problem.target_regret:
                return Answer(answer.profile, steps, f"by {method}")
        return Answer(None, steps)

    return Loaded(solve)
