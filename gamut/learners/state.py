"""What a built-in learner knows, as one array `s[slot, lane]`. Each lane is another match.

A rule is written for one lane `i`, with `n` actions of its own and `m` of the other player's. On 2 x 2 games it is
compiled into a loop over exactly `LANES` lanes, which the processor runs several at a time.
"""

from typing import Any

import numpy as np

from gamut.core.arrays import Floats
from gamut.execution.compiling import shared

LANES = 64

OWN, OTHER, REWARD = 0, 1, 2
"""The last round: both actions, and the payoff."""
POLICY = 3
"""`n` slots: the chance of each action, before exploration."""


def lane_array(slots: int, lanes: int, dtype: type = np.float64) -> Any:
    """Zeros that start on a cache line, so that no vector straddles two."""
    room: Any = np.zeros(slots * lanes + 8, dtype)
    return room[-room.ctypes.data % 64 // 8 :][: slots * lanes].reshape(slots, lanes)


@shared
def gains(n: int) -> int:
    """`n` slots: what each action would have earned in the last round."""
    return POLICY + n


@shared
def memory(n: int) -> int:
    """The first of the rule's own slots."""
    return POLICY + 2 * n


@shared
def pick(s: Floats, i: int, first: int, count: int, index: float) -> float:
    """`s[first + index, i]`. Lanes can choose between two values together, but cannot each follow an index."""
    if count == 2:
        zero, one = s[first, i], s[first + 1, i]
        return one if index else zero  # type: ignore[no-any-return]
    return s[first + int(index), i]  # type: ignore[no-any-return]


@shared
def move_towards(s: Floats, i: int, first: int, count: int, index: float, target: float, rate: float) -> None:
    """Move `s[first + index, i]` that share of the way to the target."""
    if count <= 4:
        for k in range(4):
            if k < count:
                s[first + k, i] += (rate if index == k else 0.0) * (target - s[first + k, i])
    else:
        s[first + int(index), i] += rate * (target - s[first + int(index), i])


@shared
def largest(s: Floats, i: int, first: int, count: int) -> float:
    best: float = s[first, i]
    for k in range(1, count):
        best = s[first + k, i] if s[first + k, i] > best else best
    return best


@shared
def share_of_best(s: Floats, i: int, first: int, count: int, best: float) -> float:
    """One over the number of values that equal `best`."""
    if count == 2:
        return 0.5 if s[first, i] == s[first + 1, i] else 1.0
    ties = 0.0
    for k in range(count):
        ties += s[first + k, i] == best
    return 1.0 / ties


@shared
def be_greedy(s: Floats, i: int, values: int, n: int) -> None:
    """Split the policy evenly among the actions of the largest value."""
    best = largest(s, i, values, n)
    share = share_of_best(s, i, values, n, best)
    for a in range(n):
        s[POLICY + a, i] = share if s[values + a, i] == best else 0.0
