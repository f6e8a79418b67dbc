"""From the agent that a user asks for to plain data: an `Entrant` for a worker, and a `Side` for the kernel."""

from collections.abc import Mapping

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, require
from gamut.execution.entrants import Entrant, entrant_of
from gamut.learners.rules import LEARNERS, START, Learner
from gamut.learners.state import PADDED_OPTIONS_LENGTH, POLICY, Side, lane_array, memory_start


def agent_for(given: object) -> Entrant:
    """The agent that is given as NAME or module:Class, either with :option=value, or as a class."""
    return entrant_of(given, "agent", LEARNERS)


def check_fits(agent: Entrant, actions: int) -> None:
    """Refuse an agent whose `start` option is not a mixed strategy over that many actions."""
    _first_policy(agent, actions)


def _first_policy(agent: Entrant, actions: int) -> list[float]:
    text = dict(agent.options).get(START.name, START.default)
    if text == START.default:
        return [1 / actions] * actions
    policy = _parse_policy(text)
    require(
        len(policy) == actions,
        f"{agent.built_in}'s start has {len(policy)} probabilities, for a player with {actions} actions.",
    )
    return policy


def _parse_policy(text: str) -> list[float]:
    refusal = f"start takes one probability an action, adding up to 1, such as 0.9/0.1; not {text!r}."
    try:
        policy = [float(part) for part in text.split("/")]
    except ValueError:
        raise GamutError(refusal) from None
    require(min(policy) >= 0 and abs(sum(policy) - 1) < 1e-9, refusal)
    return policy


def scaled(games: Floats) -> Floats:
    """Games indexed [game, player, row, column], each with its payoffs moved to span -1..1."""
    # Halving first keeps the widest range of doubles from overflowing.
    half_low = games.min(axis=(1, 2, 3), keepdims=True) / 2
    half_high = games.max(axis=(1, 2, 3), keepdims=True) / 2
    middle = half_low + half_high
    half_range = np.where(half_high > half_low, half_high - half_low, 1)
    result: Floats = (games - middle) / half_range
    return result


def _numeric_options(agent: Entrant, learner: Learner, actions: int, rounds: int) -> Mapping[str, float]:
    """The agent's options but for `start`. One that has no value gets the value that is tuned to the match."""
    tuned = learner.tuned(actions, rounds) if learner.tuned else {}
    return {name: float(tuned[name] if value is None else value) for name, value in agent.options if name != START.name}


def side_of(agent: Entrant, payoffs: Floats, rounds: int) -> Side:
    """A built-in learner before its first round. `payoffs` is indexed [lane, own action, other's action], in -1..1."""
    learner = LEARNERS[str(agent.built_in)]
    lanes, actions, other_actions = payoffs.shape
    options = _numeric_options(agent, learner, actions, rounds)
    rule_options = [options[name] for name in learner.option_names]

    state = lane_array(memory_start(actions) + learner.memory_slots(actions, other_actions), lanes)
    state[POLICY : POLICY + actions] = np.array(_first_policy(agent, actions))[:, None]
    if learner.begin:
        learner.begin(state, actions, other_actions, learner.options_type(*rule_options))

    lane_payoffs = lane_array(actions * other_actions, lanes)
    lane_payoffs[...] = payoffs.reshape(lanes, -1).T

    padding = [0.0] * (PADDED_OPTIONS_LENGTH - len(rule_options))
    return Side(state, lane_payoffs, options.get("epsilon", 0.0), tuple(rule_options + padding))
