"""Where a compiled `learn` would silently do something other than its Python does, as seen from its code."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.execution.compiling import numba
from gamut.learners.errors import AgentError

RecordType = np.dtype[Any]

_DRAWS_RANDOM_NUMBERS = re.compile(r"numba_get_(np|py)_random_state")
"""What Numba's code calls to reach its own generators, which no match's seed controls."""
_IN_PLACE = "Change each array in place, as in self.policy[:] = ..., rather than replace it."


class Assignment(NamedTuple):
    """A statement `self.attribute = value`."""

    attribute: str
    value_type: Any
    """In Numba's types."""
    is_augmented: bool
    """Whether it is such as `+=`."""


def assignments_in(compiled_learn: Any) -> Iterator[Assignment]:
    ir, types = numba().core.ir, numba().types
    (overload,) = compiled_learn.overloads.values()
    type_of = overload.type_annotation.typemap
    for block in overload.type_annotation.blocks.values():
        operations = {step.target.name: getattr(step.value, "op", None) for step in block.find_insts(ir.Assign)}
        for step in block.find_insts(ir.SetAttr):
            if isinstance(type_of[step.target.name], types.Record):
                is_augmented = operations.get(step.value.name) == "inplace_binop"
                yield Assignment(step.attr, type_of[step.value.name], is_augmented)


def widened_record_type(record_type: RecordType, assignments: Sequence[Assignment]) -> RecordType | None:
    """With room for all that `learn` assigns, where `self.total = 0` would cut off a fraction. None if it has that."""
    types = numba().types
    fields = {name: record_type[name] for name in record_type.names or ()}
    for attribute, value_type, _ in assignments:
        if isinstance(value_type, types.Float | types.Integer):
            fields[attribute] = np.promote_types(fields[attribute], str(types.unliteral(value_type)))
    widened = np.dtype(list(fields.items()), align=True)
    return None if widened == record_type else widened


def require_faithful(compiled_learn: Any, assignments: Sequence[Assignment]) -> None:
    for attribute, value_type, is_augmented in assignments:
        if isinstance(value_type, numba().types.Array) and not is_augmented:
            raise AgentError(f"replaces the array self.{attribute} in learn. {_IN_PLACE}")
    if _passes_itself_on(compiled_learn):
        raise AgentError("passes self to a function, which cannot be checked. Pass the arrays and numbers instead.")
    if any(map(_DRAWS_RANDOM_NUMBERS.search, compiled_learn.inspect_llvm().values())):
        raise AgentError("draws random numbers in learn, which no seed would repeat. Put the chances in self.policy.")


def _passes_itself_on(compiled_learn: Any) -> bool:
    (overload,) = compiled_learn.overloads.values()
    type_of = overload.type_annotation.typemap
    calls = (call for block in overload.type_annotation.blocks.values() for call in block.find_exprs("call"))
    return any(isinstance(type_of[given.name], numba().types.Record) for call in calls for given in call.list_vars())


def why_it_does_not_compile(error: Exception) -> str:
    """Numba's message runs to many lines, which the traceback keeps. Two common mistakes get no message from it."""
    start = "has a learn that Numba cannot compile"
    if isinstance(error, KeyError):
        return f"{start}. It uses self.{error.args[0]}, and can use only the numbers and arrays that __init__ sets."
    if isinstance(error, AssertionError):
        return f"{start}. {_IN_PLACE}"
    lines = [line.strip() for line in str(error).splitlines() if line.strip() and not line.startswith("Failed in")]
    # Where a call fits no implementation, a later line has the call with its types.
    calls = [line.lstrip("> ") for line in lines if line.startswith(">>>")]
    cause = f"it has no {calls[0]}" if calls else next(iter(lines), type(error).__name__)
    place = re.search(r'File "[^"]*", (line \d+)', str(error))
    return f"{start}{f', in {place[1]}' if place else ''}: {cause[:200]}"
