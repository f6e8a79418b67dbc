"""A digest of all that Numba builds into a kernel: its code, its constants, and those of every function that it calls.

It is taken from the objects in memory, so it reads no file, and only a change that reaches the kernel alters it.
"""

import enum
import hashlib
import sys
import typing
from collections.abc import Iterator, Mapping, Sequence
from types import CodeType, FunctionType, ModuleType

import numpy as np

_HEX_DIGITS = 16
_KNOWN_TO_NUMBA = sys.stdlib_module_names | {"numba", "numpy"}
"""Numba has its own code for these packages' functions, and it empties its cache when its version changes."""


def kernel_digest(kernel: object, settings: object) -> str:
    """Hexadecimal digits that change whenever the kernel would be compiled to other code under these settings."""
    digest = _Digest()
    digest.add(settings)
    digest.add(kernel)
    return digest.hexdigest()[:_HEX_DIGITS]


class _Digest:
    def __init__(self) -> None:
        self._hash = hashlib.sha256()
        self._numbers: dict[object, int] = {}
        """The functions and classes met so far, numbered in that order."""

    def hexdigest(self) -> str:
        return self._hash.hexdigest()

    def add(self, value: object) -> None:
        self._write(type(value).__name__)
        if isinstance(value, FunctionType | type):
            self._add_definition(value)
        elif isinstance(value, CodeType):
            self.add([value.co_code, value.co_exceptiontable, value.co_names, value.co_varnames, value.co_consts])
        elif isinstance(value, ModuleType):
            self._write(value.__name__)
        elif isinstance(value, np.ndarray):
            self.add([value.dtype, value.shape, value.tobytes()])
        elif isinstance(value, tuple | list):
            self._add_items(value)
        elif isinstance(value, Mapping):
            self._add_items(list(value.items()))
        elif isinstance(value, set | frozenset):
            self._add_items(sorted(value, key=repr))
        elif type_arguments := typing.get_args(value):
            self._add_items(type_arguments)
        elif (function := getattr(value, "py_func", None)) is not None:  # Another kernel.
            self.add([function, getattr(value, "targetoptions", None)])
        else:
            self._write(repr(value))

    def _write(self, text: str) -> None:
        self._hash.update(text.encode() + b"\0")

    def _add_items(self, items: Sequence[object]) -> None:
        self._write(str(len(items)))
        if hasattr(items, "_fields"):
            self.add(type(items))
        for item in items:
            self.add(item)

    def _add_definition(self, definition: FunctionType | type) -> None:
        if definition in self._numbers:
            self._write(str(self._numbers[definition]))
            return
        self._numbers[definition] = len(self._numbers)
        self._write(f"{definition.__module__}.{definition.__name__}")
        if _is_known_to_numba(definition.__module__):
            return
        if isinstance(definition, FunctionType):
            self._add_function(definition)
        elif issubclass(definition, enum.Enum):
            self.add({name: member.value for name, member in definition.__members__.items()})
        else:
            self.add([getattr(definition, name, None) for name in ("_fields", "_field_defaults", "__annotations__")])

    def _add_function(self, function: FunctionType) -> None:
        closure = [cell.cell_contents for cell in function.__closure__ or ()]
        # Only its annotation names the class of a named tuple that is passed in, and Numba goes by the fields' order.
        annotations = list(function.__annotations__.values())
        quoted_classes = [annotation for annotation in annotations if isinstance(annotation, str)]
        self.add([function.__code__, function.__defaults__, function.__kwdefaults__, closure, annotations])
        names = [*_names_in(function.__code__), *quoted_classes]
        self.add(list(_look_up(names, function.__globals__, searched=set())))


def _is_known_to_numba(module_name: str | None) -> bool:
    package, _, _ = (module_name or "").partition(".")
    return package in _KNOWN_TO_NUMBA


def _names_in(code: CodeType) -> Iterator[str]:
    """The names of the globals and attributes that this code uses, its inner functions included."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _look_up(names: Sequence[str], namespace: Mapping[str, object], searched: set[ModuleType]) -> Iterator[object]:
    """What the names stand for in a namespace, and in each module that they lead to, as in `linear.SINGULAR`."""
    for name in names:
        if name not in namespace:
            continue
        value = namespace[name]
        yield name, value
        if isinstance(value, ModuleType) and value not in searched and not _is_known_to_numba(value.__name__):
            searched.add(value)
            yield from _look_up(names, vars(value), searched)
