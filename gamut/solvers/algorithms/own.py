"""Our own solvers: what surrounds each compiled kernel, such as its restarts. They share nothing with pygambit."""

import functools
import itertools
from collections.abc import Callable

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import require
from gamut.core.parameters import Bool, Int
from gamut.solvers.algorithms import Answer, Loaded, Problem, ray_text, solver

UNLIMITED = 2**62
_PERTURBATIONS = 20


def target_of(problem: Problem) -> float:
    """The regret that the kernels aim for, which leaves the verifier room for its own rounding."""
    return 0.9 * problem.tolerance


def run_lemke_howson(problem: Problem, label: int = 0, restart: int = 0, budget: int = UNLIMITED) -> Answer:
    from gamut.solvers.kernels.lemke_howson import FOUND, STUCK, follow

    exact = problem.payoffs[1], np.ascontiguousarray(problem.payoffs[0].T)
    labels, target = sum(problem.actions), target_of(problem)
    matrices, out, steps, stuck = exact, np.empty(labels), 0, 0
    rng = functools.cache(lambda: np.random.default_rng(problem.seed))
    for attempt in itertools.count():
        dropped = (label + attempt) % labels if restart else label
        cap = min(restart << attempt // labels if restart else budget, budget - steps)
        outcome, pivots = follow(*matrices, dropped, cap, target / 2, out)
        steps += pivots
        if outcome == FOUND:
            notes = [f"label {dropped} after {attempt} restarts"] * bool(restart) + ["payoffs perturbed"] * bool(stuck)
            return Answer((out[: problem.actions[0]], out[problem.actions[0] :]), steps, "; ".join(notes))
        if outcome == STUCK:
            # Payoffs that almost tie defeat any tolerance. Noise far below the target separates them.
            stuck += 1
            matrices = (
                exact[0] + rng().random(exact[0].shape) * (target / 4),
                exact[1] + rng().random(exact[1].shape) * (target / 4),
            )
        if steps >= budget or stuck > _PERTURBATIONS:
            break
    return Answer(None, steps, "out of pivots" if steps >= budget else "rounding errors broke every path")


@solver(
    "lemke-howson",
    "numba",
    two_players=True,
    params=[
        Int("label", 0, UNLIMITED, "the label to drop; the row player's actions come first", default=0),
        Int(
            "restart",
            0,
            10**9,
            "go on to the next label after this many pivots, doubled each round; 0 never",
            default=0,
        ),
    ],
)
def lemke_howson(problem: Problem) -> Loaded:
    """Lemke and Howson (1964), with lexicographic tie-breaking. A step is a pivot."""
    label, labels = problem.options["label"], sum(problem.actions)
    require(label < labels, f"This game's labels are 0..{labels - 1}, not {label}.")
    return Loaded(functools.partial(run_lemke_howson, problem, **problem.options), f"label {label}")


def run_simplicial(problem: Problem, refine: int = 2, reorder: bool = True, budget: int = UNLIMITED) -> Answer:
    from gamut.solvers.kernels.simplicial import subdivide
    from gamut.solvers.kernels.supports import empty_part

    part, mixed, seed = empty_part(problem.payoffs), np.empty(sum(problem.actions)), problem.seed % 2**32
    found, steps, grid, reorderings = subdivide(part, refine, reorder, seed, target_of(problem), budget, mixed)
    if found:
        return Answer(problem.split(mixed), steps, f"grid: {grid}; reorderings: {reorderings}")
    return Answer(None, steps, "out of steps" if steps == budget else "the finest grid does not reach the tolerance")


@solver(
    "simplicial-subdivision",
    "numba",
    params=[
        Int("refine", 2, 1000, "how many times finer each grid is than the last", default=2),
        Bool("reorder", "start a long walk again with the actions in another order", default=True),
    ],
)
def simplicial_subdivision(problem: Problem) -> Loaded:
    """Van der Laan, Talman and van der Heyden (1987), from everybody's first action. A step labels one grid point."""
    return Loaded(functools.partial(run_simplicial, problem, **problem.options), "first actions")


def run_global_newton(problem: Problem, next_ray: Callable[[], Floats], rays: int, budget: int = UNLIMITED) -> Answer:
    """`budget` is the most steps along any one ray."""
    from gamut.solvers.kernels.global_newton import trace
    from gamut.solvers.kernels.supports import empty_part

    part, point, steps = empty_part(problem.payoffs), np.empty(sum(problem.actions) + 1), 0
    for tried in range(1, rays + 1):
        found, taken = trace(part, next_ray(), target_of(problem), budget, point)
        steps += taken
        if found:
            return Answer(problem.split(np.maximum(point[:-1], 0)), steps, f"rays: {tried}")
    return Answer(None, steps, f"rays: {rays}; the path was lost on all of them")


@solver("govindan-wilson", "numba", params=[Int("rays", 1, 10**9, "the most rays to try", default=100)])
def govindan_wilson(problem: Problem) -> Loaded:
    """Govindan and Wilson (2003), with a new random ray whenever the path is lost. A step predicts and corrects."""
    solve = functools.partial(run_global_newton, problem, problem.rays(), **problem.options)
    return Loaded(solve, ray_text(problem.rays()()))


@solver("support-enumeration", "numba", two_players=True)
def support_enumeration(problem: Problem) -> Loaded:
    """Porter, Nudelman and Shoham (2008). A step is a pair of supports."""
    from gamut.solvers.kernels.support_enumeration import search

    def solve() -> Answer:
        out = np.empty(sum(problem.actions))
        found, steps = search(problem.payoffs[0], np.ascontiguousarray(problem.payoffs[1].T), target_of(problem), out)
        return Answer(problem.split(out), steps) if found else Answer(None, steps, "rounding spoilt every support")

    return Loaded(solve)
