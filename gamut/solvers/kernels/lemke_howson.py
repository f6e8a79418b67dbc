"""Lemke and Howson (1964): complementary pivoting on the two best response polytopes.

In an m x n game, labels 0..m-1 are the row player's actions and m..m+n-1 are the column player's. With payoff matrices
A and B, shifted to be positive, the polytopes are P = {x >= 0: B'x <= 1} and Q = {y >= 0: Ay <= 1}. In each of them a
label names one variable: the weight of an own action, or the slack of an action of the opponent.

The path starts at the artificial equilibrium (0, 0) and drops one label. It then pivots in P and Q by turns: the label
that leaves one basis is duplicate, and enters the other. When the dropped label leaves, the pair is completely labelled
again, and so is an equilibrium.
"""

import numpy as np

from gamut.core.arrays import Floats
from gamut.execution.compiling import compiled, shared, without_gil
from gamut.solvers.kernels.tableau import (
    CAPPED,
    FOUND,
    NOWHERE,
    STUCK,
    Tableau,
    basic_labels,
    label_hash,
    leaving_row,
    new_tableau,
    pivot,
    pivot_back,
    reset_labels,
)

_REBUILD_INTERVAL_PER_LABEL = 20


@compiled
def _move_to_origin(tableau: Tableau, opponent_payoffs: Floats) -> None:
    """Adding 1 to the payoffs makes them positive, which bounds the polytope."""
    reset_labels(tableau)
    actions, slacks = opponent_payoffs.shape
    for action in range(actions):
        for row in range(slacks):
            tableau.columns[action, row] = opponent_payoffs[action, row] + 1.0
    for row in range(slacks):
        tableau.columns[-1, row] = 1.0


@compiled
def _rebuild(tableau: Tableau, opponent_payoffs: Floats) -> bool:
    was_basic = basic_labels(tableau)
    _move_to_origin(tableau, opponent_payoffs)
    return pivot_back(tableau, was_basic)


@shared
def _read_strategy(tableau: Tableau, strategy: Floats) -> None:
    """Write the tableau's vertex into `strategy`, scaled to sum to 1."""
    total = 0.0
    for action in range(len(strategy)):
        row = tableau.row_of[tableau.first_nonbasic + action]
        strategy[action] = 0.0 if row == NOWHERE else max(tableau.columns[-1, row], 0.0)
        total += strategy[action]
    for action in range(len(strategy)):
        strategy[action] /= total


@compiled
def _opponents_regret(opponent_payoffs: Floats, strategy: Floats, response: Floats) -> float:
    """How much more the opponent would earn against `strategy` with a best response than with `response`."""
    values = np.zeros(len(response))
    for action in range(len(strategy)):
        if strategy[action] != 0.0:
            for opponent_action in range(len(response)):
                values[opponent_action] += strategy[action] * opponent_payoffs[action, opponent_action]
    best = earned = 0.0
    for opponent_action in range(len(response)):
        best = max(best, values[opponent_action])
        earned += values[opponent_action] * response[opponent_action]
    return best - earned


@compiled
def _read_equilibrium(
    p: Tableau, q: Tableau, column_payoffs: Floats, row_payoffs: Floats, target: float, x: Floats, y: Floats
) -> bool:
    """Write the mixed strategies into x and y, and return whether both regrets are within the target."""
    _read_strategy(p, x)
    _read_strategy(q, y)
    return _opponents_regret(column_payoffs, x, y) <= target and _opponents_regret(row_payoffs, y, x) <= target


@without_gil
def follow_path(
    column_payoffs: Floats, row_payoffs: Floats, dropped: int, max_pivots: int, target: float, x: Floats, y: Floats
) -> tuple[int, int]:
    """Follow the path of the dropped label. Returns FOUND, CAPPED or STUCK, and the number of pivots made.

    Each matrix is indexed [the other player's action, its owner's action]. With FOUND, x and y hold the row player's
    and the column player's mixed strategies, whose regret is within `target`. STUCK means that rounding broke the path.
    """
    m, n = column_payoffs.shape
    first_row_label = int(np.int64(0))  # For a literal 0, Numba would compile `new_tableau` a second time.
    first_column_label = m
    p = new_tableau(m, n, first_nonbasic=first_row_label, first_basic=first_column_label)
    q = new_tableau(n, m, first_nonbasic=first_column_label, first_basic=first_row_label)
    _move_to_origin(p, column_payoffs)
    _move_to_origin(q, row_payoffs)
    tied_rows = np.empty(max(m, n), dtype=np.int64)
    rebuild_interval = _REBUILD_INTERVAL_PER_LABEL * (m + n)

    # Exact arithmetic cannot cycle, but rounding can. Brent's method spots a pair of bases that comes round again.
    bases_hash = np.uint64(0)
    checkpoint_hash = bases_hash
    next_checkpoint = 1

    player = 0 if dropped < first_column_label else 1
    entering = dropped
    for pivots in range(1, max_pivots + 1):
        tableau = p if player == 0 else q
        row = leaving_row(tableau, tableau.columns[tableau.column_of[entering]], tied_rows)
        if row == NOWHERE:
            return STUCK, pivots
        leaving = pivot(tableau, entering, row)

        bases_hash ^= label_hash(2 * entering + player) ^ label_hash(2 * leaving + player)
        if bases_hash == checkpoint_hash:
            return STUCK, pivots
        if pivots == next_checkpoint:
            checkpoint_hash = bases_hash
            next_checkpoint *= 2

        if leaving == dropped:
            found = _read_equilibrium(p, q, column_payoffs, row_payoffs, target, x, y)
            if not found and _rebuild(p, column_payoffs) and _rebuild(q, row_payoffs):
                found = _read_equilibrium(p, q, column_payoffs, row_payoffs, target, x, y)
            return (FOUND if found else STUCK), pivots
        if pivots % rebuild_interval == 0 and not (_rebuild(p, column_payoffs) and _rebuild(q, row_payoffs)):
            return STUCK, pivots

        player = 1 - player
        entering = leaving
    return CAPPED, max_pivots
