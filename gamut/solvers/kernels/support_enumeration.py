"""Porter, Nudelman and Shoham (2008): try small, balanced supports first, and prune by conditional dominance.

A support may hold actions with probability 0. Even a degenerate game then has an equilibrium on supports of one size
whose equations are regular, as the end of a lexicographic Lemke-Howson path shows. So the search never gets as far as
unbalanced supports, and its feasibility programs are square linear systems.
"""

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import compiled
from gamut.solvers.kernels.linear import solve_in_place


@compiled
def _next_subset(subset: Ints, count: int) -> bool:
    size = len(subset)
    for k in range(size - 1, -1, -1):
        if subset[k] < count - size + k:
            subset[k] += 1
            for later in range(k + 1, size):
                subset[later] = subset[later - 1] + 1
            return True
    return False


@compiled
def _dominated(payoffs: Floats, action: int, given: Ints) -> bool:
    """Whether another row does strictly better in all the given columns."""
    for rival in range(len(payoffs)):
        k = 0
        while k < len(given) and payoffs[rival, given[k]] > payoffs[action, given[k]]:
            k += 1
        if k == len(given):
            return True
    return False


@compiled
def _any_dominated(payoffs: Floats, actions: Ints, given: Ints) -> bool:
    k = 0
    while k < len(actions) and not _dominated(payoffs, actions[k], given):
        k += 1
    return k < len(actions)


@compiled
def _supports_replies(payoffs: Floats, rows: Ints, columns: Ints, target: float, system: Floats, out: Floats) -> bool:
    """Whether some mixture of the columns, put in `out`, makes all the rows best replies."""
    size = len(rows)
    for i in range(size):
        for j in range(size):
            system[i, j] = payoffs[rows[i], columns[j]] + 1.0
        system[i, size] = 1.0
    if solve_in_place(system, size, 1, 1e-15) == 0:
        return False
    total = 0.0
    for j in range(size):
        if system[j, size] < -1e-9:
            return False
        total += max(system[j, size], 0.0)
    out[:] = 0.0
    for j in range(size):
        out[columns[j]] = max(system[j, size], 0.0) / total
    best, worst_in_support, next_in_support = 0.0, 1.0, 0
    for row in range(len(payoffs)):
        value = 0.0
        for column in columns:
            value += payoffs[row, column] * out[column]
        best = max(best, value)
        if next_in_support < size and rows[next_in_support] == row:
            worst_in_support, next_in_support = min(worst_in_support, value), next_in_support + 1
    return best - worst_in_support <= target


@compiled
def search(first: Floats, second: Floats, target: float, out: Floats) -> tuple[bool, int]:
    """Each matrix has its owner's actions as rows. Returns success and the number of pairs of supports examined."""
    m, n = first.shape
    system, candidates, steps = np.empty((min(m, n), min(m, n) + 1)), np.empty(n, dtype=np.int64), 0
    x, y = out[:m], out[m:]
    for size in range(1, min(m, n) + 1):
        rows, chosen, columns = np.arange(size), np.arange(size), np.arange(size)
        more_rows = True
        while more_rows:
            count = 0
            for column in range(n):
                if not _dominated(second, column, rows):
                    candidates[count] = column
                    count += 1
            more_columns = count >= size and not _any_dominated(first, rows, candidates[:count])
            for k in range(size):
                chosen[k] = k
            while more_columns:
                steps += 1
                for k in range(size):
                    columns[k] = candidates[chosen[k]]
                if (
                    not _any_dominated(first, rows, columns)
                    and _supports_replies(first, rows, columns, target, system, y)
                    and _supports_replies(second, columns, rows, target, system, x)
                ):
                    return True, steps
                more_columns = _next_subset(chosen, count)
            more_rows = _next_subset(rows, m)
    return False, steps
