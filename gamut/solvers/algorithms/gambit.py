"""Gambit's solvers, through pygambit 17 or an installed 16.7. Its objects are `Any`, since it has no types."""

import hashlib
from collections.abc import Callable
from typing import Any

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.extras import optional
from gamut.games.game import Game
from gamut.interop.gambit import is_version_16, to_gambit
from gamut.solvers.algorithms import Answer, Loaded, Problem, ray_text, solver

_LAST_GAME: dict[bytes, Any] = {}
"""At most one game, under a digest of its payoffs and shape."""


def _pygambit() -> Any:
    return optional("pygambit", "Gambit's solvers")


def _gambit_game(problem: Problem) -> Any:
    """The game in pygambit. Converting it can take far longer than solving it, so the last one is kept."""
    key = hashlib.sha256(problem.payoffs.data).digest() + repr(problem.actions).encode()
    if key not in _LAST_GAME:
        _LAST_GAME.clear()
        _LAST_GAME[key] = to_gambit(Game(problem.payoffs))
    return _LAST_GAME[key]


def _mixed_strategy(pygambit: Any, game: Any, profile: Any, player: Any) -> Floats:
    if is_version_16(pygambit):
        return np.array([float(profile[action]) for action in player.strategies])
    strategy = profile[player]
    return np.array([float(strategy[action]) for action in game.get_strategies(player)])


def _loaded(game: Any, method: Callable[[Any], Any], start: str) -> Loaded:
    """A solver that calls `method` with the module `pygambit.nash`, and answers with the first equilibrium found."""
    pygambit = _pygambit()

    def solve() -> Answer:
        result = method(pygambit.nash)
        equilibria = result.equilibria if hasattr(result, "equilibria") else [result.equilibrium]
        if not equilibria or equilibria[0] is None:
            reason = getattr(result, "reason", None)
            return Answer(None, detail=str(getattr(reason, "name", reason or "")))
        return Answer([_mixed_strategy(pygambit, game, equilibria[0], player) for player in game.players])

    return Loaded(solve, start)


def _random_perturbation(problem: Problem, game: Any) -> tuple[Any, str]:
    """The problem's first ray as pygambit takes it, and as text.

    Gambit's default ray fails on a third of degenerate games, whereas a random one rarely does.
    """
    ray = problem.rays()()
    by_player = [entries.tolist() for entries in problem.split(ray)]
    return game.mixed_strategy_profile(data=by_player, rational=False), ray_text(ray)


@solver("gambit-lcp", "pygambit", two_players=True)
def lcp(problem: Problem) -> Loaded:
    """Gambit's Lemke-Howson, in floating point, dropping the first label."""
    game = _gambit_game(problem)
    return _loaded(game, lambda nash: nash.lcp_solve(game, rational=False, stop_after=1), "label 0")


@solver("gambit-simpdiv", "pygambit")
def simpdiv(problem: Problem) -> Loaded:
    """Gambit's simplicial subdivision, in rationals, from everybody's first action."""
    game = _gambit_game(problem)
    first_actions = [[1] + [0] * (count - 1) for count in problem.actions]
    start = game.mixed_strategy_profile(data=first_actions, rational=True)
    return _loaded(game, lambda nash: nash.simpdiv_solve(start), "first actions")


@solver("gambit-gnm", "pygambit")
def gnm(problem: Problem) -> Loaded:
    """Gambit's Govindan-Wilson, along one random ray. pygambit 16 cannot stop at the first equilibrium."""
    game = _gambit_game(problem)
    perturbation, start = _random_perturbation(problem, game)
    stop_at_first = {} if is_version_16(_pygambit()) else {"end_lambda": -1e-9}
    return _loaded(game, lambda nash: nash.gnm_solve(perturbation, **stop_at_first), start)


@solver("gambit-ipa", "pygambit")
def ipa(problem: Problem) -> Loaded:
    """Gambit's iterated polymatrix approximation, with one random ray."""
    game = _gambit_game(problem)
    perturbation, start = _random_perturbation(problem, game)
    return _loaded(game, lambda nash: nash.ipa_solve(perturbation), start)


@solver("gambit-logit", "pygambit")
def logit(problem: Problem) -> Loaded:
    """Gambit's tracing of the logit quantal response path."""
    game = _gambit_game(problem)
    return _loaded(game, lambda nash: nash.logit_solve(game), "centroid")
