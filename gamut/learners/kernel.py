"""The compiled loop that plays the rounds of many matches at once, for any number of players.

It calls each player's rule through a function pointer, once a round for all lanes. So each rule is compiled once, where
a kernel for each pairing would take minutes to compile. It is a generator, so that Python can step in between any two
rounds without handing over all the arrays again.

The loops over lanes are compiled with `_nrt=False`, since counting references to arrays would keep them from using
vector instructions.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from gamut.core.arrays import Floats, Ints, Words
from gamut.execution.compiling import by_first_type, compiler, is_compiling, numba, shared
from gamut.learners.random_streams import draw_normal, draw_pair
from gamut.learners.stages import KernelStage
from gamut.learners.stages.compact import KernelCompact, settle_compact
from gamut.learners.stages.table_rounds import KernelTables, settle_tables
from gamut.learners.state import LANES, OWN_ACTION, POLICY, REWARD, Lineup, gains_start, state_of

Update = Callable[[Floats, int, int, int, int, Floats], None]
"""`update(state, actions, other_actions, t, rounds, options)` applies a learning rule to all lanes."""

ROUND, STOP, UPDATING = range(3)
"""The entries of a clock: the round that is next, the one before which to pause, and whose rule is at work."""
CLOCK_LENGTH = 3

settle = by_first_type({KernelTables: settle_tables, KernelCompact: settle_compact})
"""`settle(stage, lineup, lanes)` shows each player the round that the actions in their states make, and tallies it."""


class Chance(NamedTuple):
    """All that is random in the matches."""

    words: Words
    uniforms: Floats
    """Scratch space, indexed [player, lane]. It has an even number of rows, since they are drawn in pairs."""
    noise_words: Words
    action_noise: float
    payoff_noise: Floats
    """The standard deviation in the units that each player is shown, indexed [player, lane]. It may have no rows."""


class Recording(NamedTuple):
    """Each array has no rounds if it is not wanted."""

    actions: Ints
    """Indexed [round, player, lane]."""
    policies: Floats
    """Those of the first lane, indexed [round, action], with the actions numbered through all the players."""


@shared
def _choose(state: Floats, uniforms: Floats, lanes: int, actions: int, epsilon: float) -> None:
    """Play the action that each lane's uniform number picks from the policy, once exploration is mixed in."""
    for lane in range(lanes):
        action = 0.0
        cumulative = 0.0
        for candidate in range(actions - 1):
            cumulative += (1 - epsilon) * state[POLICY + candidate, lane] + epsilon / actions
            action += 1.0 if uniforms[lane] >= cumulative else 0.0
        state[OWN_ACTION, lane] = action


@shared
def _act(lineup: Lineup, chance: Chance, lanes: int, t: int) -> None:
    for player in range(0, len(lineup.players), 2):
        first, second = chance.uniforms[player], chance.uniforms[player + 1]
        for lane in range(lanes):
            first[lane], second[lane] = draw_pair(chance.words, lane)

    for player in range(len(lineup.players)):
        record = lineup.players[player]
        if record["chooses_in_python"]:
            continue
        epsilon = record["epsilon"] * math.exp(-record["beta"] * t) if record["beta"] else record["epsilon"]
        if record["actions"] == 2:
            _choose(state_of(lineup, player), chance.uniforms[player], lanes, 2, epsilon)
        else:
            _choose(state_of(lineup, player), chance.uniforms[player], lanes, record["actions"], epsilon)


@shared
def _act_and_settle(stage: KernelStage, lineup: Lineup, chance: Chance, lanes: int, t: int) -> None:
    _act(lineup, chance, lanes, t)
    if chance.action_noise:
        _perturb_actions(lineup, chance)
    settle(stage, lineup, lanes)


