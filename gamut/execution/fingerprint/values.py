"""A digest of any object, with the code that it holds. It is the same in every process for objects that are alike.

Hashing a pickle would not do, since that has file names, line numbers, the order of sets and random identifiers.
"""

import collections
import copyreg
import functools
import hashlib
import inspect
import io
import os
import random
import re
import sys
import types
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np

from gamut.execution.fingerprint.bytecode import Chain, operations, references
from gamut.execution.fingerprint.checksum import digest_of
from gamut.execution.fingerprint.reach import Reach
from gamut.execution.global_draws import global_draw
from gamut.execution.own_modules import is_installed

_NUMBERS = (type(None), bool, int, float, complex, type(...))
_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState, np.random.BitGenerator)
_CACHE_NAME = re.compile(r"(.*_)?(cache|memo)", re.IGNORECASE)
_INCIDENTAL_ATTRIBUTES = {
    *("__module__", "__doc__", "__dict__", "__weakref__", "__firstlineno__", "__static_attributes__"),
    *("__slotnames__", "_abc_impl"),
}
_BEHAVIOUR_FLAGS = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS | inspect.CO_GENERATOR | inspect.CO_COROUTINE
_PICKLE_PROTOCOL = 4


class _Reduced(NamedTuple):
    """What `__reduce__` returns."""

    make: object
    arguments: object
    state: Any = None
    items: Iterable[object] | None = None
    pairs: Iterable[object] | None = None
    state_setter: object = None


