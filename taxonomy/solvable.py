"""Whether some order of removing weakly dominated actions leaves only profiles with one and the same payoffs.

Mixtures may dominate, and any of the actions that are dominated at one moment may go together.
"""

import functools
import itertools
from collections.abc import Iterator

import numpy as np

from gamut.analysis.dominance import eliminate, restricted
from gamut.analysis.pure import best_replies, by_action, pure_equilibria
from gamut.core.arrays import Floats
from gamut.taxonomy.effort import Effort, TooCostly

Kept = tuple[tuple[int, ...], ...]


def dominance_solvable(u: Floats) -> bool | None:
    if _hopeless(u):
        return False
    effort = Effort()
    try:
        for mixtures in (False, True):
            left, _ = eliminate(u, functools.partial(effort.dominated, strict=False, mixtures=mixtures))
            if _settled(left):
                return True
        return _some_order_settles(u, effort) or (None if effort.in_doubt else False)
    except TooCostly:
        return None


def _settled(u: Floats) -> bool:
    return not any(np.ptp(own) for own in u)


def _hopeless(u: Floats) -> bool:
    """What survives is an equilibrium; and actions that are sole best replies to each other's profiles all survive."""
    if not pure_equilibria(u).any():
        return True
    sole = np.array([best_replies(own, player, strict=True) for player, own in enumerate(u)])
    while sole.size:
        before = sole.shape
        for player in range(len(u)):
            sole = sole.compress(by_action(sole[player], player).any(axis=1), axis=player + 1)
            if not sole.size:
                return False
        if sole.shape == before:
            break
    return bool(sole[0].size > 1)


def _some_order_settles(u: Floats, effort: Effort) -> bool:
    start: Kept = tuple(tuple(range(count)) for count in u.shape[1:])
    seen, pending = {start}, [iter([start])]
    while pending:
        kept = next(pending[-1], None)
        if kept is None:
            pending.pop()
            continue
        left = restricted(u, [np.array(actions) for actions in kept])
        effort.spend(20 * left.size + 1e5)
        if _settled(left):
            return True
        if not _hopeless(left):
            pending.append(_next_games(left, kept, seen, effort))
    return False


def _next_games(left: Floats, kept: Kept, seen: set[Kept], effort: Effort) -> Iterator[Kept]:
    """The games, not seen before, that one round of removal can lead to: the smallest first."""
    removable = [
        (player, kept[player][row])
        for player, own in enumerate(left)
        for row in np.flatnonzero(effort.dominated(by_action(own, player), player, strict=False, mixtures=True))
    ]
    for count in range(len(removable), 0, -1):
        for removed in map(set, itertools.combinations(removable, count)):
            effort.spend(0)
            after = tuple(tuple(x for x in own if (player, x) not in removed) for player, own in enumerate(kept))
            if after not in seen:
                seen.add(after)
                yield after