@shared
def _perturb_actions(lineup: Lineup, chance: Chance) -> None:
    for player in range(len(lineup.players)):
        state = state_of(lineup, player)
        actions = lineup.players[player]["actions"]
        for lane in range(state.shape[1]):
            whether, which = draw_pair(chance.noise_words, lane)
            if whether < chance.action_noise:
                state[OWN_ACTION, lane] = (int(state[OWN_ACTION, lane]) + 1 + int(which * (actions - 1))) % actions


@shared
def _perturb_payoffs(lineup: Lineup, chance: Chance) -> None:
    for player in range(len(chance.payoff_noise)):
        state = state_of(lineup, player)
        actions = lineup.players[player]["actions"]
        gains = gains_start(actions)
        for lane in range(state.shape[1]):
            for action in range(actions):
                state[gains + action, lane] += chance.payoff_noise[player, lane] * draw_normal(chance.noise_words, lane)
            state[REWARD, lane] = state[gains + int(state[OWN_ACTION, lane]), lane]


@shared
def _record(recording: Recording, lineup: Lineup, t: int) -> None:
    """Keep the round's actions and policies. It must come before the rules change those."""
    first_action = 0
    for player in range(len(lineup.players)):
        state = state_of(lineup, player)
        actions = lineup.players[player]["actions"]
        for lane in range(state.shape[1]):
            recording.actions[t, player, lane] = int(state[OWN_ACTION, lane])
        if len(recording.policies):
            for action in range(actions):
                recording.policies[t, first_action + action] = state[POLICY + action, 0]
        first_action += actions


@compiler(_nrt=False)
def _rounds(
    updates: Sequence[Update],
    stage: KernelStage,
    lineup: Lineup,
    chance: Chance,
    recording: Recording,
    clock: Ints,
    rounds: int,
) -> Iterator[int]:
    """Each step plays up to the clock's `STOP`, and then sets that one round further."""
    while True:
        lanes = lineup.states.shape[1]
        for t in range(clock[ROUND], clock[STOP]):
            # With a constant for the lanes, the compiler vectorises the loops over them, or does away with those.
            if lanes == LANES and chance.words.shape[1] == LANES:
                _act_and_settle(stage, lineup, chance, LANES, t)
            elif lanes == 1:
                _act_and_settle(stage, lineup, chance, 1, t)
            else:
                _act_and_settle(stage, lineup, chance, lanes, t)
            _perturb_payoffs(lineup, chance)
            if len(recording.actions):
                _record(recording, lineup, t)

            clock[ROUND] = t
            for player in range(len(lineup.players)):
                record = lineup.players[player]
                clock[UPDATING] = player
                update = updates[record["update"]]
                update(
                    state_of(lineup, player),
                    record["actions"],
                    record["other_actions"],
                    t,
                    rounds,
                    lineup.options[player],
                )
        clock[ROUND] = clock[STOP]
        clock[STOP] += 1
        yield clock[ROUND]


def update_signature() -> object:
    """`Update`, in Numba's types."""
    types = numba().types
    integer = types.int64
    return types.void(types.float64[:, ::1], integer, integer, integer, integer, types.float64[::1])


def start_rounds(
    updates: Sequence[Update],
    stage: KernelStage,
    lineup: Lineup,
    chance: Chance,
    recording: Recording,
    clock: Ints,
    rounds: int,
) -> Iterator[int]:
    """The generator that plays the rounds. It holds no reference to the arrays, so the caller must keep them."""
    if len(updates) == 1:
        updates = [*updates, *updates]  # Self-play then needs no kernel of its own.
    arguments = stage, lineup, chance, recording, clock, rounds
    kernel: Any = _rounds
    if is_compiling():
        # This type makes Numba pass the rules as pointers, rather than compile a kernel for each choice of them.
        pointers = numba().types.UniTuple(numba().types.FunctionType(update_signature()), len(updates))
        kernel = kernel.compile((pointers, *map(numba().typeof, arguments)))
    steps: Iterator[int] = kernel(tuple(updates), *arguments)
    return steps
