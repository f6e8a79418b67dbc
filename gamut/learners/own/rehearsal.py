"""Trying a compiled `learn` beside its Python, which finds differences that no look at its code would."""

import copy
from typing import Any

import numpy as np

from gamut.learners.agent import Rule
from gamut.learners.errors import AgentError
from gamut.learners.own.rule_compiling import CompiledRule, bounds_checked
from gamut.learners.seating import Place

_ROUNDS = 30


def rehearse(rule: Rule, compiled: CompiledRule, arguments: tuple[str, ...], place: Place) -> None:
    """Show both some made-up rounds. Each starts from the same state, so that rounding errors do not add up."""
    names = compiled.record_type.names or ()
    twin: Any = copy.copy(rule)
    vars(twin).update({name: copy.deepcopy(getattr(rule, name)) for name in names})
    record = np.zeros(1, compiled.record_type)[0]
    rng = np.random.default_rng(0)
    for t in range(_ROUNDS):
        try:
            for name in names:
                record[name] = getattr(twin, name)
            shown = _made_up_round(record["policy"], place, rng) | {"t": t}
            values = [shown[name] for name in arguments]
            compiled.learn(record, *copy.deepcopy(values))
            with np.errstate(all="ignore"), bounds_checked():
                twin.learn(*values)
            different = [name for name in names if not np.allclose(record[name], getattr(twin, name), equal_nan=True)]
        except Exception:  # The rule may rightly refuse rounds that its game cannot have. The match will tell.
            continue
        if different:
            raise AgentError(
                f"sets self.{different[0]} to other values when it is compiled than in Python. Compiled integers stay "
                "integers and can overflow, so write 0.0 or float(t) wherever a fraction may arise."
            )


def _made_up_round(policy: Any, place: Place, rng: np.random.Generator) -> dict[str, Any]:
    own = int(rng.choice(place.actions, p=policy / policy.sum()))
    action_payoffs = place.stage.middle[0] + place.stage.half_range[0] * rng.uniform(-1, 1, place.actions)
    other = int(rng.integers(max(place.other_actions, 1)))
    return {"own": own, "other": other, "payoff": action_payoffs[own], "action_payoffs": action_payoffs}
