"""Gambit's solvers, through pygambit 17 or an installed 16.7. Its objects are `Any`, since it has no types.

Wherever pygambit has a setting for it, they get the regret that our own solvers aim for, and no limit but the cap.
Gambit multiplies `maxregret` by the range of all the payoffs. That is 1 here, so its regret is the same as ours.
"""

import functools
import hashlib
import io
import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from gamut.analysis.bimatrix.rational import as_integers
from gamut.core.arrays import Floats
from gamut.core.extras import optional
from gamut.core.parameters import Bool, Int
from gamut.games.action_graph_listing import listing_size
from gamut.games.contents import Contents
from gamut.games.game import Game, game_of
from gamut.games.models import table_size
from gamut.games.models.compact import CompactModel
from gamut.games.scaling import Scaling
from gamut.interop.gambit import is_version_16, to_gambit
from gamut.solvers.algorithms import TABLE, Answer, Loaded, Problem, SolverOptions, ray_text, solver

_LAST_GAME: dict[bytes, Any] = {}
"""At most one game, under a digest of its payoffs and shape."""

_RAYS = Int("rays", 1, 10**9, "the most rays to try", default=100)
_LONGEST_LEASH = 2**31 - 1
"""Given no leash, Gambit's simplicial subdivision still keeps within 32,000 grid steps. It takes a C `int`."""
_NUMERICAL_FAILURES = (ArithmeticError, IndexError, RuntimeError, ValueError)
"""What pygambit turns the exceptions of Gambit's C++ into, but for a lack of memory."""


def _pygambit() -> Any:
    return optional("pygambit", "Gambit's solvers")


def _gambit_game(problem: Problem) -> Any:
    """The game in pygambit. Converting it can take far longer than solving it, so the last table is kept."""
    if problem.table is None:
        model = problem.compact_game.model
        return to_gambit(game_of(Contents(model, Scaling.fit(model.player_bounds(), 0, 1))), compact=True)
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


def _profiles(game: Any, result: Any) -> list[list[Floats]]:
    """The profiles that a result calls equilibria. Some of version 17's results hold one at most."""
    pygambit = _pygambit()
    equilibria = result.equilibria if hasattr(result, "equilibria") else [result.equilibrium]
    return [
        [_mixed_strategy(pygambit, game, equilibrium, player) for player in game.players]
        for equilibrium in equilibria
        if equilibrium is not None
    ]


def _why_it_stopped(result: Any) -> str:
    """Gambit's reason, which version 16 does not give."""
    reason = getattr(result, "reason", None)
    return str(getattr(reason, "name", reason or ""))


def _loaded(game: Any, method: Callable[[], Any], start: str) -> Loaded:
    """A solver that calls `method` once, and answers with the first equilibrium found."""

    def solve() -> Answer:
        result = method()
        profiles = _profiles(game, result)
        return Answer(profiles[0]) if profiles else Answer(None, detail=_why_it_stopped(result))

    return Loaded(solve, start)


def _without_negatives(profile: list[Floats]) -> list[Floats] | None:
    """The profile with each strategy clipped at 0 and scaled to sum to 1, or None if that cannot be done."""
    clipped = [np.maximum(strategy, 0) for strategy in profile]
    if not all(0 < strategy.sum() < math.inf for strategy in clipped):
        return None
    return [strategy / strategy.sum() for strategy in clipped]


def _try_rays(problem: Problem, game: Any, method: Callable[[Any], Any], next_ray: Callable[[], Floats]) -> Answer:
    """Call `method` on one ray after another, until it gives an equilibrium. Failing that, answer with the nearest."""
    rays = int(problem.options["rays"])
    nearest: list[Floats] | None = None
    least_regret = math.inf
    last_failure = ""
    for tried in range(1, rays + 1):
        by_player = [entries.tolist() for entries in problem.split(next_ray())]
        perturbation = game.mixed_strategy_profile(data=by_player, rational=False)
        try:
            result = method(perturbation)
        except _NUMERICAL_FAILURES as error:
            last_failure = f"{type(error).__name__}: {error}"
            continue
        last_failure = _why_it_stopped(result) or "no equilibrium"

        for claimed in _profiles(game, result):
            profile = _without_negatives(claimed)
            if profile is None:
                last_failure = "numbers that are no probabilities"
                continue
            profile_regret = problem.regret(profile)
            if profile_regret <= problem.tolerance:
                return Answer(profile, detail=f"rays: {tried}")
            if profile_regret < least_regret:
                nearest, least_regret = profile, profile_regret

    if nearest is not None:
        return Answer(nearest, detail=f"rays: {rays}; none reached the tolerance")
    return Answer(None, detail=f"rays: {rays}; all failed, the last with {last_failure}")


