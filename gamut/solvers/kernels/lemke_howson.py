"""Lemke and Howson (1964): complementary pivoting on the two best response polytopes.

In an m x n game, labels 0..m-1 are the row player's actions and m..m+n-1 are the column player's. With payoff matrices
A and B, shifted to be positive, the polytopes are P = {x >= 0: B'x <= 1} and Q = {y >= 0: Ay <= 1}. In each of them a
label names one variable: the weight of an own action, or the slack of an action of the opponent.

The path starts at the artificial equilibrium (0, 0) and drops one label. It then pivots in P and Q by turns: the label
that leaves one basis is duplicate, and enters the other. When the dropped label leaves, the pair is completely labelled
again, and so is an equilibrium.
"""

from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Bools, Floats, Ints
from gamut.execution.compiling import compiled, reassociated, shared

# How a path can end.
FOUND = 0
CAPPED = 1
STUCK = 2

_NOWHERE = -1
_LEAST_PIVOT = 1e-9
_LEAST_REBUILDING_PIVOT = 1e-14
_RATIO_TIE = 1e-12
_LEXICOGRAPHIC_TIE = 1e-10
_REBUILD_INTERVAL_PER_LABEL = 20


class _Tableau(NamedTuple):
    """One player's polytope at one vertex, with a row for each basic variable and a column for each nonbasic one.

    This condensed form holds half the numbers of the usual tableau, which also carries the basis's unit vectors.
    """

    opponent_payoffs: Floats
    """Indexed [own action, the opponent's action]."""
    first_action: int
    """The label of this player's first action."""
    first_slack: int
    """The label of the opponent's first action."""
    columns: Floats
    """Indexed [column, row]. An extra last column is the right-hand side: the values of the basic variables."""
    basis: Ints
    """The label of each row's basic variable."""
    row_of: Ints
    """Each label's row, or _NOWHERE if it is nonbasic."""
    column_of: Ints
    """Each label's column, or _NOWHERE if it is basic."""


@compiled
def _new_tableau(opponent_payoffs: Floats, first_action: int, first_slack: int) -> _Tableau:
    actions, slacks = opponent_payoffs.shape
    tableau = _Tableau(
        opponent_payoffs,
        first_action,
        first_slack,
        columns=np.empty((actions + 1, slacks)),
        basis=np.empty(slacks, dtype=np.int64),
        row_of=np.empty(actions + slacks, dtype=np.int64),
        column_of=np.empty(actions + slacks, dtype=np.int64),
    )
    _move_to_origin(tableau)
    return tableau


@shared
def _move_to_origin(tableau: _Tableau) -> None:
    """Make the slacks the basis. Adding 1 to the payoffs makes them positive, which bounds the polytope."""
    actions, slacks = tableau.opponent_payoffs.shape
    for action in range(actions):
        for row in range(slacks):
            tableau.columns[action, row] = tableau.opponent_payoffs[action, row] + 1.0
        tableau.row_of[tableau.first_action + action] = _NOWHERE
        tableau.column_of[tableau.first_action + action] = action
    for row in range(slacks):
        slack = tableau.first_slack + row
        tableau.columns[-1, row] = 1.0
        tableau.basis[row] = slack
        tableau.row_of[slack] = row
        tableau.column_of[slack] = _NOWHERE


@reassociated
def _eliminate(columns: Floats, pivot_column: int, pivot_row: int) -> None:
    """The arithmetic of a pivot. The leaving variable takes over the entering variable's column."""
    # The compiler can tell that a copy overlaps no other column, and so it can use vector instructions.
    entering = columns[pivot_column].copy()
    inverse = 1.0 / entering[pivot_row]
    for column in range(len(columns)):
        factor = columns[column, pivot_row] * inverse
        if factor != 0.0:
            for row in range(len(entering)):
                columns[column, row] -= factor * entering[row]
            columns[column, pivot_row] = factor
    for row in range(len(entering)):
        columns[pivot_column, row] = -entering[row] * inverse
    columns[pivot_column, pivot_row] = inverse


@compiled
def _pivot(tableau: _Tableau, entering: int, row: int) -> int:
    """Bring a label into the basis at the given row, and return the label that leaves."""
    leaving: int = tableau.basis[row]
    column = tableau.column_of[entering]
    _eliminate(tableau.columns, column, row)
    tableau.basis[row] = entering
    tableau.row_of[entering] = row
    tableau.column_of[entering] = _NOWHERE
    tableau.row_of[leaving] = _NOWHERE
    tableau.column_of[leaving] = column
    return leaving


@shared
def _minimum_ratio_test(entering: Floats, right_hand_side: Floats, tied_rows: Ints) -> int:
    """List the rows whose variables reach zero first as the entering variable grows. Returns how many there are."""
    least_ratio = np.inf
    for row in range(len(entering)):
        if entering[row] > _LEAST_PIVOT and right_hand_side[row] < least_ratio * entering[row]:
            least_ratio = right_hand_side[row] / entering[row]
    ties = 0
    for row in range(len(entering)):
        if entering[row] > _LEAST_PIVOT and right_hand_side[row] - least_ratio * entering[row] <= _RATIO_TIE:
            tied_rows[ties] = row
            ties += 1
    return ties


