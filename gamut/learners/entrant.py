"""Any agent that can be asked for, as plain data that a worker can load."""

import math
from typing import Any, NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError
from gamut.execution.entrants import Entrant, entrant_of
from gamut.learners.rules import LEARNERS, MOST_OPTIONS, START
from gamut.learners.state import POLICY, lane_array, memory


def agent_for(given: object) -> Entrant:
    """From NAME, NAME:option=value, module:Class, or a class."""
    return entrant_of(given, "agent", LEARNERS)


def check_fits(agent: Entrant, actions: int) -> None:
    if (start := _start(dict(agent.options))) and len(start) != actions:
        raise GamutError(
            f"{agent.built_in}'s start has {len(start)} probabilities, for a player with {actions} actions."
        )


def _start(options: dict[str, Any]) -> list[float] | None:
    text = options.get(START.name, START.default)
    if text == START.default:
        return None
    try:
        chances = [float(part) for part in text.split("/")]
    except ValueError:
        chances = [math.nan]
    if not (min(chances) >= 0 and abs(sum(chances) - 1) < 1e-9):
        raise GamutError(f"start takes one probability an action, adding up to 1, such as 0.9/0.1; not {text!r}.")
    return chances


class Side(NamedTuple):
    """One built-in learner in all lanes, as the kernel takes it."""

    state: Floats
    payoffs: Floats
    """As [own * m + other, lane]."""
    epsilon: float
    options: tuple[float, ...]


def scaled(games: Floats) -> Floats:
    """Games as [game, player, row, column], each moved to -1..1. Halving first keeps any range from overflowing."""
    low, high = games.min(axis=(1, 2, 3), keepdims=True) / 2, games.max(axis=(1, 2, 3), keepdims=True) / 2
    result: Floats = (games - (low + high)) / np.where(high > low, high - low, 1)
    return result


def side_of(agent: Entrant, payoffs: Floats, rounds: int) -> Side:
    """`payoffs` is [lane, own action, other's action], within -1..1."""
    learner, (lanes, n, m) = LEARNERS[str(agent.built_in)], payoffs.shape
    tuned = learner.tuned(n, rounds) if learner.tuned else {}
    options = {name: tuned[name] if value is None else value for name, value in agent.options}
    check_fits(agent, n)
    start = _start(options) or [1 / n] * n
    state = lane_array(memory(n) + learner.slots(n, m), lanes)
    state[POLICY : POLICY + n] = np.array(start)[:, None]
    if learner.begin:
        learner.begin(state, n, m, options)
    numbers = [float(value) for name, value in options.items() if name != START.name]
    padded = (*numbers, *[0.0] * (MOST_OPTIONS - len(numbers)))
    table = lane_array(n * m, lanes)
    table[...] = payoffs.reshape(lanes, -1).T
    return Side(state, table, float(options.get("epsilon", 0)), padded)
