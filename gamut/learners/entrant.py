"""From the agent that a user asks for to an `Entrant`, which is plain data that can go to a worker."""

from gamut.core.errors import GamutError, require
from gamut.execution.entrants import Entrant, Listed, entrant_of
from gamut.learners.axelrod_entrant import axelrod_entrant, names_a_strategy
from gamut.learners.rules import LEARNERS, START


def agent_for(given: object) -> Entrant:
    """The agent that is given as NAME, module:Class or axelrod:NAME, any with :option=value, or as a class."""
    text = given.given if isinstance(given, Listed) else given
    if isinstance(text, str) and names_a_strategy(text):
        return axelrod_entrant(text)
    return entrant_of(given, "agent", LEARNERS)


def check_fits(agent: Entrant, actions: int) -> None:
    """Refuse an agent whose options do not suit a player with that many actions."""
    if not agent.built_in:
        return
    first_policy(agent, actions)
    if check := LEARNERS[agent.built_in].check:
        check(agent.built_in, dict(agent.options), actions)


def first_policy(agent: Entrant, actions: int) -> list[float]:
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
