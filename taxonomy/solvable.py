"""Whether some order of removing weakly dominated actions leaves only profiles with one and the same payoffs.

Mixed strategies may dominate, and any of the actions that are dominated at one moment may be removed together.
"""

import functools
import itertools
from collections.abc import Iterator

import numpy as np

from gamut.analysis.bimatrix.minors import has_one_equilibrium, is_small_bimatrix, sole_best_responses
from gamut.analysis.dominance import eliminate, restricted
from gamut.analysis.pure import best_responses, by_action, pure_equilibria
from gamut.core.arrays import Floats
from gamut.taxonomy.effort import Effort, TooCostly

KeptActions = tuple[tuple[int, ...], ...]
"""Each player's remaining actions, as the whole game numbers them."""


def dominance_solvable(payoffs: Floats) -> bool | None:
    """None if the search is too costly, or if rounding could decide it."""
    if _surely_unsolvable(payoffs):
        return False
    if is_small_bimatrix(payoffs) and (verdict := _solvable_without_ties(payoffs)) is not None:
        return verdict
    effort = Effort()
    try:
        # Removing all that can be removed usually suffices, and is far cheaper than a search through the orders.
        for by_mixed in (False, True):
            reduced, _ = eliminate(payoffs, functools.partial(effort.dominated, strict=False, by_mixed=by_mixed))
            if _is_solved(reduced):
                return True
        if _some_order_solves(payoffs, effort):
            return True
    except TooCostly:
        return None
    return None if effort.in_doubt else False


def _solvable_without_ties(bimatrix: Floats) -> bool | None:
    """Without ties, a dominated action is strictly so, and the order of removal does not matter. None if ties occur."""
    if has_one_equilibrium(bimatrix) is False:
        # Two equilibria without ties survive any removal: each of their actions is the only best response nearby.
        return False
    own, opponents = bimatrix[0], bimatrix[1]
    settled_players = 0
    while settled_players < len(bimatrix):
        stays = sole_best_responses(own)
        if stays is None:
            return None
        # A removal can make only the opponent's actions dominated.
        settled_players = settled_players + 1 if stays.all() else 1
        own, opponents = opponents[stays].T, own[stays].T
    return bool(own.size == 1)


def _is_solved(payoffs: Floats) -> bool:
    return all(np.ptp(own_payoffs) == 0 for own_payoffs in payoffs)


def _surely_unsolvable(payoffs: Floats) -> bool:
    """Two quick refutations.

    What survives in a solvable game is a pure equilibrium, so there must be one. And if each action in some part of
    the game is the sole best response to a profile within that part, none of them can be the first to be removed.
    """
    if not pure_equilibria(payoffs).any():
        return True
    # Shrink the game to the largest such part.
    is_sole_best = np.array(
        [best_responses(own_payoffs, player, strict=True) for player, own_payoffs in enumerate(payoffs)]
    )
    previous_shape = None
    while is_sole_best.shape != previous_shape:
        previous_shape = is_sole_best.shape
        for player in range(len(payoffs)):
            ever_sole_best = by_action(is_sole_best[player], player).any(axis=1)
            if not ever_sole_best.any():
                return False
            is_sole_best = is_sole_best.compress(ever_sole_best, axis=player + 1)
    surviving_profiles: int = is_sole_best[0].size
    return surviving_profiles > 1


def _some_order_solves(payoffs: Floats, effort: Effort) -> bool:
    """A depth-first search through the games that removals can lead to."""
    whole_game: KeptActions = tuple(tuple(range(count)) for count in payoffs.shape[1:])
    seen = {whole_game}
    stack = [iter([whole_game])]
    while stack:
        kept = next(stack[-1], None)
        if kept is None:
            stack.pop()
            continue
        reduced = restricted(payoffs, [np.array(actions) for actions in kept])
        effort.spend(20 * reduced.size + 1e5)
        if _is_solved(reduced):
            return True
        if not _surely_unsolvable(reduced):
            stack.append(_next_games(reduced, kept, seen, effort))
    return False


def _next_games(reduced: Floats, kept: KeptActions, seen: set[KeptActions], effort: Effort) -> Iterator[KeptActions]:
    """The games, not seen before, that one round of removal can lead to. The smallest come first."""
    removable: list[tuple[int, int]] = []
    for player, own_payoffs in enumerate(reduced):
        is_dominated = effort.dominated(by_action(own_payoffs, player), player, strict=False, by_mixed=True)
        removable += [(player, kept[player][row]) for row in np.flatnonzero(is_dominated)]

    for count in range(len(removable), 0, -1):
        for removed in itertools.combinations(removable, count):
            effort.spend(0)  # Even a game that was seen before costs a call.
            remaining = _without(kept, set(removed))
            if remaining not in seen:
                seen.add(remaining)
                yield remaining


def _without(kept: KeptActions, removed: set[tuple[int, int]]) -> KeptActions:
    """`removed` holds pairs of a player and an action."""
    return tuple(
        tuple(action for action in actions if (player, action) not in removed) for player, actions in enumerate(kept)
    )
