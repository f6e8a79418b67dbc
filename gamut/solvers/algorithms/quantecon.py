"""QuantEcon's solver."""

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
