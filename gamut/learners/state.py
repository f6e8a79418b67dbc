"""What a player knows, as one array `state[slot, lane]`.

Each lane is another match. A slot holds one number for every lane, and the slots come in this order:

1. the last round: `OWN_ACTION`, `OTHER_ACTION` and `REWARD`;
2. from `POLICY`, the probability of each action before exploration;
3. from `gains_start(actions)`, what each action would have earned in the last round;
4. from `memory_start(actions)`, whatever the learning rule keeps.

A rule is written for one lane, in which the learner has `actions` actions. The other players count as one opponent,
whose `other_actions` actions are their profiles, numbered in C order. So one rule serves any number of players. In a
game that is played without a table, those profiles are too many to number, and `other_actions` is 0.

For two actions, a rule is compiled into a loop over exactly `LANES` lanes, which the processor runs several at a time
with vector instructions. Those can choose between two values in each lane, but cannot follow a different index in
each. That is why actions are stored as floats, and why the functions here have a separate case for small counts.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamut.core.arrays import Floats
from gamut.execution.compiling import inlined, shared

LANES = 64

OWN_ACTION = 0
OTHER_ACTION = 1
REWARD = 2
POLICY = 3

PADDED_OPTIONS_LENGTH = 10
"""The values of a rule's options are followed by zeros, so that all compiled rules have the same signature."""

PLAYER_RECORD = np.dtype(
    [
        ("first_slot", np.int64),
        ("end_slot", np.int64),
        ("actions", np.int64),
        ("other_actions", np.int64),
        ("update", np.int64),
        ("chooses_in_python", np.bool_),
        ("epsilon", np.float64),
        ("beta", np.float64),
    ],
    align=True,
)
"""What the kernel knows of one player. `update` is the number of its compiled rule. In round t it plays a uniformly
random action with the probability epsilon * exp(-beta * t)."""

_CACHE_LINE_BYTES = 64
FLOAT_BYTES = 8


class Lineup(NamedTuple):
    """All the players, as the kernel takes them."""

    players: NDArray[Any]
    """A `PLAYER_RECORD` for each player."""
    options: Floats
    """Indexed [player, option]."""
    states: Floats
    """One player's state after another."""


def lane_array(slots: int, lanes: int) -> Floats:
    """Zeros indexed [slot, lane]. They start on a cache line, so that no vector straddles two."""
    size = slots * lanes
    buffer = np.zeros(size + _CACHE_LINE_BYTES // FLOAT_BYTES)
    bytes_to_next_line = -buffer.ctypes.data % _CACHE_LINE_BYTES
    first = bytes_to_next_line // FLOAT_BYTES
    return buffer[first : first + size].reshape(slots, lanes)


@inlined  # A shared function may not return an array.
def state_of(lineup: Lineup, player: int) -> Floats:
    record = lineup.players[player]
    return lineup.states[record["first_slot"] : record["end_slot"]]


@shared
def gains_start(actions: int) -> int:
    """The first of the slots that hold what each action would have earned in the last round."""
    return POLICY + actions


@shared
def memory_start(actions: int) -> int:
    """The first of the rule's own slots."""
    return POLICY + 2 * actions


@shared
def pick(state: Floats, lane: int, first: int, count: int, index: float) -> float:
    """The value `state[first + index, lane]`, where the index is below `count`."""
    if count == 2:
        at_zero: float = state[first, lane]
        at_one: float = state[first + 1, lane]
        return at_one if index else at_zero
    value: float = state[first + int(index), lane]
    return value


@shared
def move_towards(state: Floats, lane: int, first: int, count: int, index: float, target: float, rate: float) -> None:
    """Move `state[first + index, lane]` the share `rate` of the way to the target.

    The index is below `count`. If that is at most 4, it may also lie outside, and nothing moves.
    """
    if count <= 4:
        # The loop has a fixed length, so that the compiler unrolls it. All slots but one move by nothing.
        for offset in range(4):
            if offset < count:
                share = rate if index == offset else 0.0
                state[first + offset, lane] += share * (target - state[first + offset, lane])
    else:
        slot = first + int(index)
        state[slot, lane] += rate * (target - state[slot, lane])


@shared
def largest(state: Floats, lane: int, first: int, count: int) -> float:
    """The largest value in the `count` slots from `first`."""
    best: float = state[first, lane]
    for offset in range(1, count):
        value = state[first + offset, lane]
        best = value if value > best else best
    return best


@shared
def share_of_best(state: Floats, lane: int, first: int, count: int, best: float) -> float:
    """One over the number of ties for `best`, which is the largest value in the `count` slots from `first`."""
    if count == 2:
        return 0.5 if state[first, lane] == state[first + 1, lane] else 1.0
    ties = 0.0
    for offset in range(count):
        ties += 1.0 if state[first + offset, lane] == best else 0.0
    return 1.0 / ties


@shared
def set_greedy_policy(state: Floats, lane: int, values: int, actions: int) -> None:
    """Split the policy evenly among the actions of the largest value. The values start at the slot `values`."""
    best = largest(state, lane, values, actions)
    share = share_of_best(state, lane, values, actions, best)
    for action in range(actions):
        state[POLICY + action, lane] = share if state[values + action, lane] == best else 0.0
