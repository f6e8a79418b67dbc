"""Our Lemke-Howson solver: the restarts and perturbations around its kernel."""

import functools
import itertools

import numpy as np

from gamut.core.errors import require
from gamut.core.parameters import Int
from gamut.solvers.algorithms import UNLIMITED, Answer, Loaded, Problem, solver

_MOST_PERTURBATIONS = 20


def run_lemke_howson(problem: Problem, label: int = 0, restart: int = 0, budget: int = UNLIMITED) -> Answer:
    """Follow paths until one ends at an equilibrium, or until they have taken `budget` pivots in all.

    With `restart`, a path is abandoned for the next label's after that many pivots. The cap doubles whenever every
    label has had its turn.
    """
    from gamut.solvers.kernels.lemke_howson import follow_path
    from gamut.solvers.kernels.tableau import FOUND, STUCK

    rows, columns = problem.actions
    labels = rows + columns
    target = problem.target_regret
    column_payoffs = exact_column_payoffs = problem.payoffs[1]
    row_payoffs = exact_row_payoffs = np.ascontiguousarray(problem.payoffs[0].T)
    x, y = np.empty(rows), np.empty(columns)
    rng = None  # Making one takes longer than solving a small game, so it waits until it is needed.
    steps = perturbations = 0

    for attempt in itertools.count():
        dropped = label
        cap = budget - steps
        if restart:
            dropped = (label + attempt) % labels
            cap = min(cap, restart * 2 ** (attempt // labels))
        outcome, pivots = follow_path(column_payoffs, row_payoffs, dropped, cap, target / 2, x, y)
        steps += pivots

        if outcome == FOUND:
            notes = []
            if restart:
                notes.append(f"label {dropped} after {attempt} restarts")
            if perturbations:
                notes.append("payoffs perturbed")
            return Answer([x, y], steps, "; ".join(notes))
        if steps >= budget or problem.is_cancelled():
            return Answer(None, steps, "out of pivots")
        if outcome == STUCK:
            if perturbations == _MOST_PERTURBATIONS:
                break
            # Payoffs that almost tie defeat any tolerance. Noise far below the target separates them.
            perturbations += 1
            if rng is None:
                rng = np.random.default_rng(problem.seed)
            column_payoffs = exact_column_payoffs + rng.random((rows, columns)) * (target / 4)
            row_payoffs = exact_row_payoffs + rng.random((columns, rows)) * (target / 4)
    return Answer(None, steps, "rounding errors broke every path")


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
        Int("max_pivots", 0, UNLIMITED, "give up after this many pivots in all; 0 never", default=0),
    ],
)
def lemke_howson(problem: Problem) -> Loaded:
    """Lemke and Howson (1964), with lexicographic tie-breaking. A step is a pivot."""
    label = int(problem.options["label"])
    restart = int(problem.options["restart"])
    budget = int(problem.options["max_pivots"]) or UNLIMITED
    labels = sum(problem.actions)
    require(label < labels, f"This game's labels are 0..{labels - 1}, not {label}.")
    return Loaded(functools.partial(run_lemke_howson, problem, label, restart, budget), f"label {label}")
