"""Q-learning, and the policy hill-climber that is built on it.

The memory of both starts with a Q value for each action. WoLF's average policy follows. With `memory=1`,
Q-learning has such Q values for each state, which come after a slot for the number of the present state.
"""

from collections.abc import Mapping
from typing import NamedTuple

from gamut.core.arrays import Floats
from gamut.core.parameters import Int, Real
from gamut.execution.compiling import shared
from gamut.learners.rules import START, Learner, exploration, learner, one_slot_per_action, two_slots_per_action
from gamut.learners.seating import Place
from gamut.learners.state import (
    OTHER_ACTION,
    OWN_ACTION,
    POLICY,
    REWARD,
    largest,
    memory_start,
    move_towards,
    set_greedy_policy,
    share_of_best,
)


class QOptions(NamedTuple):
    alpha: float
    decay: float
    shrink: float
    gamma: float
    initial: float


class WolfOptions(NamedTuple):
    alpha: float
    decay: float
    shrink: float
    gamma: float
    initial: float
    delta: float
    delta_decay: float
    ratio: float


def q_params(alpha: float, decay: float, shrink: float, gamma: float, initial: float) -> list[Real]:
    """The parameters of every learner that keeps Q values, with these defaults."""
    return [
        Real("alpha", 0, 1, "the first step size", default=alpha),
        Real("decay", 0, 1e6, "the step size is divided by 1 + decay t", default=decay),
        Real("shrink", 1e-12, 1, "the step size is multiplied by shrink^(t/rounds)", default=shrink),
        Real("gamma", 0, 1, "the discount", default=gamma),
        Real("initial", -1e6, 1e6, "the first Q values", default=initial),
        exploration(0.2),
    ]


_Q_PARAMS = q_params(alpha=0.01, decay=1e-6, shrink=1.0, gamma=0.0, initial=0.0)


@shared
def step_size(t: int, rounds: int, options: QOptions | WolfOptions) -> float:
    """The share of the way that a Q value moves towards its target in round `t`."""
    # The power would take as long as the rest of a round.
    shrinkage: float = 1.0 if options.shrink == 1 else options.shrink ** (t / rounds)
    return options.alpha * shrinkage / (1 + options.decay * t)


@shared
def _update_q_values(
    state: Floats, lane: int, q_values: int, next_q_values: int, actions: int, step: float, gamma: float
) -> None:
    """The Q values of the state in which the learner acted, and of the next, start at those two slots."""
    target = state[REWARD, lane] + gamma * largest(state, lane, next_q_values, actions)
    move_towards(state, lane, q_values, actions, state[OWN_ACTION, lane], target, step)


def _begin(state: Floats, place: Place, options: QOptions | WolfOptions) -> None:
    q_values = memory_start(place.actions)
    state[q_values : q_values + place.actions] = options.initial


def _slots_with_memory(actions: int, other_actions: int) -> int:
    """There is a state for each profile, and one for the first round."""
    states = actions * other_actions + 1
    return 1 + states * actions


def _begin_with_memory(state: Floats, place: Place, options: QOptions) -> None:
    present_state = memory_start(place.actions)
    state[present_state] = place.actions * place.other_actions
    state[present_state + 1 :] = options.initial


@shared
def _q_learning_with_memory(
    state: Floats, lane: int, actions: int, other_actions: int, t: int, rounds: int, options: QOptions
) -> None:
    present_state = memory_start(actions)
    profile = state[OWN_ACTION, lane] * other_actions + state[OTHER_ACTION, lane]
    q_values = present_state + 1 + int(state[present_state, lane]) * actions
    next_q_values = present_state + 1 + int(profile) * actions
    _update_q_values(state, lane, q_values, next_q_values, actions, step_size(t, rounds, options), options.gamma)
    state[present_state, lane] = profile
    set_greedy_policy(state, lane, next_q_values, actions)


def _variant(options: Mapping[str, float], place: Place) -> Learner | None:
    if not options["memory"]:
        return None
    return Learner(
        rule=_q_learning_with_memory,
        observes="others' actions",
        memory_slots=_slots_with_memory,
        params=(),
        options_type=QOptions,
        begin=_begin_with_memory,
        reacts=True,
    )


@learner(
    "q",
    observes="own payoff",
    memory_slots=one_slot_per_action,
    params=[
        *_Q_PARAMS,
        Real("beta", 0, 1e6, "epsilon is multiplied by exp(-beta t)", default=0.0),
        Int("memory", 0, 1, "1 makes the last profile its state", default=0),
    ],
    options_type=QOptions,
    begin=_begin,
    variant=_variant,
)
def q_learning(
    state: Floats, lane: int, actions: int, other_actions: int, t: int, rounds: int, options: QOptions
) -> None:
    """Q-learning (Watkins and Dayan 1992). Without memory it has one state, and sees only its own action and payoff."""
    q_values = memory_start(actions)
    _update_q_values(state, lane, q_values, q_values, actions, step_size(t, rounds, options), options.gamma)
    set_greedy_policy(state, lane, q_values, actions)


@shared
def _climb(state: Floats, lane: int, actions: int, step: float) -> None:
    """Take up to `step` of probability from each action that is not greedy, and share it among those that are."""
    q_values = memory_start(actions)
    best = largest(state, lane, q_values, actions)
    total_taken = 0.0
    for action in range(actions):
        limit = 0.0 if state[q_values + action, lane] == best else step
        probability = state[POLICY + action, lane]
        taken = probability if probability < limit else limit
        state[POLICY + action, lane] -= taken
        total_taken += taken
    given = total_taken * share_of_best(state, lane, q_values, actions, best)
    for action in range(actions):
        state[POLICY + action, lane] += given if state[q_values + action, lane] == best else 0.0


@learner(
    "wolf",
    observes="own payoff",
    memory_slots=two_slots_per_action,
    params=[
        *_Q_PARAMS,
        Real("delta", 0, 1, "the first policy step when winning", default=5e-5),
        Real("delta_decay", 0, 1e6, "the policy step is divided by 1 + delta_decay t", default=5e-5),
        Real("ratio", 0, 1e6, "how many times larger the step is when losing; 1 is plain PHC", default=2.0),
        START,
    ],
    options_type=WolfOptions,
    begin=_begin,
)
def wolf(state: Floats, lane: int, actions: int, other_actions: int, t: int, rounds: int, options: WolfOptions) -> None:
    """WoLF-PHC (Bowling and Veloso 2002): climbs towards the greedy action, and faster when it is losing."""
    q_values = memory_start(actions)
    _update_q_values(state, lane, q_values, q_values, actions, step_size(t, rounds, options), options.gamma)
    average = q_values + actions

    # It is winning while its policy is worth more than its average policy so far.
    policy_value = 0.0
    average_value = 0.0
    for action in range(actions):
        state[average + action, lane] += (state[POLICY + action, lane] - state[average + action, lane]) * (1 / (t + 1))
        policy_value += state[POLICY + action, lane] * state[q_values + action, lane]
        average_value += state[average + action, lane] * state[q_values + action, lane]

    winning_step = options.delta / (1 + options.delta_decay * t) / max(actions - 1, 1)
    speed = 1.0 if policy_value > average_value else options.ratio
    _climb(state, lane, actions, winning_step * speed)
