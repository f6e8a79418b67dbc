"""Our own enumeration, as a solver that can be benchmarked."""

from gamut.analysis.bimatrix.extreme import MOST_PROFILES
from gamut.solvers.algorithms import UNLIMITED, Answer, Loaded, Problem, Unsupported, solver
from gamut.solvers.enumerating import listed


@solver("vertex-enumeration", "numpy", two_players=True, concepts=["all-nash"])
def vertex_enumeration(problem: Problem) -> Loaded:
    """Every extreme equilibrium, as gamut.equilibria finds them."""
    payoffs = problem.original_payoffs
    if payoffs[0].size > MOST_PROFILES:
        raise Unsupported(f"this solver takes games of up to {MOST_PROFILES:,} profiles")

    def solve() -> Answer:
        found = listed(payoffs, exact=False, pure=False, cap=UNLIMITED)
        return Answer(list(found)) if found.complete else Answer(None, detail=found.detail)

    return Loaded(solve)