class Digester:
    """Code in the user's files stands for itself by its name, and its statements are added to `reach`.

    Parameters
    ----------
    reach : Reach
        Collects the statements.
    home : str
        The entrant's own module. Its name is left out, so that the file can be renamed.
    folder : str
        Paths count from here, so that it can be moved.
    made_by_import : bool
        Whether the objects were made by importing a file. A random generator's seed is then in the file's text.
    """

    def __init__(self, reach: Reach, home: str, folder: str, made_by_import: bool) -> None:
        self.gaps: set[str] = set()
        self._reach = reach
        self._home = home
        self._folder = folder
        self._made_by_import = made_by_import
        self._open: dict[int, int] = {}
        """The depth of each object whose digest is under way, by its id."""
        self._done: MutableMapping[int, tuple[object, str]] = {}
        """Digests by id. Each object is kept, so that no other takes its id."""

    def digest(self, value: object) -> str:
        if type(value) in _NUMBERS:
            return hex(value) if type(value) is int else repr(value)
        if type(value) is str:
            return repr(self._relative(value))
        if id(value) in self._open:
            return f"{len(self._open) - self._open[id(value)]} levels up"
        if id(value) not in self._done:
            self._done[id(value)] = value, self._by_name(value) or self.contents(value)
        _, digest = self._done[id(value)]
        return digest

    def member(self, module: str, name: str) -> str:
        """The digest of what goes by a name, perhaps with dots, in an importable module."""
        self._reach.add_name(module, tuple(name.split(".")))
        return digest_of("member", "" if module == self._home else module, name)

    def contents(self, value: object) -> str:
        """The digest of what the object holds, even if it could go by its name."""
        self._open[id(value)] = len(self._open)
        try:
            return digest_of(*self._parts(value))
        except Exception:  # It refuses to be pickled, or is nested too deeply.
            self.gaps.add(f"an object of the type {type(value).__name__}")
            return type(value).__name__
        finally:
            self._open.pop(id(value), None)

    def variable(self, name: str, value: object) -> str:
        """The digest of a variable's value. That of a cache depends on what was tried before, so it is left out."""
        if is_cache(name, value):
            self.gaps.add(f"what is in {name}, which is taken for a cache")
            return "cache"
        return self.digest(value)

    def _variables(self, variables: Mapping[str, object]) -> list[tuple[str, str]]:
        return [(name, self.variable(name, variables[name])) for name in sorted(variables)]

    def _digests(self, *values: object) -> list[str]:
        return [self.digest(value) for value in values]

    def _relative(self, text: str) -> str:
        if text == self._folder or text.startswith(self._folder + os.sep):
            return "<folder>" + text.removeprefix(self._folder)
        return text

    def _by_name(self, value: Any) -> str | None:
        if isinstance(value, types.ModuleType) and sys.modules.get(value.__name__) is value:
            self._reach.add_name(value.__name__, ())
            return digest_of("module", value.__name__)
        if not callable(value):
            return None
        try:
            if draw := global_draw(value):
                return self.member(*draw)
            module, name = value.__module__, value.__qualname__
            found: object = functools.reduce(getattr, name.split("."), sys.modules[module])
        except Exception:  # An object's own `__getattr__` may raise anything.
            return None
        return self.member(module, name) if found is value and module != "__main__" else None

    def _parts(self, value: Any) -> Iterable[object]:
        kind = type(value)
        if kind in (bytes, bytearray):
            return "bytes", hashlib.sha256(value).hexdigest()
        if kind in (list, tuple):
            return kind.__name__, self._digests(*value)
        if kind in (dict, types.MappingProxyType):
            return "dict", self._digests(*value), self._digests(*value.values())
        if isinstance(value, (set, frozenset)):
            return self.digest(kind), self._unordered(value), self._variables(getattr(value, "__dict__", {}))
        if kind is np.ndarray:
            return self._array(value)
        if isinstance(value, PurePath):
            return "path", self.digest(str(value))
        if isinstance(value, io.IOBase) or (self._made_by_import and isinstance(value, _GENERATORS)):
            return self._digests(kind, value.getvalue() if isinstance(value, (io.StringIO, io.BytesIO)) else None)
        return self._code_parts(value) or self._pickled_parts(value)

    def _unordered(self, items: Iterable[object]) -> list[str]:
        """No item's digest may depend on which items came before it."""
        done_before, digests = self._done, []
        try:
            for item in items:
                self._done = collections.ChainMap({}, done_before)
                digests.append(self.digest(item))
        finally:
            self._done = done_before
        return sorted(digests)

    def _array(self, array: "np.ndarray[Any, Any]") -> Iterable[object]:
        if array.dtype.hasobject or array.dtype.names:  # Its bytes would be addresses, or have padding.
            return str(array.dtype), array.shape, self.digest(array.tolist())
        return str(array.dtype), array.shape, hashlib.sha256(array.tobytes()).hexdigest()

    def _code_parts(self, value: Any) -> Iterable[object] | None:
        """The parts of a function, a class or a wrapper of one. None for anything else."""
        if isinstance(value, types.FunctionType):
            return list(self._function(value))
        if isinstance(value, types.CodeType):
            counts = value.co_argcount, value.co_posonlyargcount, value.co_kwonlyargcount
            steps = [(name, self.digest(argument)) for name, argument in operations(value)]
            return counts, value.co_flags & _BEHAVIOUR_FLAGS, value.co_varnames, steps
        if isinstance(value, type):
            return value.__name__, self._digests(type(value), *value.__bases__), self._attributes(value)
        if isinstance(value, types.ModuleType):
            return "module", self._variables({name: item for name, item in vars(value).items() if name[:2] != "__"})
        if isinstance(value, types.MethodType):
            return "method", self._digests(value.__func__, value.__self__)
        if isinstance(value, functools.partial):
            return self._digests(type(value), value.func, value.args), self._variables(value.keywords)
        if isinstance(value, property):
            return "property", self._digests(value.fget, value.fset, value.fdel)
        if isinstance(value, functools.cached_property):
            return "cached property", self.digest(value.func)
        if isinstance(value, (staticmethod, classmethod)):
            return self._digests(type(value), value.__func__)
        if isinstance(value, (types.MemberDescriptorType, types.GetSetDescriptorType)):
            return "slot", value.__name__
        if type(value).__module__ == "functools" and hasattr(value, "__wrapped__"):
            return self._digests(type(value), value.__wrapped__)
        if type(value).__module__.startswith("numba.") and (given_to_numba := _given_to_numba(value)):
            return self._digests(type(value), *given_to_numba)
        return None

    def _attributes(self, owner: object) -> list[tuple[str, str]]:
        attributes = {name: item for name, item in vars(owner).items() if name not in _INCIDENTAL_ATTRIBUTES}
        return self._variables(attributes)

    def _function(self, function: types.FunctionType) -> Iterator[object]:
        code = function.__code__
        module = function.__globals__.get("__name__", "")
        is_in_its_module = getattr(sys.modules.get(module), "__dict__", None) is function.__globals__
        is_from_its_file = code.co_filename == function.__globals__.get("__file__")
        if is_in_its_module and is_from_its_file and self._reach.is_own(module):
            self._reach.add_line(module, code.co_firstlineno)
            yield code.co_qualname
        elif is_from_its_file and is_in_its_module and is_installed(code.co_filename):
            yield module, code.co_qualname
        else:
            yield self.digest(code)
            yield from self._used_by(function)

        positional = code.co_varnames[: code.co_argcount]
        defaults = dict(zip(reversed(positional), reversed(function.__defaults__ or ()), strict=False))
        yield self._variables(defaults | (function.__kwdefaults__ or {}))
        yield self._variables(_closure_of(function))
        yield self._attributes(function)

    def _used_by(self, function: types.FunctionType) -> Iterator[object]:
        """The global variables that a function uses, where no file says what they are."""
        used = references(function.__code__, function.__globals__.get("__package__") or "")
        self._reach.add_imports(used)
        self.gaps |= used.gaps
        for chain in sorted(used.global_chains):
            name = chain[0]
            if name in function.__globals__ and name not in ("__name__", "__file__", "__builtins__"):
                yield name, self._global(chain, function.__globals__[name])

    def _global(self, chain: Chain, value: object) -> str:
        name, *attributes = chain
        if isinstance(value, types.ModuleType) and sys.modules.get(value.__name__) is value and attributes:
            return self.member(value.__name__, ".".join(attributes))
        return self.variable(name, value)

    def _pickled_parts(self, value: Any) -> Iterable[object]:
        """Any other object is what pickling would keep of it."""
        kind = type(value)
        if hasattr(kind, "to_pylist"):  # An Arrow array, in which pandas keeps text where pyarrow is installed.
            return self._digests(kind, value.to_pylist())
        if hasattr(kind, "__dlpack__") and not isinstance(value, np.ndarray):  # A tensor's pickle holds an address.
            return self._digests(kind, str(value.dtype), value.tolist())
        reducer = copyreg.dispatch_table.get(kind)
        reduced: Any = reducer(value) if reducer else value.__reduce_ex__(_PICKLE_PROTOCOL)
        if isinstance(reduced, str):
            return self.digest(kind), self.member(getattr(value, "__module__", None) or kind.__module__, reduced)

        make, arguments, state, items, pairs, _ = _Reduced(*reduced)
        parts: list[object] = [self._digests(make, arguments, list(items or ()), list(pairs or ()))]
        if state is None or (type(state) is dict and all(isinstance(name, str) for name in state)):
            kept = {name: item for name, item in (state or {}).items() if not _is_derived(kind, name)}
            return *parts, self._variables(kept)
        return *parts, self.digest(state)


