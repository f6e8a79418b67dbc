"""The default solver: cheap special cases first, and then our algorithms in the order that measurements favour."""

import contextlib
import itertools
from collections.abc import Iterator

import numpy as np

from gamut.analysis.maximin import maximin
from gamut.analysis.pure import pure_equilibria
from gamut.analysis.regret import pure_profile, regret
from gamut.solvers.algorithms import Answer, Loaded, Problem, solver
from gamut.solvers.algorithms.own import run_global_newton, run_lemke_howson, run_simplicial, target_of

_FIRST_PIVOT_CAP = 20
_FIRST_STEPS = 1000


def _attempts(problem: Problem) -> Iterator[tuple[str, Answer]]:
    u = problem.payoffs
    stable = pure_equilibria(u)
    if stable.any():
        chosen = np.unravel_index(stable.argmax(), stable.shape)
        yield "pure equilibrium", Answer(pure_profile(problem.actions, [*map(int, chosen)]), 0)
    # With each player's payoffs scaled to 0..1, a constant-sum game sums to 1.
    if len(u) == 2 and np.abs(u[0] + u[1] - 1).max() <= target_of(problem) / 4:
        with contextlib.suppress(ArithmeticError):
            yield "linear program", Answer([maximin(u[0])[0], maximin(u[1].T)[0]], 0)
    if len(u) == 2:
        yield "lemke-howson", run_lemke_howson(problem, restart=_FIRST_PIVOT_CAP)
    # Each of these is sometimes far slower than the other, so they take turns under a growing budget.
    next_ray = problem.rays()
    for turn in itertools.count():
        budget = int(_FIRST_STEPS * 1.5 ** min(turn, 80))
        yield "govindan-wilson", run_global_newton(problem, next_ray, 1, budget)
        yield "simplicial-subdivision", run_simplicial(problem._replace(seed=problem.seed + turn), budget=2 * budget)


@solver("auto", "numba", uses=("lemke-howson", "govindan-wilson", "simplicial-subdivision"))
def auto(problem: Problem) -> Loaded:
    """A pure equilibrium if there is one, a linear program for a constant-sum game, and then our algorithms."""

    def solve() -> Answer:
        steps = 0
        for method, answer in _attempts(problem):
            steps += answer.steps or 0
            if answer.profile is not None and regret(problem.payoffs, answer.profile) <= target_of(problem):
                return Answer(answer.profile, steps, f"by {method}")
        return Answer(None, steps)

    return Loaded(solve)
