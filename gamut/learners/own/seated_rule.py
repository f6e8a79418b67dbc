"""A user's `Rule` in its place. Its attributes become the fields of a NumPy record."""

import itertools
import numbers
from collections.abc import Sequence
from types import FunctionType
from typing import Any

import numpy as np

from gamut.core.arrays import Floats
from gamut.execution.kernel_digest import kernel_digest
from gamut.learners.agent import Rule
from gamut.learners.errors import AgentError
from gamut.learners.own.guards import bad_policy, checked_policy, raised
from gamut.learners.own.hidden import Hidden
from gamut.learners.own.rehearsal import rehearse
from gamut.learners.own.rule_arguments import RULE_POLICY_CURE, rule_arguments
from gamut.learners.own.rule_checks import RecordType
from gamut.learners.own.rule_compiling import BadPolicy, CompiledRule, compile_rule
from gamut.learners.seating import Place, Seated
from gamut.learners.state import POLICY, memory_start

_MOST_RULES_KEPT = 64
_COMPILED: dict[tuple[str, RecordType], CompiledRule | AgentError] = {}
"""A failure is kept too, since it takes as long as a success and every match would repeat it."""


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

        self._compiled = _compiled(first, arguments, record_types.pop(), place)
        self.update = self._compiled.update
        self.memory_slots = self._compiled.memory_slots

    def begin(self, state: Floats) -> None:
        records = np.zeros(len(self._attributes), self._compiled.record_type)
        for record, attributes in zip(records, self._attributes, strict=True):
            for name, value in attributes.items():
                record[name] = value
        state[memory_start(self._actions) :] = self._compiled.as_memory(records)
        state[POLICY : POLICY + self._actions] = records["policy"].T

    def failure(self, error: Exception, t: int) -> AgentError:
        """What to say if its update raises in round `t`."""
        if isinstance(error, BadPolicy):
            return bad_policy(self._actions, f"Mend what learn set in round {t}.")
        return raised(error, f"in learn, in round {t}")


def _attributes(rule: Rule, learn: FunctionType, actions: int) -> dict[str, Any]:
    """Its numbers and arrays of numbers, as arrays. Those of its class count if `learn` names them."""
    named = {name: getattr(rule, name) for name in learn.__code__.co_names if hasattr(rule, name)}
    for name, value in named.items():
        if isinstance(value, Hidden):
            value.refuse()
        if _as_field(value) is None and name in vars(rule):
            kind = type(value).__name__
            raise AgentError(f"uses self.{name}, a {kind}. A Rule's learn can use only numbers and arrays of them.")
    values = vars(rule) | named
    policy = checked_policy(getattr(rule, "policy", None), actions, RULE_POLICY_CURE)
    _require_apart({name: value for name, value in values.items() if name in named or name == "policy"})
    fields = {name: _as_field(value) for name, value in values.items()}
    return {name: field for name, field in fields.items() if field is not None} | {"policy": policy}


def _require_apart(values: dict[str, object]) -> None:
    """Each attribute gets its own copy, so a change to one would no longer show in another."""
    changeable = {name: value for name, value in values.items() if isinstance(value, np.ndarray | list)}
    for (name, value), (other_name, other) in itertools.combinations(changeable.items(), 2):
        are_arrays = isinstance(value, np.ndarray) and isinstance(other, np.ndarray)
        if value is other or (are_arrays and np.shares_memory(value, other)):
            raise AgentError(f"has one array as both self.{name} and self.{other_name}. Give each its own copy.")


def _as_field(value: object) -> Any:
    """None for what a record cannot hold."""
    if not isinstance(value, numbers.Real | np.bool_ | np.ndarray | list | tuple):
        return None
    try:
        # A list of whole numbers would take a fraction in Python, so it must here.
        field = np.array(value, dtype=float if isinstance(value, list) else None)
    except (TypeError, ValueError):
        return None
    return field if field.dtype.kind in "biuf" and field.size else None


def _record_type(attributes: dict[str, Any]) -> RecordType:
    return np.dtype([(name, field.dtype, field.shape) for name, field in attributes.items()], align=True)


def _compiled(rule: Rule, arguments: tuple[str, ...], record_type: RecordType, place: Place) -> CompiledRule:
    learn = type(rule).learn
    # The digest covers the globals that `learn` reads, whose values Numba builds in.
    key = kernel_digest(learn, None), record_type
    if key not in _COMPILED:
        if len(_COMPILED) >= _MOST_RULES_KEPT:
            _COMPILED.clear()
        try:
            compiled = compile_rule(learn, arguments, record_type)
            rehearse(rule, compiled, arguments, place)
            _COMPILED[key] = compiled
        except AgentError as error:
            _COMPILED[key] = error
    found = _COMPILED[key]
    if isinstance(found, AgentError):
        raise AgentError(*found.args) from found.__cause__
    return found
