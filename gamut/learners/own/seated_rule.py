"""A user's `Rule` in its place. Its attributes become the fields of a NumPy record."""

import functools
import numbers
from collections.abc import Sequence
from types import FunctionType
from typing import Any

import numpy as np

from gamut.core.arrays import Floats
from gamut.learners.agent import Rule
from gamut.learners.errors import AgentError
from gamut.learners.own.hidden import Hidden
from gamut.learners.own.making import bad_policy, checked_policy
from gamut.learners.own.rule_arguments import RULE_POLICY_CURE, rule_arguments
from gamut.learners.own.rule_compiling import BadPolicy, CompiledRule, RecordType, compile_rule
from gamut.learners.seating import Place, Seated
from gamut.learners.state import POLICY, memory_start

_MOST_RULES_KEPT = 64


class SeatedRule(Seated):
    """`rules` has a new `Rule` for each lane."""

    def __init__(self, rules: Sequence[Rule], place: Place) -> None:
        first, *_ = rules
        arguments = rule_arguments(first, place)
        learn = type(first).learn
        assert isinstance(learn, FunctionType)
        self._actions = place.actions
        self._attributes = [_attributes(rule, learn, place.actions) for rule in rules]
        record_types = {_record_type(attributes) for attributes in self._attributes}
        if len(record_types) > 1 or any(type(rule) is not type(first) for rule in rules):
            raise AgentError("differs in its class or attributes between matches that are played side by side.")

        compiled = _compiled_or_error(learn, arguments, record_types.pop())
        if isinstance(compiled, AgentError):
            raise AgentError(*compiled.args) from compiled.__cause__
        self._compiled = compiled
        self.update = compiled.update
        self.memory_slots = compiled.memory_slots

    def begin(self, state: Floats) -> None:
        records = np.zeros(len(self._attributes), self._compiled.record_type)
        for record, attributes in zip(records, self._attributes, strict=True):
            for name, value in attributes.items():
                record[name] = value
        state[memory_start(self._actions) :] = self._compiled.as_memory(records)
        state[POLICY : POLICY + self._actions] = records["policy"].T

    def failure(self, error: Exception, t: int) -> AgentError:
        if isinstance(error, BadPolicy):
            return bad_policy(self._actions, f"Mend what learn set in round {t}.")
        return super().failure(error, t)


def _attributes(rule: Rule, learn: FunctionType, actions: int) -> dict[str, Any]:
    """Its numbers and arrays of numbers, as arrays. Those of its class count if `learn` names them."""
    named = {name: getattr(rule, name) for name in learn.__code__.co_names if hasattr(rule, name)}
    for name, value in named.items():
        if isinstance(value, Hidden):
            value.refuse()
        if _as_field(value) is None and name in vars(rule):
            kind = type(value).__name__
            raise AgentError(f"uses self.{name}, a {kind}. A Rule's learn can use only numbers and arrays of them.")
    fields = {name: _as_field(value) for name, value in (vars(rule) | named).items()}
    policy = checked_policy(getattr(rule, "policy", None), actions, RULE_POLICY_CURE)
    return {name: field for name, field in fields.items() if field is not None} | {"policy": policy}


def _as_field(value: object) -> Any:
    """None for what a record cannot hold."""
    if isinstance(value, numbers.Integral | np.bool_):
        return np.array(value, dtype=np.int64) if abs(int(value)) < 2**63 else np.array(float(value))
    if isinstance(value, np.ndarray):
        return value if value.dtype.kind in "biuf" and value.size else None
    if isinstance(value, numbers.Real | list | tuple):
        try:
            # A list of whole numbers would take a fraction in Python, so it must here.
            return _as_field(np.array(value, dtype=float))
        except (TypeError, ValueError):
            return None
    return None


def _record_type(attributes: dict[str, Any]) -> RecordType:
    return np.dtype([(name, field.dtype, field.shape) for name, field in attributes.items()], align=True)


@functools.lru_cache(_MOST_RULES_KEPT)
def _compiled_or_error(
    learn: FunctionType, arguments: tuple[str, ...], record_type: RecordType
) -> CompiledRule | AgentError:
    """A failure is kept too, since it takes as long as a success and every match would repeat it."""
    try:
        return compile_rule(learn, arguments, record_type)
    except AgentError as error:
        return error
