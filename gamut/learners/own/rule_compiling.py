"""Compiling the `learn` of a user's `Rule` into an update for all lanes.

Numba compiles it with a NumPy record as `self`, whose fields are the rule's attributes. Large records lie end to end
where a built-in rule has its memory, and are changed in place. A small one of a rule with two actions has a slot for
each of its numbers instead. It is copied to the stack and back, which lets the compiler keep it in registers and
learn in several lanes at once.
"""

import functools
import importlib
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.execution.compiling import numba, shared
from gamut.learners.errors import AgentError
from gamut.learners.kernel import Update, update_signature
from gamut.learners.own.making import POLICY_TOLERANCE
from gamut.learners.own.rule_arguments import READERS, Reader
from gamut.learners.state import LANES, OWN_ACTION, POLICY, memory_start

RecordType = np.dtype[Any]

_FLOAT_BYTES = 8
_MOST_SLOTS_ON_THE_STACK = 24
_DRAWS_RANDOM_NUMBERS = re.compile(r"numba_get_(np|py)_random_state")
"""What Numba's code calls to reach its own generators, which no match's seed controls."""


class BadPolicy(Exception):
    """Compiled code cannot put a message together."""


class CompiledRule(NamedTuple):
    update: Update
    record_type: RecordType

    @property
    def memory_slots(self) -> int:
        return _slots_of(self.record_type)

    def as_memory(self, records: Any) -> Floats:
        """A record for each lane, as the slots of the rule's memory."""
        by_lane: Floats = records.view(np.float64).reshape(len(records), -1)
        return by_lane.T if _fits_on_the_stack(self.record_type) else by_lane.reshape(-1, len(records))


def compile_rule(learn: Callable[..., object], arguments: Sequence[str], record_type: RecordType) -> CompiledRule:
    """`arguments` are the names of its parameters."""
    jit = functools.partial(numba().njit, error_model="numpy")
    compiled_learn = jit(boundscheck=True, forceinline=True, _nrt=True)(learn)
    read_arguments = functools.reduce(_with_one_more, [READERS[name] for name in arguments], _inlined(_no_arguments))
    make_update = _update_on_the_stack if _fits_on_the_stack(record_type) else _update_in_place
    try:
        # Counting references (`_nrt`) would keep the loop over the lanes from using vector instructions.
        compile_update = jit(update_signature(), _nrt=make_update is _update_in_place)
        update = compile_update(make_update(compiled_learn, read_arguments, record_type))
    except Exception as error:
        raise AgentError(_why_it_does_not_compile(error)) from error

    if fractional := _integers_given_fractions(compiled_learn):
        fields = [(name, float if name in fractional else record_type[name]) for name in record_type.names or ()]
        return compile_rule(learn, arguments, np.dtype(fields, align=True))
    if any(map(_DRAWS_RANDOM_NUMBERS.search, compiled_learn.inspect_llvm().values())):
        raise AgentError("draws random numbers in learn, which no seed would repeat. Put the chances in self.policy.")
    return CompiledRule(update, record_type)


def _slots_of(record_type: RecordType) -> int:
    return record_type.itemsize // _FLOAT_BYTES


def _fits_on_the_stack(record_type: RecordType) -> bool:
    return record_type["policy"].shape == (2,) and _slots_of(record_type) <= _MOST_SLOTS_ON_THE_STACK


def _update_in_place(learn: Any, read_arguments: Any, record_type: RecordType) -> Update:
    (action_count,) = record_type["policy"].shape
    memory = memory_start(action_count)

    def update(state: Floats, actions: int, other_actions: int, t: int, rounds: int, options: Floats) -> None:
        rules = np.frombuffer(state[memory:], record_type)
        for lane in range(len(rules)):
            learn(rules[lane], *read_arguments(state, lane, action_count, int(state[OWN_ACTION, lane]), t))
            for action in range(action_count):
                state[POLICY + action, lane] = rules[lane]["policy"][action]
        _check_policies(state, action_count)

    return update


