"""Minimax-Q. The module `maximin` lays out its memory, and solves the problem that it meets in every round."""

from collections.abc import Mapping

from gamut.core.arrays import Floats
from gamut.execution.compiling import shared
from gamut.learners.errors import Unsupported
from gamut.learners.rules import LEARNERS, Learner, learner
from gamut.learners.rules.maximin import is_still_optimal, maximin_2x2, maximin_2x4, maximin_slots, solve_maximin
from gamut.learners.rules.q_learning import QOptions, q_params, step_size
from gamut.learners.seating import Place
from gamut.learners.stages.tables import MOST_PROFILES_OF_A_COALITION
from gamut.learners.state import OTHER_ACTION, OWN_ACTION, POLICY, REWARD, memory_start, move_towards


def _memory_slots(actions: int, other_actions: int) -> int:
    return maximin_slots(actions, other_actions).end - memory_start(actions)


def _begin(state: Floats, place: Place, options: QOptions) -> None:
    actions, other_actions = place.actions, place.other_actions
    if place.players > 2 and other_actions > MOST_PROFILES_OF_A_COALITION:
        limit = MOST_PROFILES_OF_A_COALITION
        raise Unsupported(f"takes at most {limit:,} profiles of the other players, and they have {other_actions:,}.")
    slots = maximin_slots(actions, other_actions)
    state[slots.value] = options.initial
    state[slots.q_values : slots.q_values + actions * other_actions] = options.initial
    state[slots.other_strategy : slots.other_strategy + other_actions] = 1 / other_actions


@shared
def _profile_and_target(
    state: Floats, lane: int, actions: int, other_actions: int, options: QOptions
) -> tuple[float, float]:
    """The number of the Q value that is to learn, and what it moves towards."""
    profile = state[OWN_ACTION, lane] * other_actions + state[OTHER_ACTION, lane]
    return profile, state[REWARD, lane] + options.gamma * state[maximin_slots(actions, other_actions).value, lane]


@shared
def _set_strategy_of_two(state: Floats, lane: int, other_actions: int, first_probability: float, value: float) -> None:
    state[maximin_slots(2, other_actions).value, lane] = value
    state[POLICY, lane] = first_probability
    state[POLICY + 1, lane] = 1 - first_probability


@shared
def _among_three_players(
    state: Floats, lane: int, actions: int, other_actions: int, t: int, rounds: int, options: QOptions
) -> None:
    """With two actions against four profiles, a formula is ten times as quick as the simplex method."""
    q_values = maximin_slots(2, 4).q_values
    profile, target = _profile_and_target(state, lane, 2, 4, options)
    step = step_size(t, rounds, options)
    # Row by row, since four slots are the most that move with vector instructions.
    move_towards(state, lane, q_values, 4, profile, target, step)
    move_towards(state, lane, q_values + 4, 4, profile - 4, target, step)
    first_probability, value = maximin_2x4(state, lane, q_values)
    _set_strategy_of_two(state, lane, 4, first_probability, value)


def _variant(options: Mapping[str, float], place: Place) -> Learner | None:
    """A 2 x 4 game of two players keeps the simplex method, whose choice among ties its stored results rest on."""
    if place.stage.actions != (2, 2, 2):
        return None
    return LEARNERS["minimax-q"]._replace(rule=_among_three_players, vectorised_other_actions=4)


@learner(
    "minimax-q",
    observes="others' actions",
    memory_slots=_memory_slots,
    params=q_params(alpha=1.0, decay=0.0, shrink=0.01, gamma=0.9, initial=1.0),
    options_type=QOptions,
    begin=_begin,
    variant=_variant,
)
def minimax_q(
    state: Floats, lane: int, actions: int, other_actions: int, t: int, rounds: int, options: QOptions
) -> None:
    """Minimax-Q (Littman 1994): learns the value of each pair of actions, and plays the maximin strategy of that."""
    q_values = maximin_slots(actions, other_actions).q_values
    profile, target = _profile_and_target(state, lane, actions, other_actions, options)
    move_towards(state, lane, q_values, actions * other_actions, profile, target, step_size(t, rounds, options))

    if actions == 2 and other_actions == 2:
        first_probability, value = maximin_2x2(
            state[q_values, lane], state[q_values + 1, lane], state[q_values + 2, lane], state[q_values + 3, lane]
        )
        _set_strategy_of_two(state, lane, 2, first_probability, value)
    else:
        own, other = int(state[OWN_ACTION, lane]), int(state[OTHER_ACTION, lane])
        if not is_still_optimal(state, lane, actions, other_actions, own, other):
            solve_maximin(state, lane, actions, other_actions)
