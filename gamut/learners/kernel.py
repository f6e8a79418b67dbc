"""The compiled loop that plays many matches of one pairing at once.

It calls each side's rule through a function pointer, once a round for all lanes. So each rule is compiled once, where
a kernel for each pairing would take minutes to compile.

The loops over lanes are compiled with `_nrt=False`, since counting references to arrays would keep them from using
vector instructions.
"""

import functools
from collections.abc import Callable

from gamut.core.arrays import Floats, Words
from gamut.execution.compiling import compiled, compiler, numba, shared
from gamut.learners.random_streams import draw_pair
from gamut.learners.rules import LEARNERS
from gamut.learners.state import (
    LANES,
    OTHER_ACTION,
    OWN_ACTION,
    PADDED_OPTIONS_LENGTH,
    POLICY,
    REWARD,
    PaddedOptions,
    Side,
    gains_start,
    pick,
)

Update = Callable[[Floats, int, int, int, int, PaddedOptions], None]
"""`update(state, actions, other_actions, t, rounds, options)` applies a learning rule to all lanes."""

PlayRounds = Callable[[Update, Update, Side, Side, Words, Floats, Floats, int, int, int, int], None]
"""The signature of `_play_rounds`."""


@shared
def _choose(state: Floats, lane: int, actions: int, epsilon: float, uniform: float) -> float:
    """The action that a uniform number picks from the policy, once exploration is mixed in."""
    action = 0.0
    cumulative = 0.0
    for candidate in range(actions - 1):
        cumulative += (1 - epsilon) * state[POLICY + candidate, lane] + epsilon / actions
        action += 1.0 if uniform >= cumulative else 0.0
    return action


@shared
def _observe(
    state: Floats, lane: int, actions: int, other_actions: int, payoffs: Floats, own: float, other: float
) -> None:
    """Write a round into the state: both actions, what each action would have earned, and the reward."""
    state[OWN_ACTION, lane] = own
    state[OTHER_ACTION, lane] = other
    gains = gains_start(actions)
    for action in range(actions):
        state[gains + action, lane] = pick(payoffs, lane, action * other_actions, other_actions, other)
    state[REWARD, lane] = pick(state, lane, gains, actions, own)


@compiled
def choose(state: Floats, actions: int, epsilon: float, uniform: float) -> int:
    """Choose the action of a learner that has one lane."""
    return int(_choose(state, 0, actions, epsilon, uniform))


@compiled
def observe(state: Floats, actions: int, other_actions: int, payoffs: Floats, own: int, other: int) -> None:
    """Show a round to a learner that has one lane."""
    _observe(state, 0, actions, other_actions, payoffs, float(own), float(other))


def _padded_options_type() -> object:
    types = numba().types
    return types.UniTuple(types.float64, PADDED_OPTIONS_LENGTH)


def _update_signature() -> object:
    """`Update`, in Numba's types."""
    types = numba().types
    integer = types.int64
    return types.void(types.float64[:, ::1], integer, integer, integer, integer, _padded_options_type())


@functools.cache
def compiled_update(name: str) -> Update:
    """The rule of the learner with that name, compiled for all lanes."""
    rule = LEARNERS[name].rule
    options_type = LEARNERS[name].options_type
    option_count = len(LEARNERS[name].option_names)

    def update(state: Floats, actions: int, other_actions: int, t: int, rounds: int, padded: PaddedOptions) -> None:
        options = options_type(*padded[:option_count])
        lanes = state.shape[1]
        if lanes == LANES and actions == 2 and other_actions == 2:
            # With constants for the sizes, the compiler unrolls the rule's loops and vectorises this one.
            for lane in range(LANES):
                rule(state, lane, 2, 2, t, rounds, options)
        else:
            for lane in range(lanes):
                rule(state, lane, actions, other_actions, t, rounds, options)

    return compiler(_update_signature(), _nrt=False)(update)


@shared
def _play_round(
    row: Side, col: Side, words: Words, counts: Floats, lanes: int, row_actions: int, col_actions: int
) -> None:
    """Both sides act and observe, in every lane.

    There are several short loops, since the compiler does not vectorise a loop that writes to many arrays.
    """
    # Until the actions are chosen, their slots hold the two players' random numbers.
    for lane in range(lanes):
        row.state[OWN_ACTION, lane], row.state[OTHER_ACTION, lane] = draw_pair(words, lane)

    for lane in range(lanes):
        row_action = _choose(row.state, lane, row_actions, row.epsilon, row.state[OWN_ACTION, lane])
        col_action = _choose(col.state, lane, col_actions, col.epsilon, row.state[OTHER_ACTION, lane])
        _observe(row.state, lane, row_actions, col_actions, row.payoffs, row_action, col_action)

    for lane in range(lanes):
        row_action = row.state[OWN_ACTION, lane]
        col_action = row.state[OTHER_ACTION, lane]
        _observe(col.state, lane, col_actions, row_actions, col.payoffs, col_action, row_action)

    profiles = row_actions * col_actions
    for lane in range(lanes):
        played = row.state[OWN_ACTION, lane] * col_actions + row.state[OTHER_ACTION, lane]
        if profiles <= 4:
            for profile in range(profiles):
                counts[profile, lane] += 1.0 if played == profile else 0.0
        else:
            counts[int(played), lane] += 1


@shared
def _has_full_width(side: Side) -> bool:
    return bool(side.state.shape[1] == LANES and side.payoffs.shape[1] == LANES)


def _play_rounds(
    row_update: Update,
    col_update: Update,
    row: Side,
    col: Side,
    words: Words,
    counts: Floats,
    history: Floats,
    row_actions: int,
    start: int,
    stop: int,
    rounds: int,
) -> None:
    """Play from round `start` up to round `stop`, of matches that have `rounds` rounds in all.

    Each profile that is played is added to `counts[profile, lane]`. The actions are written to
    `history[lane, round - start, player]`, which may have no lanes.
    """
    profiles, lanes = counts.shape
    col_actions = profiles // row_actions
    for t in range(start, stop):
        # Once told the width of every array, the compiler knows every address in the loops.
        full_width = _has_full_width(row) and _has_full_width(col) and words.shape[1] == LANES and lanes == LANES
        if full_width and row_actions == 2 and col_actions == 2:
            _play_round(row, col, words, counts, LANES, 2, 2)
        else:
            _play_round(row, col, words, counts, lanes, row_actions, col_actions)
        row_update(row.state, row_actions, col_actions, t, rounds, row.options)
        col_update(col.state, col_actions, row_actions, t, rounds, col.options)
        for lane in range(len(history)):
            history[lane, t - start, 0] = row.state[OWN_ACTION, lane]
            history[lane, t - start, 1] = row.state[OTHER_ACTION, lane]


@functools.cache
def compiled_play_rounds() -> PlayRounds:
    """`_play_rounds`, compiled once for every pairing. Its signature makes Numba pass the rules as pointers."""
    types = numba().types
    integer = types.int64
    matrix = types.float64[:, ::1]
    update = types.FunctionType(_update_signature())
    side = types.NamedTuple([matrix, matrix, types.float64, _padded_options_type()], Side)
    words = types.uint64[:, ::1]
    history = types.float64[:, :, ::1]
    signature = types.void(update, update, side, side, words, matrix, history, integer, integer, integer, integer)
    return compiler(signature, _nrt=False)(_play_rounds)
