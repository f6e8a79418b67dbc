"""Minimax-Q, and the maximin problem that it solves every round."""

from typing import Any

from gamut.core.arrays import Floats
from gamut.execution.compiling import compiled, shared
from gamut.learners.rules import Options, learner
from gamut.learners.rules.q_learning import q_params, step_size
from gamut.learners.state import OTHER, OWN, POLICY, REWARD, memory, move_towards

_SLACK = 1e-13
_SMALLEST_PIVOT = 1e-9


@shared
def maximin_2x2(q00: float, q01: float, q10: float, q11: float) -> tuple[float, float]:
    """The chance of the first row, and the value."""
    first, second = q00 if q00 < q01 else q01, q10 if q10 < q11 else q11
    pure_value = first if first > second else second
    pure = 1.0 if first > second else 0.0 if first < second else 0.5
    spread = (q00 - q01) + (q11 - q10)
    mixed = (q11 - q10) / (spread if spread else 1.0)
    value = mixed * q00 + (1 - mixed) * q10
    better = (spread != 0) & (mixed > 0) & (mixed < 1) & (value > pure_value)
    return mixed if better else pure, value if better else pure_value


@shared
def _places(n: int, m: int) -> tuple[int, int, int, int, int]:
    """The slots of the value, Q, the opponent's best mixture, and the simplex method's labels and tableau."""
    q = memory(n) + 1
    return q - 1, q, q + n * m, q + n * m + m, q + n * m + 2 * m + n


@compiled
def _still_optimal(s: Floats, i: int, n: int, m: int, a: int, o: int) -> bool:
    """After a change to Q(a, o): whether both players' mixtures still guarantee the value."""
    value, q, theirs, _, _ = _places(n, m)
    column, row = 0.0, 0.0
    for b in range(n):
        column += s[POLICY + b, i] * s[q + b * m + o, i]
    for p in range(m):
        row += s[theirs + p, i] * s[q + a * m + p, i]
    return bool(column >= s[value, i] - _SLACK and row <= s[value, i] + _SLACK)


@compiled
def _pivot(s: Floats, i: int, tableau: int, n: int, m: int, row: int, column: int) -> None:
    chosen = tableau + row * (m + 1)
    scale, s[chosen + column, i] = 1 / s[chosen + column, i], 1.0
    for k in range(m + 1):
        s[chosen + k, i] *= scale
    for each in range(tableau, tableau + (n + 1) * (m + 1), m + 1):
        if each != chosen and s[each + column, i]:
            factor, s[each + column, i] = s[each + column, i], 0.0
            for k in range(m + 1):
                s[each + k, i] -= factor * s[chosen + k, i]


@compiled
def _simplex(s: Floats, i: int, n: int, m: int) -> None:
    """Maximise sum(y) under Ay <= 1. Labels below `m` are the y, and the others are the rows' slacks."""
    _, _, _, labels, tableau = _places(n, m)
    objective = tableau + n * (m + 1)
    for k in range(m + n):
        s[labels + k, i] = k
    for pivots in range(200 * (n + m)):
        # The steepest column is quick but can cycle, so a long search turns to Bland's rule.
        column, row, best, ratio = -1, -1, 1e300, 1e300
        for k in range(m):
            rank = s[objective + k, i] if pivots < 4 * (n + m) else s[labels + k, i]
            if s[objective + k, i] < -_SLACK and rank < best:
                column, best = k, rank
        for k in range(n if column >= 0 else 0):
            entry = s[tableau + k * (m + 1) + column, i]
            if entry > _SMALLEST_PIVOT:
                bound = max(s[tableau + k * (m + 1) + m, i], 0.0) / entry
                if bound < ratio or (bound == ratio and s[labels + m + k, i] < s[labels + m + row, i]):
                    row, ratio = k, bound
        if row < 0:
            return
        _pivot(s, i, tableau, n, m, row, column)
        s[labels + column, i], s[labels + m + row, i] = s[labels + m + row, i], s[labels + column, i]


@compiled
def _solve(s: Floats, i: int, n: int, m: int) -> None:
    value, q, theirs, labels, tableau = _places(n, m)
    low, high = s[q, i], s[q, i]
    for k in range(n * m):
        low, high = min(low, s[q + k, i]), max(high, s[q + k, i])
    scale = 1 / (high - low) if high > low else 1.0
    for a in range(n + 1):
        for o in range(m):
            s[tableau + a * (m + 1) + o, i] = 1 + (s[q + a * m + o, i] - low) * scale if a < n else -1.0
        s[tableau + a * (m + 1) + m, i] = a < n
    _simplex(s, i, n, m)
    own_total, their_total = 0.0, 0.0
    for k in range(m + n):
        label = int(s[labels + k, i])
        if label >= m:
            s[POLICY + label - m, i] = max(s[tableau + n * (m + 1) + k, i], 0.0) if k < m else 0.0
            own_total += s[POLICY + label - m, i]
        else:
            s[theirs + label, i] = max(s[tableau + (k - m) * (m + 1) + m, i], 0.0) if k >= m else 0.0
            their_total += s[theirs + label, i]
    for a in range(n):
        s[POLICY + a, i] /= own_total
    s[value, i] = high
    for o in range(m):
        s[theirs + o, i] /= their_total
        earned = 0.0
        for a in range(n):
            earned += s[POLICY + a, i] * s[q + a * m + o, i]
        s[value, i] = min(s[value, i], earned)


def _begin(s: Floats, n: int, m: int, options: dict[str, Any]) -> None:
    value, _, theirs, labels, _ = _places(n, m)
    s[value:theirs], s[theirs:labels] = options["initial"], 1 / m


@learner(
    "minimax-q",
    lambda n, m: _places(n, m)[-1] - memory(n) + (n + 1) * (m + 1),
    params=q_params(alpha=1.0, decay=0.0, shrink=0.01, gamma=0.9, initial=1.0),
    begin=_begin,
)
def minimax_q(s: Floats, i: int, n: int, m: int, t: int, rounds: int, options: Options) -> None:
    """Minimax-Q (Littman 1994): learns the value of each pair of actions, and plays the maximin strategy of that."""
    gamma, (value, q, _, _, _) = options[3], _places(n, m)
    target = s[REWARD, i] + gamma * s[value, i]
    move_towards(s, i, q, n * m, s[OWN, i] * m + s[OTHER, i], target, step_size(t, rounds, options))
    if n == 2 and m == 2:
        first, s[value, i] = maximin_2x2(s[q, i], s[q + 1, i], s[q + 2, i], s[q + 3, i])
        s[POLICY, i], s[POLICY + 1, i] = first, 1 - first
    elif not _still_optimal(s, i, n, m, int(s[OWN, i]), int(s[OTHER, i])):
        _solve(s, i, n, m)