def _loaded_with_rays(problem: Problem, method: Callable[[Any], Any]) -> Loaded:
    """A solver that gives `method` the rays of our own Govindan-Wilson.

    Gambit's default ray fails on a third of degenerate games, whereas a random one rarely does.
    """
    solve = functools.partial(_try_rays, problem, _gambit_game(problem), method, problem.rays())
    first_ray = problem.rays()()
    return Loaded(solve, ray_text(first_ray))


@solver("gambit-lcp", "pygambit", two_players=True)
def lcp(problem: Problem) -> Loaded:
    """Gambit's Lemke-Howson, dropping the first label. Its time includes converting every payoff from a rational."""
    game = _gambit_game(problem)
    return _loaded(game, functools.partial(_pygambit().nash.lcp_solve, game, rational=False, stop_after=1), "label 0")


@solver("gambit-simpdiv", "pygambit")
def simpdiv(problem: Problem) -> Loaded:
    """Gambit's simplicial subdivision, from everybody's first action. It computes in rationals throughout."""
    pygambit = _pygambit()
    game = _gambit_game(problem)
    first_actions = [[1] + [0] * (count - 1) for count in problem.actions]
    start = game.mixed_strategy_profile(data=first_actions, rational=True)
    maxregret = pygambit.Rational(str(problem.target_regret))
    method = functools.partial(pygambit.nash.simpdiv_solve, start, maxregret=maxregret, leash=_LONGEST_LEASH)
    return _loaded(game, method, "first actions")


def _gnm_needs_table(game: Contents, options: SolverOptions) -> bool:
    """Where our Govindan-Wilson has the structure, Gambit's has the action graph, if that is the smaller."""
    if options[TABLE.name] or not (game.stays_compact and isinstance(game.model, CompactModel)):
        return True
    return listing_size(game.model) >= min(table_size(game.model.actions), game.size_limit)


@solver("gambit-gnm", "pygambit", params=[_RAYS, TABLE], needs_table=_gnm_needs_table)
def gnm(problem: Problem) -> Loaded:
    """Gambit's Govindan-Wilson, on our rays. Its time includes converting every payoff from a rational for each ray."""
    pygambit = _pygambit()
    # Version 16 follows the whole path whatever it is told, and so cannot stop at the first equilibrium.
    stop_at_first = {} if is_version_16(pygambit) else {"end_lambda": -1e-9}
    return _loaded_with_rays(problem, functools.partial(pygambit.nash.gnm_solve, **stop_at_first))


@solver("gambit-ipa", "pygambit", params=[_RAYS])
def ipa(problem: Problem) -> Loaded:
    """Gambit's polymatrix approximation, to its fixed accuracy of 1e-6. Its time includes gambit-gnm's conversion."""
    return _loaded_with_rays(problem, _pygambit().nash.ipa_solve)


@solver("gambit-logit", "pygambit")
def logit(problem: Problem) -> Loaded:
    """Gambit's tracing of the logit quantal response path. Its time includes a first pass over the rational payoffs."""
    game = _gambit_game(problem)
    method = functools.partial(_pygambit().nash.logit_solve, game, maxregret=problem.target_regret)
    return _loaded(game, method, "centroid")


def _in_fractions(payoffs: Floats) -> Any:
    """A two-player game in pygambit, with each player's payoffs scaled exactly to 0..1.

    `to_gambit` gives shortest decimals, whose sums may tie where the doubles' do not. And Gambit's enumeration misses
    equilibria if payoffs are as large as 1e10.
    """
    _, rows, columns = payoffs.shape
    shifted = [integers - integers.min() for integers in map(as_integers, payoffs)]
    numbers = np.array([own * Fraction(1, own.max() or 1) for own in shifted]).ravel(order="F")
    text = f'NFG 1 R "" {{ "1" "2" }} {{ {rows} {columns} }}\n{" ".join(map(str, numbers))}\n'
    return _pygambit().read_nfg(io.BytesIO(text.encode()))


@solver(
    "gambit-enummixed",
    "pygambit",
    two_players=True,
    concepts=["all-nash"],
    params=[Bool("floats", "compute in floating point, and not in rationals", default=False)],
)
def enummixed(problem: Problem) -> Loaded:
    """Gambit's enumeration of extreme equilibria. In rationals, it gets the numbers that gamut.equilibria works on."""
    pygambit = _pygambit()
    is_exact = not problem.options["floats"]
    game = _in_fractions(problem.original_payoffs) if is_exact else _gambit_game(problem)
    return Loaded(lambda: Answer(_profiles(game, pygambit.nash.enummixed_solve(game, rational=is_exact))))
