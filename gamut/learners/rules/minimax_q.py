"""Minimax-Q. The module `maximin` lays out its memory, and solves the problem that it meets in every round."""

from gamut.core.arrays import Floats
from gamut.learners.rules import learner
from gamut.learners.rules.maximin import is_still_optimal, maximin_2x2, maximin_slots, solve_maximin
from gamut.learners.rules.q_learning import QOptions, q_params, step_size
from gamut.learners.state import OTHER_ACTION, OWN_ACTION, POLICY, REWARD, memory_start, move_towards


def _memory_slots(actions: int, other_actions: int) -> int:
    return maximin_slots(actions, other_actions).end - memory_start(actions)


def _begin(state: Floats, actions: int, other_actions: int, options: QOptions) -> None:
    slots = maximin_slots(actions, other_actions)
    state[slots.value] = options.initial
    state[slots.q_values : slots.q_values + actions * other_actions] = options.initial
    state[slots.other_strategy : slots.other_strategy + other_actions] = 1 / other_actions


@learner(
    "minimax-q",
    memory_slots=_memory_slots,
    params=q_params(alpha=1.0, decay=0.0, shrink=0.01, gamma=0.9, initial=1.0),
    options_type=QOptions,
    begin=_begin,
)
def minimax_q(
    state: Floats, lane: int, actions: int, other_actions: int, t: int, rounds: int, options: QOptions
) -> None:
    """Minimax-Q (Littman 1994): learns the value of each pair of actions, and plays the maximin strategy of that."""
    slots = maximin_slots(actions, other_actions)
    q_values = slots.q_values
    own = state[OWN_ACTION, lane]
    other = state[OTHER_ACTION, lane]

    profile = own * other_actions + other
    target = state[REWARD, lane] + options.gamma * state[slots.value, lane]
    move_towards(state, lane, q_values, actions * other_actions, profile, target, step_size(t, rounds, options))

    if actions == 2 and other_actions == 2:
        first_probability, value = maximin_2x2(
            state[q_values, lane], state[q_values + 1, lane], state[q_values + 2, lane], state[q_values + 3, lane]
        )
        state[slots.value, lane] = value
        state[POLICY, lane] = first_probability
        state[POLICY + 1, lane] = 1 - first_probability
    elif not is_still_optimal(state, lane, actions, other_actions, int(own), int(other)):
        solve_maximin(state, lane, actions, other_actions)
