"""Our Govindan-Wilson solver: the global Newton method, along one random ray after another."""

import functools
from collections.abc import Callable

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.parameters import Int
from gamut.solvers.algorithms import UNLIMITED, Answer, Loaded, Problem, ray_text, solver


def run_global_newton(problem: Problem, next_ray: Callable[[], Floats], rays: int, budget: int = UNLIMITED) -> Answer:
    """Try at most `rays` rays, and take at most `budget` steps along each."""
    from gamut.solvers.kernels.global_newton import trace_path
    from gamut.solvers.kernels.supports import with_empty_support

    game = with_empty_support(problem.payoffs)
    total_actions = sum(problem.actions)
    point = np.empty(total_actions + 1)  # Every action's probability, and then the ray's scale.
    steps = 0
    for tried in range(1, rays + 1):
        found, taken = trace_path(game, next_ray(), problem.target_regret, budget, point)
        steps += taken
        if found:
            probabilities = np.maximum(point[:total_actions], 0)
            return Answer(problem.split(probabilities), steps, f"rays: {tried}")
    return Answer(None, steps, f"rays: {rays}; the path was lost on all of them")


@solver("govindan-wilson", "numba", params=[Int("rays", 1, 10**9, "the most rays to try", default=100)])
def govindan_wilson(problem: Problem) -> Loaded:
    """Govindan and Wilson (2003), with a new random ray whenever the path is lost. A step predicts and corrects."""
    solve = functools.partial(run_global_newton, problem, problem.rays(), int(problem.options["rays"]))
    first_ray = problem.rays()()
    return Loaded(solve, ray_text(first_ray))
