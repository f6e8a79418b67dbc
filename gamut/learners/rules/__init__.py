"""The built-in learners. A module here is found without being listed.

A learner is a function with the `learner` decorator, called after each round as

    rule(state, lane, actions, other_actions, t, rounds, options)

It learns from round `t` of `rounds`, counted from 0, and sets the policy for the next round. `gamut.learners.state`
describes the other arguments, and payoffs lie in -1..1. `options` is a named tuple of floats that the rule defines,
with a field for each of its parameters that it reads. A switch is 1.0 when on and 0.0 when off.
"""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from gamut.core.arrays import Floats
from gamut.core.parameters import Name, Parameter, Real
from gamut.core.registry import Registry

if TYPE_CHECKING:
    from gamut.learners.seating import Place

Observation = Literal["own payoff", "all own payoffs", "others' actions"]
"""The most that a rule reads of a round: its own action and reward, also the gains, or also the others' actions."""
Check = Callable[[str, Mapping[str, Any], int], None]
Options = TypeVar("Options", bound=tuple[float, ...])
LearningRule = Callable[[Floats, int, int, int, int, int, Options], None]

START = Name("start", "the first policy, such as 0.9/0.1", default="uniform")
"""The parameter of a learner whose first policy can be chosen."""


def exploration(default: float | None) -> Real:
    """The parameter of a learner that explores. The kernel does the exploring, so the rule need not read it."""
    return Real("epsilon", 0, 1, "the chance of a uniformly random action", default=default)


class NoOptions(NamedTuple):
    """The options of a rule that reads none."""


class Learner(NamedTuple):
    """A learning rule with all that is needed to run it. See `learner` for the fields."""

    rule: Callable[..., None]
    observes: Observation
    memory_slots: Callable[[int, int], int]
    params: Sequence[Parameter]
    options_type: Callable[..., tuple[float, ...]]
    begin: Callable[..., None] | None = None
    tuned: Callable[[int, int], Mapping[str, float]] | None = None
    reacts: bool = False
    variant: "Variant | None" = None
    check: Check | None = None
    vectorised_other_actions: int = 2
    """The number of the others' profiles for which the rule is compiled to vector instructions."""

    @property
    def option_names(self) -> list[str]:
        """The fields of `options_type`, in order."""
        return _field_names(self.options_type)


Variant = Callable[[Mapping[str, float], "Place"], Learner | None]


@functools.cache
def _field_names(options_type: Callable[..., object]) -> list[str]:
    return list(inspect.signature(options_type).parameters)


LEARNERS: Registry[Learner] = Registry("learner", __name__)


def learner(
    name: str,
    *,
    observes: Observation,
    memory_slots: Callable[[int, int], int],
    params: Sequence[Parameter],
    options_type: type[Options],
    begin: "Callable[[Floats, Place, Options], None] | None" = None,
    tuned: Callable[[int, int], Mapping[str, float]] | None = None,
    reacts: bool = False,
    variant: Variant | None = None,
    check: Check | None = None,
) -> Callable[[LearningRule[Options]], LearningRule[Options]]:
    """Register a learning rule. Its docstring is the learner's help.

    Parameters
    ----------
    name : str
        The name by which users ask for the learner.
    observes : str
        What the rule needs to see of a round. A match that does not show that is unsupported.
    memory_slots : callable
        `memory_slots(actions, other_actions)` is the number of slots that the rule keeps for itself. They start at 0.
    params : sequence of Parameter
        The options that users can set.
    options_type : type
        The named tuple in which the rule gets its options. Each field is named after one of `params`, in any order.
    begin : callable, optional
        `begin(state, place, options)` sets the memory of all lanes before the first round.
    tuned : callable, optional
        `tuned(actions, rounds)` gives the values of the parameters whose default is None.
    reacts : bool, optional
        Whether the policy is a reaction to the last round, so that no one round's policy stands for the agent.
    variant : callable, optional
        `variant(options, place)` gives a `Learner` that plays instead, or None. Its rule must be `shared`. It is
        compiled apart, where a branch in one rule would keep that from using vector instructions.
    check : callable, optional
        `check(name, options, actions)` refuses options that do not suit a game in which some player has so few actions.
    """

    def register(rule: LearningRule[Options]) -> LearningRule[Options]:
        from gamut.execution.compiling import shared

        declared = Learner(rule, observes, memory_slots, params, options_type, begin, tuned, reacts, variant, check)
        LEARNERS.add(name, declared)
        return shared(rule)

    return register


def no_slots(actions: int, other_actions: int) -> int:
    return 0


def one_slot_per_action(actions: int, other_actions: int) -> int:
    return actions


def two_slots_per_action(actions: int, other_actions: int) -> int:
    return 2 * actions
