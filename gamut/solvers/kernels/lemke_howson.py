"""Lemke and Howson (1964): complementary pivoting on the two best-reply polytopes.

Labels 0..m-1 are the row player's actions and m..m+n-1 the column player's. Each polytope {z >= 0: Mz <= 1} is a
condensed tableau, with a line for each variable outside the basis and a last one for the basic variables' values.
That is half the numbers of the usual tableau, which also carries the basis's unit vectors.
"""

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import compiled, reassociated

FOUND, CAPPED, STUCK = 0, 1, 2

_LEAST_PIVOT = 1e-9
_TIE = 1e-12
_LEXICAL_TIE = 1e-10
_PIVOTS_A_ROW_BETWEEN_REBUILDS = 20


@compiled
def _reset(tableau: Floats, basic: Ints, place: Ints, payoffs: Floats, first: int, first_slack: int) -> None:
    """`payoffs` are the opponent's, [own action, theirs]. `place[label]` is its line, or ~position in the basis."""
    own, theirs = payoffs.shape
    for line in range(own):
        for position in range(theirs):
            tableau[line, position] = payoffs[line, position] + 1.0
        place[first + line] = line
    for position in range(theirs):
        tableau[own, position] = 1.0
        basic[position] = first_slack + position
        place[first_slack + position] = ~position


@reassociated
def _pivot(tableau: Floats, basic: Ints, place: Ints, entering: int, position: int) -> int:
    """Returns the label that leaves the basis."""
    pivot_line = place[entering]
    # A copy, which the compiler can tell does not overlap the lines; and no slices, which each cost a reference count.
    column = tableau[pivot_line].copy()
    inverse = 1.0 / column[position]
    for line in range(len(tableau)):
        factor = tableau[line, position] * inverse
        if factor != 0.0:
            for k in range(len(column)):
                tableau[line, k] -= factor * column[k]
            tableau[line, position] = factor
    for k in range(len(column)):
        tableau[pivot_line, k] = -column[k] * inverse
    tableau[pivot_line, position] = inverse
    leaving: int = basic[position]
    basic[position], place[entering], place[leaving] = entering, ~position, pivot_line
    return leaving


@compiled
def _leaving_position(tableau: Floats, place: Ints, entering: int, first_slack: int, tied: Ints) -> int:
    """The lexicographic minimum ratio: ties in the values go on to the basis's inverse, one column at a time."""
    column, values = tableau[place[entering]], tableau[-1]
    least = np.inf
    for k in range(len(column)):
        if column[k] > _LEAST_PIVOT and values[k] < least * column[k]:
            least = values[k] / column[k]
    count = 0
    for k in range(len(column)):
        if column[k] > _LEAST_PIVOT and values[k] - least * column[k] <= _TIE:
            tied[count] = k
            count += 1
    for slack in range(first_slack, first_slack + len(column)):
        if count <= 1:
            break
        line, kept = place[slack], 0
        least = np.inf if line >= 0 else 0.0
        for k in tied[: count * (line >= 0)]:
            least = min(least, tableau[line, k] / column[k])
        for k in tied[:count]:
            # A basic slack's column is a unit vector, so its own position loses the tie.
            if k != ~line if line < 0 else tableau[line, k] / column[k] - least <= _LEXICAL_TIE * (1 + abs(least)):
                tied[kept] = k
                kept += 1
        count = kept
    return tied[0] if count else -1


@compiled
def _rebuild(tableau: Floats, basic: Ints, place: Ints, payoffs: Floats, first: int, first_slack: int) -> bool:
    """Reach the same basis afresh from the payoffs, by the largest pivots, which clears the accumulated rounding."""
    wanted = place < 0
    _reset(tableau, basic, place, payoffs, first, first_slack)
    for label in range(first, first + len(payoffs)):
        if wanted[label]:
            best, largest = -1, 1e-14
            for k in range(len(basic)):
                if not wanted[basic[k]] and abs(tableau[place[label], k]) > largest:
                    best, largest = k, abs(tableau[place[label], k])
            if best < 0:
                return False
            _pivot(tableau, basic, place, label, best)
    return True


@compiled
def _mixture(tableau: Floats, place: Ints, first: int, out: Floats) -> None:
    for action in range(len(out)):
        position = place[first + action]
        out[action] = max(tableau[-1, ~position], 0.0) if position < 0 else 0.0
    out /= out.sum()


@compiled
def regret_against(payoffs: Floats, mixture: Floats, reply: Floats) -> float:
    """What the owner of `payoffs`, which are indexed [opponent's action, own], would gain over `reply`."""
    values = np.zeros(len(reply))
    for action in range(len(mixture)):
        if mixture[action] != 0.0:
            for k in range(len(reply)):
                values[k] += mixture[action] * payoffs[action, k]
    return float(values.max() - (values * reply).sum())


@compiled
def _scrambled(label: int) -> np.uint64:
    word = np.uint64(label + 1) * np.uint64(0x9E3779B97F4A7C15)
    return (word ^ word >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)


@compiled
def follow(
    against_row: Floats, against_column: Floats, label: int, cap: int, target: float, out: Floats
) -> tuple[int, int]:
    """Drop `label` and pivot at most `cap` times. Returns the outcome and the pivots made; `out` gets both mixtures.

    `against_row` is the column player's matrix, and `against_column` the transpose of the row player's.
    """
    m, n = against_row.shape
    payoffs, firsts = (against_row, against_column), (0, m)
    tableaus = np.empty((m + 1, n)), np.empty((n + 1, m))
    basics = np.empty(n, dtype=np.int64), np.empty(m, dtype=np.int64)
    places, tied = np.empty((2, m + n), dtype=np.int64), np.empty(max(m, n), dtype=np.int64)
    for side in range(2):
        _reset(tableaus[side], basics[side], places[side], payoffs[side], firsts[side], firsts[1 - side])
    side, entering = int(label >= m), label
    # Exact arithmetic cannot cycle, but rounding can. Brent's method spots a basis that comes round again.
    basis, remembered, next_remembered = np.uint64(0), np.uint64(0), 1
    for pivots in range(1, cap + 1):
        position = _leaving_position(tableaus[side], places[side], entering, firsts[1 - side], tied)
        if position < 0:
            return STUCK, pivots
        leaving = _pivot(tableaus[side], basics[side], places[side], entering, position)
        basis ^= _scrambled(2 * entering + side) ^ _scrambled(2 * leaving + side)
        if basis == remembered:
            return STUCK, pivots
        if pivots == next_remembered:
            remembered, next_remembered = basis, 2 * pivots
        done = leaving == label
        for fresh in range(2 if done else int(pivots % (_PIVOTS_A_ROW_BETWEEN_REBUILDS * (m + n)) == 0)):
            for each in range(2):
                arguments = tableaus[each], basics[each], places[each], payoffs[each], firsts[each], firsts[1 - each]
                if (fresh or not done) and not _rebuild(*arguments):
                    return STUCK, pivots
                _mixture(tableaus[each], places[each], firsts[each], out[m:] if each else out[:m])
            x, y = out[:m], out[m:]
            if done and regret_against(against_row, x, y) <= target and regret_against(against_column, y, x) <= target:
                return FOUND, pivots
        if done:
            return STUCK, pivots
        side, entering = 1 - side, leaving
    return CAPPED, cap