def is_cache(name: str, value: object) -> bool:
    return isinstance(value, dict) and _CACHE_NAME.fullmatch(name) is not None


def _is_derived(kind: type, attribute: str) -> bool:
    if attribute == "_cache" and kind.__module__.startswith("pandas."):
        return True
    return attribute == "__doc__" or isinstance(getattr(kind, attribute, None), functools.cached_property)


def _closure_of(function: types.FunctionType) -> dict[str, object]:
    variables = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            variables[name] = cell.cell_contents
        except ValueError:  # The variable has no value yet.
            continue
    return variables


def _given_to_numba(compiled: Any) -> list[object]:
    """The Python function and its settings, without what has been compiled since. Empty if it wraps no function."""
    dispatcher = getattr(compiled, "_dispatcher", None) or getattr(compiled, "gufunc_builder", compiled)
    if not hasattr(dispatcher, "py_func"):
        return []
    declared_types = ()
    if getattr(compiled, "_frozen", False):  # It is a ufunc that was given its signatures.
        declared_types = compiled.types
    elif not getattr(compiled, "_can_compile", True):
        declared_types = compiled.signatures
    options = dict(sorted(dispatcher.targetoptions.items()))
    return [dispatcher.py_func, options, str(getattr(dispatcher, "locals", "")), str(declared_types)]
