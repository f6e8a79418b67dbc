"""What the `learn` of a user's `Rule` can ask for, by the names of its parameters."""

import inspect
from collections.abc import Callable

from gamut.core.arrays import Floats
from gamut.core.errors import listing
from gamut.execution.compiling import inlined
from gamut.learners.agent import Rule
from gamut.learners.errors import AgentError, Unsupported
from gamut.learners.seating import BANDIT_HIDES, Place
from gamut.learners.state import OTHER_ACTION, REWARD, gains_start

Reader = Callable[[Floats, int, int, int, int], object]
"""`read(state, lane, actions, own, t)` gives one argument."""

RULE_POLICY_CURE = "A Rule must keep one in self.policy."


@inlined
def _own(state: Floats, lane: int, actions: int, own: int, t: int) -> int:
    return own


@inlined
def _other(state: Floats, lane: int, actions: int, own: int, t: int) -> int:
    return int(state[OTHER_ACTION, lane])


@inlined
def _payoff(state: Floats, lane: int, actions: int, own: int, t: int) -> float:
    return float(state[REWARD, lane])


@inlined
def _action_payoffs(state: Floats, lane: int, actions: int, own: int, t: int) -> Floats:
    gains = gains_start(actions)
    return state[gains : gains + actions, lane]


@inlined
def _round(state: Floats, lane: int, actions: int, own: int, t: int) -> int:
    return t


READERS: dict[str, Reader] = {
    "own": _own,
    "other": _other,
    "payoff": _payoff,
    "action_payoffs": _action_payoffs,
    "t": _round,
}


def rule_arguments(rule: Rule, place: Place) -> tuple[str, ...]:
    """The names in `READERS` that the rule asks for, in order. The match must show all of them."""
    if not inspect.isfunction(getattr(type(rule), "learn", None)):
        raise AgentError("has no method learn, which a Rule needs.")
    if hasattr(rule, "act"):
        raise AgentError("has a method act, but a Rule's actions are drawn from its policy. Remove act, or gamut.Rule.")
    _, *parameters = inspect.signature(type(rule).learn).parameters.values()
    for parameter in parameters:
        is_positional = parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
        if parameter.name not in READERS or not is_positional:
            raise AgentError(
                f"has a learn that cannot take {parameter.name}. It may take {listing(READERS)}, with no *."
            )

    names = tuple(parameter.name for parameter in parameters)
    if "other" in names and place.reason_to_hide:
        raise Unsupported(f"has a learn that takes other, {place.reason_to_hide}.")
    if "action_payoffs" in names and place.conditions.feedback == "bandit":
        raise Unsupported(f"has a learn that takes action_payoffs, {BANDIT_HIDES}.")
    return names
