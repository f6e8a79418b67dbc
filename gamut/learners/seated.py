"""An agent in its seat, played round by round from Python. Built-in learners and users' agents look alike here."""

import operator
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError
from gamut.execution.entrants import Entrant
from gamut.learners import kernel
from gamut.learners.agent import AgentFactory, Seat
from gamut.learners.entrant import side_of
from gamut.learners.state import POLICY

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

SEAT_NAMES = ("The row agent", "The column agent")


class SeatedLearner:
    """A built-in learner with one lane. `payoffs` is indexed [own action, other's action], in -1..1."""

    def __init__(self, agent: Entrant, payoffs: Floats, rounds: int) -> None:
        self._actions, self._other_actions = payoffs.shape
        self._rounds = rounds
        self._side = side_of(agent, payoffs[None], rounds)
        self._update = kernel.compiled_update(str(agent.built_in))

    def act(self, t: int, uniform: float) -> int:
        return kernel.choose(self._side.state, self._actions, self._side.epsilon, uniform)

    def learn(self, t: int, own: int, other: int) -> None:
        side = self._side
        kernel.observe(side.state, self._actions, self._other_actions, side.payoffs, own, other)
        self._update(side.state, self._actions, self._other_actions, t, self._rounds, side.options)

    def policy(self) -> Floats:
        return self._side.state[POLICY : POLICY + self._actions, 0]


class AgentError(GamutError):
    """A user's agent raised an exception, or broke the rules."""

    player: int


class SeatedUserAgent:
    """A user's agent, with every answer checked."""

    def __init__(self, make_agent: AgentFactory, seat: Seat) -> None:
        self._payoffs: list[list[float]] = seat.payoffs.tolist()
        self._actions = len(seat.payoffs)
        self._player = seat.player
        self._name = SEAT_NAMES[seat.player]
        self._agent = self._guarded("on being made from a seat", make_agent, seat)
        for method in ("act", "learn"):
            if not hasattr(self._agent, method):
                raise self._error(f"{self._name} has no method {method}. It needs act and learn.")

    def _error(self, message: str) -> AgentError:
        error = AgentError(message)
        error.player = self._player
        return error

    def _guarded(self, when: str, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Call the user's code. If it raises, say which agent did and when."""
        try:
            return function(*arguments)
        except MemoryError:
            raise
        except Exception as error:
            raise self._error(f"{self._name} raised {type(error).__name__} {when}: {str(error)[:200]}") from error

    def act(self, t: int, uniform: float) -> int:
        """The agent's action. It has its own generator, so the match's random number goes unused."""
        action = self._guarded("in act()", lambda: self._agent.act())
        if isinstance(action, (int, np.integer)) and 0 <= action < self._actions:
            return int(operator.index(action))
        legal = f"an integer in 0..{self._actions - 1}"
        raise self._error(f"{self._name} returned {repr(action)[:60]} in round {t}. An action is {legal}.")

    def learn(self, t: int, own: int, other: int) -> None:
        self._guarded("in learn(own, other, payoff)", self._agent.learn, own, other, self._payoffs[own][other])

    def policy(self) -> Floats:
        """What the agent's attribute or method `policy` gives, or NaN for each action if it has none."""
        policy = self._guarded("in policy", self._unchecked_policy)
        if policy is None:
            return np.full(self._actions, np.nan)
        if policy.shape == (self._actions,) and policy.min() >= 0 and abs(policy.sum() - 1) < 1e-6:
            return policy
        raise self._error(
            f"{self._name}'s policy is not {self._actions} probabilities that add up to 1. Mend or rename it."
        )

    def _unchecked_policy(self) -> Floats | None:
        policy = getattr(self._agent, "policy", None)
        if policy is None:
            return None
        return np.array(policy() if callable(policy) else policy, dtype=float)
