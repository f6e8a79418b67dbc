"""Tests of one game for each property that has a verified set. None means too costly or undecided."""

from collections.abc import Callable

import numpy as np

from gamut.analysis.pure import best_replies, by_action, pure_equilibria
from gamut.analysis.tolerance import identity_tolerance, rescaled, tie_tolerances
from gamut.core.arrays import Floats
from gamut.core.game import Game, contents
from gamut.core.models import table_size
from gamut.taxonomy.solvable import dominance_solvable
from gamut.taxonomy.supermodular import supermodular
from gamut.taxonomy.unique import constant_sum, unique_nash


def _common_payoff(u: Floats) -> bool:
    return bool(np.ptp(u, axis=0).max() <= identity_tolerance(u))


def _symmetric(u: Floats) -> bool:
    if len(set(u.shape[1:])) > 1:
        return False
    tolerance, first = identity_tolerance(u), u[0]
    # Exchanges of neighbours generate every order of the first player's opponents.
    pairs = [(first, first.swapaxes(i, i + 1)) for i in range(1, len(u) - 1)]
    pairs += [(u[i], first.swapaxes(0, i)) for i in range(1, len(u))]
    return all(np.abs(left - right).max() <= tolerance for left, right in pairs)


def _exact_potential(u: Floats) -> bool:
    """Build the only candidate, by moving one player after another away from the first profile, and test it."""
    players, tolerance = len(u), identity_tolerance(u)
    potential = np.zeros(())
    for player, own in enumerate(u):
        moves = own[(..., *[0] * (players - 1 - player))]
        potential = potential[..., None] + (moves - moves[..., :1])
    return all(np.ptp(own - potential, axis=player).max() <= players * tolerance for player, own in enumerate(u))


def _pure_nash(u: Floats) -> bool:
    return bool(pure_equilibria(u, tie_tolerances(u)).any())


def _strict_nash(u: Floats) -> bool:
    return bool(pure_equilibria(u, tie_tolerances(u), strict=True).any())


def _dominant_strategy(u: Floats) -> bool:
    return all(
        by_action(best_replies(u[player], player, tolerance), player).all(axis=1).any()
        for player, tolerance in enumerate(tie_tolerances(u))
    )


PROPERTIES: dict[str, Callable[[Floats], bool | None]] = {
    "ConstantSum": constant_sum,
    "CommonPayoff": _common_payoff,
    "Symmetric": _symmetric,
    "ExactPotential": _exact_potential,
    "PureNash": _pure_nash,
    "NoPureNash": lambda u: not _pure_nash(u),
    "StrictNash": _strict_nash,
    "DominantStrategy": _dominant_strategy,
    "DominanceSolvable": dominance_solvable,
    "UniqueNash": unique_nash,
    "Supermodular": supermodular,
}


def _payoffs(game: Game) -> Floats | None:
    held = contents(game)
    if table_size(game.actions) > held.size_limit or game.players > 32:
        return None
    return rescaled(game.payoffs)


def has_property(game: Game, name: str) -> bool | None:
    u = _payoffs(game)
    return None if u is None else PROPERTIES[name](u)


def classify(game: Game) -> dict[str, bool | None]:
    """Test a game for each property, such as "ConstantSum" or "PureNash".

    None means that the test is too costly for this game, or that rounding could decide it. It is never a guess.
    """
    u = _payoffs(game)
    return {name: None if u is None else test(u) for name, test in PROPERTIES.items()}
