"""A user's agent that is played round by round in Python, with every answer checked."""

import abc
import inspect
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from gamut.core.arrays import Floats
from gamut.learners.agent import Agent, Rule
from gamut.learners.built_in import idle_update
from gamut.learners.errors import AgentError, Unsupported
from gamut.learners.own.guards import checked_policy, guarded
from gamut.learners.own.hidden import Hidden
from gamut.learners.own.rule_arguments import RULE_POLICY_CURE, rule_arguments
from gamut.learners.seating import BANDIT_HIDES, Place, Seated
from gamut.learners.state import OTHER_ACTION, OWN_ACTION, POLICY, REWARD, gains_start

Profile = Callable[[], tuple[int, ...]]
"""It gives every player's action in the last round."""

_USUAL_PARAMETERS = 3
"""Those of `learn` that are passed by position: own, other and payoff."""
_EXTRAS = ("profile", "action_payoffs")


class SeatedInPython(Seated):
    """It has one lane. The kernel pauses around every round, for `act` and for `learn`."""

    def __init__(self, place: Place) -> None:
        self.update = idle_update()
        self._actions = place.actions
        self._hidden_other = Hidden(f"uses other, {place.reason_to_hide}.") if place.reason_to_hide else None

    def begin(self, state: Floats) -> None:
        self._state = state[:, 0]
        self._slots = self._state.data.cast("B").cast("d")  # It reads and writes one number far quicker than NumPy.

    @abc.abstractmethod
    def show_policy(self) -> None:
        """Write the policy for the next round into the state."""

    @abc.abstractmethod
    def act(self, t: int) -> None: ...

    @abc.abstractmethod
    def learn(self, t: int, profile: Profile) -> None: ...

    def _action_payoffs(self) -> Floats:
        gains = gains_start(self._actions)
        return self._state[gains : gains + self._actions].copy()


class SeatedAgent(SeatedInPython):
    """An `Agent`. It has its own generator, so the match's random number for its seat goes unused."""

    chooses_in_python = True

    def __init__(self, agent: Agent, place: Place) -> None:
        super().__init__(place)
        for method in ("act", "learn"):
            if not hasattr(agent, method):
                raise AgentError(f"has no method {method}. It needs act and learn.")
        self._agent = agent
        self._has_several_others = place.players > 2
        extras = _extra_parameters(agent.learn)
        if place.conditions.feedback == "bandit":
            if required := [extra.name for extra in extras if extra.default is extra.empty]:
                raise Unsupported(f"asks for {required[0]}, {BANDIT_HIDES}.")
            extras = []
        self._extras = [extra.name for extra in extras]

    def show_policy(self) -> None:
        """That is what the agent's attribute or method `policy` gives, or NaN for each action if it has none."""
        policy = guarded("in policy", self._unchecked_policy)
        shown = np.nan if policy is None else checked_policy(policy, self._actions, "Mend or rename it.")
        self._state[POLICY : POLICY + self._actions] = shown

    def _unchecked_policy(self) -> object:
        policy = getattr(self._agent, "policy", None)
        return policy() if callable(policy) else policy

    def act(self, t: int) -> None:
        action = guarded("in act()", lambda: self._agent.act())
        if isinstance(action, Hidden):
            action.refuse()
        if not (isinstance(action, (int, np.integer)) and 0 <= action < self._actions):
            legal = f"an integer in 0..{self._actions - 1}"
            hint = " Here other numbers a profile of several players." if self._has_several_others else ""
            raise AgentError(f"returned {repr(action)[:60]} in round {t}. An action is {legal}.{hint}")
        self._slots[OWN_ACTION] = float(operator.index(action))

    def learn(self, t: int, profile: Profile) -> None:
        slots = self._slots
        other = int(slots[OTHER_ACTION]) if self._hidden_other is None else self._hidden_other
        extras = {name: profile() if name == "profile" else self._action_payoffs() for name in self._extras}
        when = "in learn(own, other, payoff)"
        guarded(when, self._agent.learn, int(slots[OWN_ACTION]), other, slots[REWARD], **extras)


def _extra_parameters(learn: Callable[..., object]) -> list[inspect.Parameter]:
    """Those that `learn` asks for by name. One with a default other than None is the agent's own affair."""
    try:
        parameters = list(inspect.signature(learn).parameters.values())
    except (TypeError, ValueError):  # It is not written in Python.
        return []
    named = [parameter for parameter in parameters[_USUAL_PARAMETERS:] if parameter.name in _EXTRAS]
    return [parameter for parameter in named if parameter.default is parameter.empty or parameter.default is None]


class SeatedUncompiledRule(SeatedInPython):
    """A `Rule` under a debugger. The kernel draws its actions, so it plays the same match as when it is compiled."""

    def __init__(self, rule: Rule, place: Place) -> None:
        super().__init__(place)
        self._rule: Any = rule
        self._arguments = rule_arguments(rule, place)

    def show_policy(self) -> None:
        policy = getattr(self._rule, "policy", None)
        self._state[POLICY : POLICY + self._actions] = checked_policy(policy, self._actions, RULE_POLICY_CURE)

    def act(self, t: int) -> None:
        self.show_policy()

    def learn(self, t: int, profile: Profile) -> None:
        on_offer = {
            "own": int(self._slots[OWN_ACTION]),
            "other": int(self._slots[OTHER_ACTION]),
            "payoff": self._slots[REWARD],
            "action_payoffs": self._action_payoffs(),
            "t": t,
        }
        guarded("in learn", self._rule.learn, *(on_offer[name] for name in self._arguments))
