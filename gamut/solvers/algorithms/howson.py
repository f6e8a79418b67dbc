"""Our solver for polymatrix games: the perturbations around Howson's kernel."""

import functools
from collections.abc import Sequence

import numpy as np

from gamut.core.parameters import Int
from gamut.games.contents import Contents
from gamut.games.models.polymatrix import Polymatrix
from gamut.solvers.algorithms import (
    UNLIMITED,
    Answer,
    Loaded,
    Problem,
    SolverOptions,
    Unsupported,
    require_square_fits,
    solver,
)
from gamut.solvers.compact_game import CompactGame

_MOST_PERTURBATIONS = 20


def run_howson(problem: Problem, start: Sequence[int], budget: int = UNLIMITED) -> Answer:
    """Follow the path from these actions, for at most `budget` pivots. If rounding breaks it, try from random ones."""
    from gamut.solvers.kernels.howson import follow_path
    from gamut.solvers.kernels.tableau import FOUND

    terms = exact_terms = problem.compact_game.terms
    actions = problem.actions
    owners = np.tile(np.repeat(np.arange(len(actions)), actions), 2)
    profile = np.empty(sum(actions))
    target = problem.target_regret
    chosen = np.array(start)
    steps = 0

    for perturbations in range(_MOST_PERTURBATIONS + 1):
        outcome, pivots = follow_path(terms, owners, terms.starts[:-1] + chosen, budget - steps, target / 2, profile)
        steps += pivots
        if outcome == FOUND:
            return Answer(problem.split(profile), steps, "payoffs perturbed" if perturbations else "")
        if steps >= budget:
            return Answer(None, steps, "out of pivots")
        # Payoffs that almost tie defeat any tolerance. Noise far below the target separates them.
        rng = np.random.default_rng([problem.seed, perturbations])
        most_terms = np.diff(terms.term_starts).max(initial=1)
        noise = rng.random(len(terms.payoffs)) * (target / 4 / most_terms)
        terms = exact_terms._replace(payoffs=exact_terms.payoffs + noise)
        chosen = rng.integers(actions)
    return Answer(None, steps, "rounding errors broke every path")


def _needs_table(game: Contents, options: SolverOptions) -> bool:
    """A game of two players is a polymatrix game, however it is held."""
    if isinstance(game.model, Polymatrix) and not game.scaling.multiplier:
        return False
    if len(game.model.actions) == 2:
        return True
    if isinstance(game.model, Polymatrix):
        raise Unsupported("this solver is for polymatrix games, and rounding to integers has broken this one's sums")
    raise Unsupported("this solver is for polymatrix games, which JSON and .npz files keep, and for two players")


@solver(
    "howson",
    "numba",
    needs_table=_needs_table,
    params=[Int("max_pivots", 0, UNLIMITED, "give up after this many pivots; 0 never", default=0)],
)
def howson(problem: Problem) -> Loaded:
    """Howson (1972): Lemke's algorithm on a polymatrix game, with lexicographic tie-breaking. A step is a pivot."""
    require_square_fits(problem)
    if problem.table is not None:
        problem = problem._replace(compact=CompactGame.of_two_players(problem.payoffs))
    problem.prepare_terms()
    first_actions = [0] * len(problem.actions)
    budget = int(problem.options["max_pivots"]) or UNLIMITED
    return Loaded(functools.partial(run_howson, problem, first_actions, budget), "first actions")
