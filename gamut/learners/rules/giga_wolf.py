"""GIGA-WoLF. Its memory is a slow policy, followed by room for that policy's next value."""

import math
from typing import NamedTuple

from gamut.core.arrays import Floats
from gamut.core.parameters import Real
from gamut.execution.compiling import shared
from gamut.learners.rules import START, exploration, learner, two_slots_per_action
from gamut.learners.seating import Place
from gamut.learners.state import POLICY, gains_start, memory_start


class GigaWolfOptions(NamedTuple):
    eta: float


@shared
def _project_to_simplex(state: Floats, lane: int, first: int, actions: int) -> None:
    """Replace the point that starts at the slot `first` by the nearest mixed strategy.

    This is Michelot's method: raise a floor until no more coordinates fall below it, and then subtract it.
    """
    floor = -math.inf
    previous_count = actions + 1
    while True:
        total = 0.0
        count = 0
        for slot in range(first, first + actions):
            if state[slot, lane] > floor:
                total += state[slot, lane]
                count += 1
        if count >= previous_count:
            break
        floor = (total - 1) / count
        previous_count = count
    for slot in range(first, first + actions):
        state[slot, lane] = max(state[slot, lane] - floor, 0.0)


def _begin(state: Floats, place: Place, options: GigaWolfOptions) -> None:
    slow = memory_start(place.actions)
    state[slow : slow + place.actions] = state[POLICY : POLICY + place.actions]


@learner(
    "giga-wolf",
    observes="all own payoffs",
    memory_slots=two_slots_per_action,
    params=[Real("eta", 0, 1e6, "the step is eta / sqrt(t + 1)", default=0.1), exploration(0.0), START],
    options_type=GigaWolfOptions,
    begin=_begin,
)
def giga_wolf(
    state: Floats, lane: int, actions: int, other_actions: int, t: int, rounds: int, options: GigaWolfOptions
) -> None:
    """GIGA-WoLF (Bowling 2004): gradient ascent, pulled towards a second policy that climbs more slowly."""
    gains = gains_start(actions)
    slow = memory_start(actions)
    next_slow = slow + actions

    # Both policies climb, the slow one by a third of the step.
    step = options.eta / math.sqrt(t + 1)
    for action in range(actions):
        state[POLICY + action, lane] += step * state[gains + action, lane]
        state[next_slow + action, lane] = state[slow + action, lane] + step * state[gains + action, lane] / 3
    _project_to_simplex(state, lane, POLICY, actions)
    _project_to_simplex(state, lane, next_slow, actions)

    # The policy is pulled towards the slow one, by no more than that has just moved.
    squared_move = 0.0
    squared_gap = 0.0
    for action in range(actions):
        squared_move += (state[next_slow + action, lane] - state[slow + action, lane]) ** 2
        squared_gap += (state[next_slow + action, lane] - state[POLICY + action, lane]) ** 2
    pull = math.sqrt(squared_move / squared_gap) if squared_move < squared_gap else 1.0
    for action in range(actions):
        state[POLICY + action, lane] += pull * (state[next_slow + action, lane] - state[POLICY + action, lane])
        state[slow + action, lane] = state[next_slow + action, lane]
