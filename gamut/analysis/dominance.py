"""Dominated actions, and their iterated removal."""

from collections.abc import Callable, Sequence

import numpy as np

from gamut.analysis.pure import by_action
from gamut.core.arrays import Bools, Floats, Ints

_BLOCK = 1 << 20
_MARGIN = 1e-7

Finder = Callable[[Floats, int], Bools]
"""Given a player's rows (see `by_action`) and the player, marks the rows to remove."""


def dominated(rows: Floats, strict: bool) -> Bools:
    """The rows that another single row dominates."""
    count, columns = rows.shape
    found = np.zeros(count, dtype=bool)
    totals = rows.sum(axis=1)
    # Most pairs fail within a few columns, provided that those are not neighbours in a structured game.
    order = np.random.default_rng(0).permutation(columns)
    for first in range(0, count, max(_BLOCK // count, 1)):
        some = slice(first, first + max(_BLOCK // count, 1))
        losers, winners = np.nonzero(totals[some, None] <= totals)
        losers += first
        losers, winners = losers[losers != winners], winners[losers != winners]
        ahead = np.zeros(len(losers), dtype=bool)
        start = 0
        while start < columns and len(losers):
            block = rows[:, order[start : start + min(start + 4, max(_BLOCK // len(losers), 1))]]
            start += block.shape[1]
            lead = block[winners] - block[losers]
            alive = (lead > 0 if strict else lead >= 0).all(axis=1)
            ahead = (ahead | (lead > 0).any(axis=1))[alive]
            losers, winners = losers[alive], winners[alive]
        found[losers[ahead]] = True
    return found


def mixture_dominates(rows: Floats, row: int, strict: bool) -> bool | None:
    """Whether some mixture of the other rows dominates this one. None if the linear program leaves a doubt."""
    from scipy.optimize import linprog

    leads = np.delete(rows, row, axis=0) - rows[row]
    # Scaling a column changes no dominance, and keeps a steep game within the solver's own tolerances.
    sizes = np.abs(leads).max(axis=0)
    leads /= np.where(sizes > 0, sizes, 1)
    others, columns = leads.shape
    gain = np.append(np.zeros(others), 1) if strict else np.append(leads.sum(axis=1), 0)
    result = linprog(
        -gain,
        A_ub=np.column_stack([-leads.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[1.0] * others + [0.0]],
        b_eq=[1.0],
    )
    if result.status == 2:
        return False
    if result.status != 0 or result.x is None:
        return None
    lead = result.x[:-1] @ leads
    margin = lead.min() if strict else lead.max()
    if margin > _MARGIN and lead.min() > -1e-12:
        return True
    return False if margin < 1e-12 else None


def restricted(u: Floats, kept: Sequence[Ints]) -> Floats:
    """The game in which each player has only the kept actions."""
    for player, actions in enumerate(kept):
        if len(actions) < u.shape[player + 1]:
            u = u.take(actions, axis=player + 1)
    return u


def eliminate(u: Floats, find: Finder) -> tuple[Floats, list[Ints]]:
    """Remove what `find` marks, for all players at once, until it marks nothing. Returns the game and its actions."""
    kept = [np.arange(count) for count in u.shape[1:]]
    while True:
        staying = [
            np.flatnonzero(~find(by_action(own, player), player)) if len(kept[player]) > 1 else np.arange(1)
            for player, own in enumerate(u)
        ]
        if tuple(map(len, staying)) == u.shape[1:]:
            return u, kept
        u, kept = restricted(u, staying), [old[new] for old, new in zip(kept, staying, strict=True)]
