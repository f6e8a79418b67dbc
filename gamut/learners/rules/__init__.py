"""The built-in learners. A module here is found without being listed."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gamut.core.arrays import Floats
from gamut.core.parameters import Name, Parameter, Real
from gamut.core.registry import Registry

MOST_OPTIONS = 10
Options = tuple[float, ...]
Rule = Callable[[Floats, int, int, int, int, int, Options], None]
"""`rule(s, i, n, m, t, rounds, options)` learns from round `t`, whose payoffs lie in -1..1, and sets the policy."""

START = Name("start", "the first policy, such as 0.9/0.1", default="uniform")


def exploration(default: float | None) -> Real:
    return Real("epsilon", 0, 1, "the chance of a uniformly random action", default=default)


class Learner(NamedTuple):
    """The rule's docstring is the help. Its options come in the order of `params`, with `START` last if it is there."""

    name: str
    rule: Rule
    slots: Callable[[int, int], int]
    """How many slots of memory it needs for `n` and `m` actions. They start at 0."""
    params: Sequence[Parameter] = ()
    begin: Callable[[Floats, int, int, dict[str, Any]], None] | None = None
    """`begin(s, n, m, options)` sets the memory of all lanes."""
    tuned: Callable[[int, int], dict[str, float]] | None = None
    """For `n` actions and that many rounds, the options whose default is None."""


LEARNERS: Registry[Learner] = Registry("learner", __name__)


def learner(name: str, slots: Callable[[int, int], int], **details: Any) -> Callable[[Rule], Rule]:
    def declare(rule: Rule) -> Rule:
        from gamut.execution.compiling import shared

        LEARNERS.add(name, Learner(name, rule, slots, **details))
        return shared(rule)

    return declare
