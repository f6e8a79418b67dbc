"""The built-in learners. A module here is found without being listed.

A learner is a function with the `learner` decorator, called after each round as

    rule(state, lane, actions, other_actions, t, rounds, options)

It learns from round `t` of `rounds`, counted from 0, and sets the policy for the next round. `gamut.learners.state`
describes the other arguments, and payoffs lie in -1..1. `options` is a named tuple of floats that the rule defines,
with a field for each of its parameters that it reads. A switch is 1.0 when on and 0.0 when off.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from gamut.core.arrays import Floats
from gamut.core.parameters import Name, Parameter, Real
from gamut.core.registry import Registry

Options = TypeVar("Options", bound=tuple[float, ...])
Rule = Callable[[Floats, int, int, int, int, int, Options], None]

START = Name("start", "the first policy, such as 0.9/0.1", default="uniform")
"""The parameter of a learner whose first policy can be chosen."""


def exploration(default: float | None) -> Real:
    """The parameter of a learner that explores. The kernel does the exploring, so the rule need not read it."""
    return Real("epsilon", 0, 1, "the chance of a uniformly random action", default=default)


class NoOptions(NamedTuple):
    """The options of a rule that reads none."""


class Learner(NamedTuple):
    """A learning rule with all that is needed to run it. See `learner` for the fields."""

    name: str
    rule: Callable[..., None]
    memory_slots: Callable[[int, int], int]
    params: Sequence[Parameter]
    options_type: Callable[..., tuple[float, ...]]
    option_names: Sequence[str]
    """The fields of `options_type`, in order."""
    begin: Callable[..., None] | None
    tuned: Callable[[int, int], Mapping[str, float]] | None


LEARNERS: Registry[Learner] = Registry("learner", __name__)


def learner(
    name: str,
    *,
    memory_slots: Callable[[int, int], int],
    params: Sequence[Parameter],
    options_type: type[Options],
    begin: Callable[[Floats, int, int, Options], None] | None = None,
    tuned: Callable[[int, int], Mapping[str, float]] | None = None,
) -> Callable[[Rule[Options]], Rule[Options]]:
    """Register a learning rule. Its docstring is the learner's help.

    Parameters
    ----------
    name : str
        The name by which users ask for the learner.
    memory_slots : callable
        `memory_slots(actions, other_actions)` is the number of slots that the rule keeps for itself. They start at 0.
    params : sequence of Parameter
        The options that users can set.
    options_type : type
        The named tuple in which the rule gets its options. Each field is named after one of `params`, in any order.
    begin : callable, optional
        `begin(state, actions, other_actions, options)` sets the memory of all lanes before the first round.
    tuned : callable, optional
        `tuned(actions, rounds)` gives the values of the parameters whose default is None.
    """

    def register(rule: Rule[Options]) -> Rule[Options]:
        from gamut.execution.compiling import shared

        option_names = list(inspect.signature(options_type).parameters)
        LEARNERS.add(name, Learner(name, rule, memory_slots, params, options_type, option_names, begin, tuned))
        return shared(rule)

    return register


def one_slot_per_action(actions: int, other_actions: int) -> int:
    return actions


def two_slots_per_action(actions: int, other_actions: int) -> int:
    return 2 * actions
