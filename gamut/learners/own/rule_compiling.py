"""Compiling the `learn` of a user's `Rule` into an update for all lanes.

Numba compiles it with a NumPy record as `self`, whose fields are the rule's attributes. Large records lie end to end
where a built-in rule has its memory, and are changed in place. A small one of a rule with two actions has a slot for
each of its numbers instead. It is copied to the stack and back, which lets the compiler keep it in registers and
learn in several lanes at once.
"""

import contextlib
import functools
import importlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.execution.compiling import numba, shared
from gamut.learners.errors import AgentError
from gamut.learners.kernel import Update, update_signature
from gamut.learners.own.guards import POLICY_TOLERANCE
from gamut.learners.own.rule_arguments import READERS, Reader
from gamut.learners.own.rule_checks import (
    RecordType,
    assignments_in,
    require_faithful,
    why_it_does_not_compile,
    widened_record_type,
)
from gamut.learners.state import FLOAT_BYTES, LANES, OWN_ACTION, POLICY, memory_start

_MOST_SLOTS_ON_THE_STACK = 24


class BadPolicy(Exception):
    """Compiled code cannot put a message together."""


class CompiledRule(NamedTuple):
    update: Update
    record_type: RecordType
    learn: Callable[..., object]
    """For one record."""

    @property
    def memory_slots(self) -> int:
        return _slots_of(self.record_type)

    def as_memory(self, records: Any) -> Floats:
        """A record for each lane, as the slots of the rule's memory."""
        by_lane: Floats = records.view(np.float64).reshape(len(records), -1)
        return by_lane.T if _fits_on_the_stack(self.record_type) else by_lane.reshape(-1, len(records))


def compile_rule(learn: Callable[..., object], arguments: Sequence[str], record_type: RecordType) -> CompiledRule:
    """`arguments` are the names of its parameters."""
    compiled_learn = _compiled_learn(learn, arguments, record_type)
    assignments = list(assignments_in(compiled_learn))
    if widened := widened_record_type(record_type, assignments):
        return compile_rule(learn, arguments, widened)
    require_faithful(compiled_learn, assignments)

    read_arguments = functools.reduce(_with_one_more, [READERS[name] for name in arguments], _inlined(_no_arguments))
    is_on_the_stack = _fits_on_the_stack(record_type)
    make_update = _update_on_the_stack if is_on_the_stack else _update_in_place
    # Counting references (`_nrt`) would keep the loop over the lanes from using vector instructions.
    compile_update = numba().njit(update_signature(), error_model="numpy", _nrt=not is_on_the_stack)
    update = compile_update(make_update(compiled_learn, read_arguments, record_type))
    return CompiledRule(update, record_type, compiled_learn)


def _compiled_learn(learn: Callable[..., object], arguments: Sequence[str], record_type: RecordType) -> Any:
    types = numba().types
    other_types = {"payoff": types.float64, "action_payoffs": types.float64[:]}
    signature = numba().from_dtype(record_type), *(other_types.get(name, types.int64) for name in arguments)
    try:
        with bounds_checked():
            return numba().njit(signature, error_model="numpy", forceinline=True, _nrt=True)(learn)
    except Exception as error:
        raise AgentError(why_it_does_not_compile(error)) from error


@contextlib.contextmanager
def bounds_checked() -> Iterator[None]:
    """Whatever is compiled within the block checks its indices, or a wrong one would write into other memory.

    Unlike the option `boundscheck`, this also holds for the user's own compiled helpers.
    """
    config = numba().config
    users_setting, config.BOUNDSCHECK = config.BOUNDSCHECK, True
    try:
        yield
    finally:
        config.BOUNDSCHECK = users_setting


def _slots_of(record_type: RecordType) -> int:
    return record_type.itemsize // FLOAT_BYTES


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
