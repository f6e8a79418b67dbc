"""Dominated actions, and their iterated removal.

`rows` are one player's payoffs as `by_action` arranges them, with a column for each profile of the others.
"""

from collections.abc import Callable, Sequence

import numpy as np

from gamut.analysis.pure import by_action
from gamut.core.arrays import Bools, Floats, Ints

_BLOCK_SIZE = 1 << 20
"""About how many payoffs are compared at once, which bounds the memory."""
_FIRST_BLOCK_COLUMNS = 4
_CLEAR_MARGIN = 1e-7
_ROUNDING = 1e-12
_LINPROG_SOLVED = 0
_LINPROG_INFEASIBLE = 2

Finder = Callable[[Floats, int], Bools]
"""Given a player's rows and the player, it marks the rows to remove."""


def dominated(rows: Floats, strict: bool) -> Bools:
    """Mark the rows that another single row dominates, strictly or weakly."""
    count, columns = rows.shape
    found = np.zeros(count, dtype=bool)
    totals = rows.sum(axis=1)
    # Most pairs fail within a few columns, provided that those are not neighbours in a structured game.
    column_order = np.random.default_rng(0).permutation(columns)
    batch = max(_BLOCK_SIZE // count, 1)
    for first in range(0, count, batch):
        # A row can be dominated only by one whose total is at least as large.
        losers, winners = np.nonzero(totals[first : first + batch, np.newaxis] <= totals)
        losers += first
        different = losers != winners
        found[_confirmed_losers(rows, losers[different], winners[different], column_order, strict)] = True
    return found


def _confirmed_losers(rows: Floats, losers: Ints, winners: Ints, column_order: Ints, strict: bool) -> Ints:
    """Of the pairs of rows `losers[k]` and `winners[k]`, the losers that their winners really dominate.

    The columns are compared in blocks of growing width, and a pair is dropped as soon as it fails.
    """
    ever_ahead = np.zeros(len(losers), dtype=bool)
    compared = 0
    while compared < len(column_order) and len(losers) > 0:
        width = min(compared + _FIRST_BLOCK_COLUMNS, max(_BLOCK_SIZE // len(losers), 1))
        block = rows[:, column_order[compared : compared + width]]
        compared += width
        leads = block[winners] - block[losers]
        holds = (leads > 0 if strict else leads >= 0).all(axis=1)
        ever_ahead |= (leads > 0).any(axis=1)
        ever_ahead = ever_ahead[holds]
        losers = losers[holds]
        winners = winners[holds]
    return losers[ever_ahead]


def dominated_by_mixed_strategy(rows: Floats, row: int, strict: bool) -> bool | None:
    """Whether a mixed strategy over the other rows dominates this one. None if the linear program leaves a doubt."""
    leads = np.delete(rows, row, axis=0) - rows[row]
    # Scaling a column changes no dominance, and keeps a steep game within the linear program's own tolerances.
    sizes = np.abs(leads).max(axis=0)
    leads /= np.where(sizes > 0, sizes, 1)
    if not _may_dominate_together(leads):
        return False

    from scipy.optimize import linprog

    rivals, columns = leads.shape
    # The variables are the mixed strategy and then its least lead in any column, which may not be negative.
    # Strict dominance maximises that least lead, and weak dominance the sum of the leads.
    objective = np.append(np.zeros(rivals), 1) if strict else np.append(leads.sum(axis=1), 0)
    result = linprog(
        -objective,
        A_ub=np.column_stack([-leads.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[1.0] * rivals + [0.0]],
        b_eq=[1.0],
    )
    if result.status == _LINPROG_INFEASIBLE:
        return False
    if result.status != _LINPROG_SOLVED or result.x is None:
        return None

    mixed_leads = result.x[:rivals] @ leads
    margin = mixed_leads.min() if strict else mixed_leads.max()
    if margin > _CLEAR_MARGIN and mixed_leads.min() > -_ROUNDING:
        return True
    if margin < _ROUNDING:
        return False
    return None


def _may_dominate_together(leads: Floats) -> bool:
    """A quick test that spares most linear programs in a game with ties. `leads` are the rivals' over one row.

    No dominating mixture can use a rival that trails in a column where no other leads.
    """
    while (leads > 0).any():
        is_useless = ((leads < -_ROUNDING) & (leads.max(axis=0) <= 0)).any(axis=1)
        if not is_useless.any():
            return True
        leads = leads[~is_useless]
    return False


def restricted(payoffs: Floats, kept: Sequence[Ints]) -> Floats:
    """The game in which each player has only the kept actions."""
    for axis, actions in enumerate(kept, start=1):
        if len(actions) < payoffs.shape[axis]:
            payoffs = payoffs.take(actions, axis=axis)
    return payoffs


def eliminate(payoffs: Floats, find: Finder) -> tuple[Floats, list[Ints]]:
    """Remove what `find` marks, for all players at once, until it marks nothing.

    Returns the reduced game, and each player's remaining actions as the original game numbers them.
    """
    kept = [np.arange(count) for count in payoffs.shape[1:]]
    while True:
        staying = [_unmarked_actions(own_payoffs, player, find) for player, own_payoffs in enumerate(payoffs)]
        if tuple(len(actions) for actions in staying) == payoffs.shape[1:]:
            return payoffs, kept
        payoffs = restricted(payoffs, staying)
        kept = [actions[positions] for actions, positions in zip(kept, staying, strict=True)]


def _unmarked_actions(own_payoffs: Floats, player: int, find: Finder) -> Ints:
    if own_payoffs.shape[player] == 1:
        return np.arange(1)
    return np.flatnonzero(~find(by_action(own_payoffs, player), player))
