"""QuantEcon's solvers."""

from gamut.core.extras import optional
from gamut.games.game import Game
from gamut.interop.matrices import to_quantecon
from gamut.solvers.algorithms import UNLIMITED, Answer, Loaded, Problem, solver


@solver("quantecon-lh", "quantecon", two_players=True)
def lemke_howson(problem: Problem) -> Loaded:
    """QuantEcon's Lemke-Howson, dropping the first label, with the cap in place of its limit on pivots."""
    game_theory = optional("quantecon.game_theory", "quantecon-lh")
    game = to_quantecon(Game(problem.payoffs))

    def solve() -> Answer:
        profile, result = game_theory.lemke_howson(game, max_iter=UNLIMITED, full_output=True)
        return Answer(list(profile) if result.converged else None, int(result.num_iter))

    return Loaded(solve, "label 0")


def _enumeration(problem: Problem, name: str, function: str) -> Loaded:
    enumerate_equilibria = getattr(optional("quantecon.game_theory", name), function)
    game = to_quantecon(Game(problem.original_payoffs))
    return Loaded(lambda: Answer(enumerate_equilibria(game)))


@solver("quantecon-vertex", "quantecon", two_players=True, concepts=["all-nash"])
def vertex_enumeration(problem: Problem) -> Loaded:
    """QuantEcon's vertex enumeration, in floating point. It is not meant for degenerate games."""
    return _enumeration(problem, "quantecon-vertex", "vertex_enumeration")


@solver("quantecon-support", "quantecon", two_players=True, concepts=["all-nash"])
def support_enumeration(problem: Problem) -> Loaded:
    """QuantEcon's support enumeration, in floating point. It is not meant for degenerate games."""
    return _enumeration(problem, "quantecon-support", "support_enumeration")
