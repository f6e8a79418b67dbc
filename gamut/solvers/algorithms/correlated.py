"""Our own correlated equilibria, as solvers that can be benchmarked."""

from gamut.core.errors import Unfinished
from gamut.solvers.algorithms import UNLIMITED, Answer, Loaded, Problem, solver
from gamut.solvers.concepts import CORRELATED_CONCEPTS, Objective
from gamut.solvers.deadline import Deadline


def _loaded(problem: Problem, maximize: Objective) -> Loaded:
    from gamut.solvers.correlated.search import best_distribution

    coarse = problem.concept == "coarse-correlated"

    def solve() -> Answer:
        try:
            best = best_distribution(problem.original_payoffs, coarse, maximize, Deadline(UNLIMITED))
        except Unfinished as reason:
            return Answer(None, detail=str(reason))
        return Answer(
            best.distribution, detail="nearly equal payoffs may count as ties" if best.may_assume_ties else ""
        )

    return Loaded(solve)


@solver("max-welfare", "numpy", concepts=CORRELATED_CONCEPTS)
def max_welfare(problem: Problem) -> Loaded:
    """The correlated or coarse correlated equilibrium of the greatest welfare, by generating columns and rows."""
    return _loaded(problem, "welfare")


@solver("max-entropy", "numpy", concepts=CORRELATED_CONCEPTS)
def max_entropy(problem: Problem) -> Loaded:
    """The correlated or coarse correlated equilibrium of the greatest entropy, through the dual program."""
    return _loaded(problem, "entropy")
