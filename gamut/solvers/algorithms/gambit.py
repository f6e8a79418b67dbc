"""Gambit's solvers, through pygambit 17 or an installed 16.7."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from gamut.core.extras import optional
from gamut.games.game import Game
from gamut.interop.gambit import is_version_16, to_gambit
from gamut.solvers.algorithms import Answer, Loaded, Problem, ray_text, solver

_LAST: dict[bytes, Any] = {}


def _loaded(problem: Problem) -> tuple[Any, Any]:
    """pygambit, and the game in it. Loading can take far longer than solving, so the last game is kept."""
    key = hashlib.sha256(problem.payoffs.data).digest() + repr(problem.actions).encode()
    if key not in _LAST:
        _LAST.clear()
        _LAST[key] = to_gambit(Game(problem.payoffs))
    return optional("pygambit", "Gambit's solvers"), _LAST[key]


def _timed(pygambit: Any, game: Any, call: Callable[[], Any], start: str) -> Loaded:
    def solve() -> Answer:
        result = call()
        found = result.equilibria if hasattr(result, "equilibria") else [result.equilibrium]
        if not found or found[0] is None:
            reason = getattr(result, "reason", None)
            return Answer(None, detail=str(getattr(reason, "name", reason or "")))
        profile = found[0]
        if is_version_16(pygambit):
            return Answer([[float(profile[action]) for action in player.strategies] for player in game.players])
        mixtures = [(profile[player], game.get_strategies(player)) for player in game.players]
        return Answer([[float(mixture[action]) for action in actions] for mixture, actions in mixtures])

    return Loaded(solve, start)


def _with_ray(problem: Problem, call: Callable[[Any, Any], Any]) -> Loaded:
    # Gambit's default ray fails on a third of degenerate games; a random one, rarely.
    (pygambit, game), ray = _loaded(problem), problem.rays()()
    rows: Sequence[list[float]] = [part.tolist() for part in problem.split(ray)]
    perturbation = game.mixed_strategy_profile(data=rows, rational=False)
    return _timed(pygambit, game, lambda: call(pygambit, perturbation), ray_text(ray))


@solver("gambit-lcp", "pygambit", two_players=True)
def lcp(problem: Problem) -> Loaded:
    """Gambit's Lemke-Howson, in floating point, dropping the first label."""
    pygambit, game = _loaded(problem)
    return _timed(pygambit, game, lambda: pygambit.nash.lcp_solve(game, rational=False, stop_after=1), "label 0")


@solver("gambit-simpdiv", "pygambit")
def simpdiv(problem: Problem) -> Loaded:
    """Gambit's simplicial subdivision, in rationals, from everybody's first action."""
    pygambit, game = _loaded(problem)
    start = game.mixed_strategy_profile(data=[[1] + [0] * (count - 1) for count in problem.actions], rational=True)
    return _timed(pygambit, game, lambda: pygambit.nash.simpdiv_solve(start), "first actions")


@solver("gambit-gnm", "pygambit")
def gnm(problem: Problem) -> Loaded:
    """Gambit's Govindan-Wilson, along one random ray. pygambit 16 cannot stop at the first equilibrium."""

    def call(pygambit: Any, ray: Any) -> Any:
        return pygambit.nash.gnm_solve(ray, **{} if is_version_16(pygambit) else {"end_lambda": -1e-9})

    return _with_ray(problem, call)


@solver("gambit-ipa", "pygambit")
def ipa(problem: Problem) -> Loaded:
    """Gambit's iterated polymatrix approximation, with one random ray."""
    return _with_ray(problem, lambda pygambit, ray: pygambit.nash.ipa_solve(ray))


@solver("gambit-logit", "pygambit")
def logit(problem: Problem) -> Loaded:
    """Gambit's tracing of the logit quantal response path."""
    pygambit, game = _loaded(problem)
    return _timed(pygambit, game, lambda: pygambit.nash.logit_solve(game), "centroid")
