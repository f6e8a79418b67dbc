"""Tests of one game for each property that has a verified set. None means too costly or undecided."""

import itertools
from collections.abc import Callable, Iterable

import numpy as np

from gamut.analysis.pure import best_replies, by_action, pure_equilibria
from gamut.analysis.tolerance import Identities, cross_differences, snapped
from gamut.core.arrays import Floats
from gamut.games.game import Game, contents
from gamut.games.models import table_size
from gamut.taxonomy.solvable import dominance_solvable
from gamut.taxonomy.supermodular import supermodular
from gamut.taxonomy.unique import unique_nash


def _equal(u: Floats, pairs: Iterable[tuple[Floats, Floats]]) -> bool | None:
    return Identities(u).hold((left - right, np.abs(left) + np.abs(right)) for left, right in pairs)


def _constant_sum(u: Floats) -> bool | None:
    sums, magnitudes = u.sum(axis=0), np.abs(u).sum(axis=0)
    surest = magnitudes.argmin()
    return Identities(u).hold([(sums - sums.flat[surest], 2 * magnitudes)])


def _symmetric(u: Floats) -> bool | None:
    if len(set(u.shape[1:])) > 1:
        return False
    # Exchanges of neighbours generate every order of the first player's opponents.
    pairs = [(u[i], u[0].swapaxes(0, i)) for i in range(1, len(u))]
    return _equal(u, pairs + [(u[0], u[0].swapaxes(i, i + 1)) for i in range(1, len(u) - 1)])


def _exact_potential(u: Floats) -> bool | None:
    """Around every square of two players' neighbouring actions, the movers' gains must add up to 0."""
    pairs = itertools.combinations(range(len(u)), 2)
    return Identities(u).hold(cross_differences(u[i] - u[j], np.abs(u[i]) + np.abs(u[j]), i, j) for i, j in pairs)


def _dominant_strategy(u: Floats) -> bool:
    return all(by_action(best_replies(own, player), player).all(axis=1).any() for player, own in enumerate(u))


PROPERTIES: dict[str, Callable[[Floats], bool | None]] = {
    "ConstantSum": _constant_sum,
    "CommonPayoff": lambda u: _equal(u, ((u[0], own) for own in u[1:])),
    "Symmetric": _symmetric,
    "ExactPotential": _exact_potential,
    "PureNash": lambda u: bool(pure_equilibria(u).any()),
    "NoPureNash": lambda u: not pure_equilibria(u).any(),
    "StrictNash": lambda u: bool(pure_equilibria(u, strict=True).any()),
    "DominantStrategy": _dominant_strategy,
    "DominanceSolvable": dominance_solvable,
    "UniqueNash": unique_nash,
    "Supermodular": supermodular,
}


def _payoffs(game: Game) -> Floats | None:
    held = contents(game)
    if table_size(game.actions) > held.size_limit or game.players > 32:
        return None
    return snapped(game.payoffs)


def has_property(game: Game, name: str) -> bool | None:
    u = _payoffs(game)
    return None if u is None else PROPERTIES[name](u)


def classify(game: Game) -> dict[str, bool | None]:
    """Test a game for each property, such as "ConstantSum" or "PureNash".

    None means that the test is too costly for this game, or that rounding could decide it. It is never a guess.
    """
    u = _payoffs(game)
    return {name: None if u is None else test(u) for name, test in PROPERTIES.items()}
