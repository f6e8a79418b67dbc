"""Expected payoffs and their derivatives, from the part of the table that a mixed profile can reach.

Actions are numbered through all players, from `starts[i]` for player i. `gather` copies, for each player, the payoffs
of all their own actions against the others' `included` actions. The copy is contiguous, and serves until those change.
"""

import itertools
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Bools, Floats, Ints
from gamut.execution.compiling import compiled, reassociated


class Part(NamedTuple):
    payoffs: Floats
    """The whole game, flat and in C order."""
    starts: Ints
    included: Bools
    listed: Ints
    """Each player's included actions, from `starts[i]`."""
    counts: Ints
    gathered: Floats
    ends: Ints
    """Player i's copy, indexed [own action, the others' profile], lies between `ends[i]` and `ends[i + 1]`."""
    offsets: Ints
    weights: Floats
    work: Floats


def empty_part(payoffs: Floats) -> Part:
    """The buffers are as large as they could ever need to be; pages that go untouched cost nothing."""
    players, *actions = payoffs.shape
    total, most = sum(actions), payoffs[0].size // min(actions)
    return Part(
        payoffs.reshape(-1),
        np.array([0, *itertools.accumulate(actions)]),
        np.zeros(total, dtype=np.bool_),
        np.empty(total, dtype=np.int64),
        np.empty(players, dtype=np.int64),
        np.empty(payoffs.size),
        np.zeros(players + 1, dtype=np.int64),
        np.empty(most, dtype=np.int64),
        np.empty(2 * most + 1),
        np.empty(most),
    )


@compiled
def gather(part: Part) -> None:
    starts, listed, counts, offsets = part.starts, part.listed, part.counts, part.offsets
    players = len(counts)
    for i in range(players):
        counts[i] = 0
        for action in range(starts[i], starts[i + 1]):
            if part.included[action]:
                listed[starts[i] + counts[i]] = action
                counts[i] += 1
    for i in range(players):
        size, stride, own_stride = 1, 1, 1
        offsets[0] = i * (len(part.payoffs) // players)
        for j in range(players - 1, -1, -1):
            if j == i:
                own_stride = stride
            else:
                for k in range(counts[j] - 1, -1, -1):
                    shift = (listed[starts[j] + k] - starts[j]) * stride
                    for old in range(size):
                        offsets[k * size + old] = offsets[old] + shift
                size *= counts[j]
            stride *= starts[j + 1] - starts[j]
        end = part.ends[i]
        for action in range(starts[i + 1] - starts[i]):
            for k in range(size):
                part.gathered[end + k] = part.payoffs[offsets[k] + action * own_stride]
            end += size
        part.ends[i + 1] = end


@reassociated
def _fill_weights(part: Part, player: int, mixed: Floats) -> tuple[int, int]:
    """The probabilities of the profiles of the last of the others, then of the last two, and so on, end to end.

    Returns the start and length of the longest, which covers all the others. Those with one action are left out.
    """
    weights, start, size = part.weights, 0, 1
    weights[0] = 1.0
    for j in range(len(part.counts) - 1, -1, -1):
        if j != player and part.counts[j] > 1:
            old = weights[start : start + size]
            for k in range(part.counts[j]):
                share, new = mixed[part.listed[part.starts[j] + k]], weights[start + (k + 1) * size :]
                for q in range(size):
                    new[q] = share * old[q]
            start, size = start + size, size * part.counts[j]
    return start, size


@reassociated
def action_values(part: Part, mixed: Floats, values: Floats) -> None:
    for i in range(len(part.counts)):
        start, size = _fill_weights(part, i, mixed)
        weights, end = part.weights[start : start + size], part.ends[i]
        for action in range(part.starts[i], part.starts[i + 1]):
            row, total = part.gathered[end : end + size], 0.0
            for q in range(size):
                total += row[q] * weights[q]
            values[action] = total
            end += size


@reassociated
def values_and_jacobian(part: Part, mixed: Floats, values: Floats, jacobian: Floats) -> None:
    """`jacobian[a, b]` is the derivative of a's value by b's probability, for each b that another player mixes.

    The others are averaged out one at a time, and what is left after each serves all the later players' derivatives.
    So a row costs about four passes over its payoffs, however many players there are.
    """
    for i in range(len(part.counts)):
        top, whole = _fill_weights(part, i, mixed)
        end = part.ends[i]
        for action in range(part.starts[i], part.starts[i + 1]):
            left, start, size = part.gathered[end : end + whole], top, whole
            for j in range(len(part.counts)):
                if j == i or part.counts[j] == 1:
                    continue
                size //= part.counts[j]
                start -= size
                later, averaged = part.weights[start : start + size], part.work[:size]
                for k in range(part.counts[j]):
                    other, row, total = part.listed[part.starts[j] + k], left[k * size : (k + 1) * size], 0.0
                    for q in range(size):
                        total += row[q] * later[q]
                    jacobian[action, other], share = total, mixed[other]
                    if k:
                        for q in range(size):
                            averaged[q] += share * row[q]
                    else:
                        for q in range(size):
                            averaged[q] = share * row[q]
                left = averaged
            values[action] = left[0]
            end += whole


@compiled
def worst_regret(starts: Ints, mixed: Floats, values: Floats) -> tuple[float, int]:
    """The largest gain from a deviation, and the first action that gives it."""
    worst, label = -np.inf, 0
    for i in range(len(starts) - 1):
        best, earned = starts[i], 0.0
        for action in range(starts[i], starts[i + 1]):
            earned += mixed[action] * values[action]
            if values[action] > values[best]:
                best = action
        if values[best] - earned > worst:
            worst, label = values[best] - earned, best
    return worst, label