@shared
def _break_ties(tableau: _Tableau, entering: Floats, slack: int, tied_rows: Ints, ties: int) -> int:
    """Keep those of the tied rows that have the least ratio in one slack's column. Returns how many are left."""
    column = tableau.column_of[slack]
    kept = 0
    if column == _NOWHERE:
        # A basic slack's column is a unit vector, so only its own row loses the tie.
        for row in tied_rows[:ties]:
            if row != tableau.row_of[slack]:
                tied_rows[kept] = row
                kept += 1
        return kept

    least_ratio = np.inf
    for row in tied_rows[:ties]:
        least_ratio = min(least_ratio, tableau.columns[column, row] / entering[row])
    for row in tied_rows[:ties]:
        if tableau.columns[column, row] / entering[row] - least_ratio <= _LEXICOGRAPHIC_TIE * (1 + abs(least_ratio)):
            tied_rows[kept] = row
            kept += 1
    return kept


@shared
def _leaving_row(tableau: _Tableau, entering_label: int, tied_rows: Ints) -> int:
    """The lexicographic minimum ratio test. Returns _NOWHERE if no row qualifies. `tied_rows` is scratch space.

    Ties go on to the columns of the basis's inverse, which are the slacks' columns, one at a time.
    """
    entering = tableau.columns[tableau.column_of[entering_label]]
    ties = _minimum_ratio_test(entering, tableau.columns[-1], tied_rows)
    for slack in range(tableau.first_slack, tableau.first_slack + len(entering)):
        if ties <= 1:
            break
        ties = _break_ties(tableau, entering, slack, tied_rows, ties)
    return tied_rows[0] if ties else _NOWHERE


@shared
def _largest_pivot_row(tableau: _Tableau, entering: int, must_stay: Bools) -> int:
    """The row with the largest pivot among those whose labels may leave the basis, or _NOWHERE if all are too small."""
    best_row = _NOWHERE
    largest_pivot = _LEAST_REBUILDING_PIVOT
    for row in range(len(tableau.basis)):
        pivot = abs(tableau.columns[tableau.column_of[entering], row])
        if not must_stay[tableau.basis[row]] and pivot > largest_pivot:
            best_row = row
            largest_pivot = pivot
    return best_row


@compiled
def _rebuild(tableau: _Tableau) -> bool:
    """Reach the same basis afresh from the payoffs, by the largest pivots, which clears the accumulated rounding.

    Returns False if the basis turns out to be singular.
    """
    was_basic = np.empty(len(tableau.row_of), dtype=np.bool_)
    for label in range(len(was_basic)):
        was_basic[label] = tableau.row_of[label] != _NOWHERE
    _move_to_origin(tableau)
    for label in range(tableau.first_action, tableau.first_action + len(tableau.opponent_payoffs)):
        if was_basic[label]:
            row = _largest_pivot_row(tableau, label, was_basic)
            if row == _NOWHERE:
                return False
            _pivot(tableau, label, row)
    return True


@shared
def _read_strategy(tableau: _Tableau, strategy: Floats) -> None:
    """Write the tableau's vertex into `strategy`, scaled to sum to 1."""
    total = 0.0
    for action in range(len(strategy)):
        row = tableau.row_of[tableau.first_action + action]
        strategy[action] = 0.0 if row == _NOWHERE else max(tableau.columns[-1, row], 0.0)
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
def _read_equilibrium(p: _Tableau, q: _Tableau, target: float, x: Floats, y: Floats) -> bool:
    """Write the mixed strategies into x and y, and return whether both regrets are within the target."""
    _read_strategy(p, x)
    _read_strategy(q, y)
    column_regret = _opponents_regret(p.opponent_payoffs, x, y)
    row_regret = _opponents_regret(q.opponent_payoffs, y, x)
    return column_regret <= target and row_regret <= target


@shared
def _variable_hash(label: int, player: int) -> np.uint64:
    """64 well-mixed bits for one variable of one player's polytope."""
    word = np.uint64(2 * label + player + 1) * np.uint64(0x9E3779B97F4A7C15)
    return (word ^ (word >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)


@compiled
def follow_path(
    column_payoffs: Floats, row_payoffs: Floats, dropped: int, max_pivots: int, target: float, x: Floats, y: Floats
) -> tuple[int, int]:
    """Follow the path of the dropped label. Returns FOUND, CAPPED or STUCK, and the number of pivots made.

    Each matrix is indexed [the other player's action, its owner's action]. With FOUND, x and y hold the row player's
    and the column player's mixed strategies, whose regret is within `target`. STUCK means that rounding broke the path.
    """
    m, n = column_payoffs.shape
    first_row_label = int(np.int64(0))  # For a literal 0, Numba would compile `_new_tableau` a second time.
    first_column_label = m
    p = _new_tableau(column_payoffs, first_action=first_row_label, first_slack=first_column_label)
    q = _new_tableau(row_payoffs, first_action=first_column_label, first_slack=first_row_label)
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
        row = _leaving_row(tableau, entering, tied_rows)
        if row == _NOWHERE:
            return STUCK, pivots
        leaving = _pivot(tableau, entering, row)

        bases_hash ^= _variable_hash(entering, player) ^ _variable_hash(leaving, player)
        if bases_hash == checkpoint_hash:
            return STUCK, pivots
        if pivots == next_checkpoint:
            checkpoint_hash = bases_hash
            next_checkpoint *= 2

        if leaving == dropped:
            found = _read_equilibrium(p, q, target, x, y)
            if not found and _rebuild(p) and _rebuild(q):
                found = _read_equilibrium(p, q, target, x, y)
            return (FOUND if found else STUCK), pivots
        if pivots % rebuild_interval == 0 and not (_rebuild(p) and _rebuild(q)):
            return STUCK, pivots

        player = 1 - player
        entering = leaving
    return CAPPED, max_pivots
