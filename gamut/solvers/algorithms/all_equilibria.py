"""Our own enumeration, as a solver that can be benchmarked."""

from gamut.analysis.bimatrix.extreme import why_too_large
from gamut.solvers.algorithms import UNLIMITED, Answer, Loaded, Problem, Unsupported, solver
from gamut.solvers.enumerating import list_equilibria


@solver("vertex-enumeration", "numpy", two_players=True, concepts=["all-nash"])
def vertex_enumeration(problem: Problem) -> Loaded:
    """Every extreme equilibrium, as gamut.equilibria finds them."""
    payoffs = problem.original_payoffs
    if reason := why_too_large(payoffs):
        raise Unsupported(reason)

    def solve() -> Answer:
        found = list_equilibria(payoffs, exact=False, pure=False, cap=UNLIMITED)
        return Answer(list(found)) if found.complete else Answer(None, detail=found.detail)

    return Loaded(solve)