def _update_on_the_stack(learn: Any, read_arguments: Any, record_type: RecordType) -> Update:
    slots = _slots_of(record_type)
    memory = memory_start(2)
    record_on_the_stack = _record_on_the_stack(record_type)

    @_inlined
    def learn_in_lane(state: Floats, lane: int, t: int) -> None:
        rule, numbers = record_on_the_stack()
        for slot in range(slots):
            numbers[slot] = state[memory + slot, lane]
        # An action that is a constant is an index that the compiler can follow.
        if state[OWN_ACTION, lane] == 0:
            learn(rule, *read_arguments(state, lane, 2, 0, t))
        else:
            learn(rule, *read_arguments(state, lane, 2, 1, t))
        for slot in range(slots):
            state[memory + slot, lane] = numbers[slot]
        for action in range(2):
            state[POLICY + action, lane] = rule["policy"][action]

    def update(state: Floats, actions: int, other_actions: int, t: int, rounds: int, options: Floats) -> None:
        if state.shape[1] == LANES:
            for lane in range(LANES):
                learn_in_lane(state, lane, t)
        else:
            for lane in range(state.shape[1]):
                learn_in_lane(state, lane, t)
        _check_policies(state, 2)

    return update


def _record_on_the_stack(record_type: RecordType) -> Any:
    """A compiled function that makes a record in its caller's frame, and gives it with a pointer to its slots."""
    types = numba().types
    cgutils = importlib.import_module("numba.core.cgutils")
    record = numba().from_dtype(record_type)
    result = types.Tuple([record, types.CPointer(types.float64)])

    def build(context: Any, builder: Any, signature: object, arguments: object) -> Any:
        slots = cgutils.alloca_once(builder, context.get_data_type(types.float64), size=_slots_of(record_type))
        return context.make_tuple(builder, result, [builder.bitcast(slots, context.get_value_type(record)), slots])

    return numba().extending.intrinsic(lambda typing_context: (result(), build))


@shared
def _check_policies(state: Floats, actions: int) -> None:
    """Faults are counted and not raised at once, so that the loop has no branch."""
    faults = 0
    for lane in range(state.shape[1]):
        total = 0.0
        for action in range(actions):
            total += state[POLICY + action, lane]
            faults += state[POLICY + action, lane] < 0
        faults += not abs(total - 1) < POLICY_TOLERANCE
    if faults:
        raise BadPolicy


def _inlined(function: Callable[..., Any]) -> Any:
    return numba().njit(inline="always")(function)


def _no_arguments(state: Floats, lane: int, actions: int, own: int, t: int) -> tuple[()]:
    return ()


def _with_one_more(read_earlier: Any, read: Reader) -> Any:
    """Compiled code cannot choose arguments by name, so the function that reads them is put together beforehand."""

    def read_all(state: Floats, lane: int, actions: int, own: int, t: int) -> Any:
        return read_earlier(state, lane, actions, own, t) + (read(state, lane, actions, own, t),)  # noqa: RUF005

    return _inlined(read_all)


def _integers_given_fractions(compiled_learn: Any) -> set[str]:
    """The attributes that start as integers, as in `self.total = 0`, and that would cut off what `learn` gives them."""
    types = numba().types
    names = set()
    for overload in compiled_learn.overloads.values():
        type_of = overload.type_annotation.typemap
        for block in overload.type_annotation.blocks.values():
            for assignment in block.find_insts(numba().core.ir.SetAttr):
                owner, value = type_of[assignment.target.name], type_of[assignment.value.name]
                field = owner.typeof(assignment.attr) if isinstance(owner, types.Record) else None
                if isinstance(field, types.Integer) and isinstance(value, types.Float):
                    names.add(assignment.attr)
    return names


def _why_it_does_not_compile(error: Exception) -> str:
    """Numba's message runs to many lines, which the traceback keeps. Two common mistakes get no message from it."""
    start = "has a learn that Numba cannot compile"
    if isinstance(error, KeyError):
        return f"{start}. It uses self.{error.args[0]}, so __init__ must set that to a number or an array."
    if isinstance(error, AssertionError):
        return f"{start}. Change each array in place, as in self.policy[:] = ..., rather than replace it."
    lines = [line.strip() for line in str(error).splitlines()]
    cause = next((line for line in lines if line and not line.startswith("Failed in")), type(error).__name__)
    return f"{start}: {cause[:200]}"
