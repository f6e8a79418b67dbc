"""A user's function or class: finding it, and loading it in a worker here or on another machine."""

import contextlib
import functools
import importlib
import importlib.util
import os
import pickle
import random
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from gamut.core.errors import GamutError, require
from gamut.core.extras import optional
from gamut.execution.fingerprint import fingerprint
from gamut.execution.workers import CallFailed, Limits, Worker

_IMPORT_LIMITS = Limits(wall_seconds=600)


class UserCode(NamedTuple):
    """A function or class that can travel to a worker: either `pickled`, or as an `attribute` of a `module`."""

    checksum: str
    module: str = ""
    attribute: str = ""
    """Its name in the module, which may have dots."""
    path: str = ""
    """The folder from which the module is imported."""
    source: str = ""
    """The text of a module that is a lone file, for a machine that does not have it."""
    pickled: bytes = b""


def user_code(given: object, what: str) -> UserCode:
    """Find the code that `module:name` or `file.py:name` names, or pack the object itself.

    `what` is the code's role in messages, such as "solver".
    """
    if isinstance(given, str):
        return _from_name(given, what)
    return _from_object(given, what)


def load(code: UserCode) -> Any:
    """In a worker: the function or class itself. Its module runs only once in a process."""
    if code.pickled:
        return _unpickle_once(code.pickled)
    _FOLDERS.switch_to(code.path)
    found = _import_once(code.module, code.path, code.source)
    for name in code.attribute.split("."):
        found = getattr(found, name)
    return found


def seed_globals(seed: int) -> None:
    """In a worker, before a user's code runs: seed both global generators, since it may draw from either."""
    random.seed(seed)
    np.random.seed(seed % 2**32)


def _from_object(given: object, what: str) -> UserCode:
    require(callable(given), f"Each {what} is a name, or something callable, not {type(given).__name__}.")
    try:
        checksum = fingerprint(given)
        cloudpickle = optional("cloudpickle", f"Your own {what}")
        return UserCode(checksum, pickled=cloudpickle.dumps(given))
    except (TypeError, pickle.PicklingError) as error:
        raise GamutError(f"This {what} cannot be sent to a worker ({error}). Put it in a module.") from None


def _from_name(name: str, what: str) -> UserCode:
    """The import is tried in a worker, since it may crash."""
    module, _, attribute = name.rpartition(":")
    try:
        with contextlib.closing(Worker()) as worker:
            return worker.call(_locate, module, attribute, os.getcwd(), limits=_IMPORT_LIMITS)
    except CallFailed as error:
        raise GamutError(f"Cannot load the {what} {name}: {error}. Check the name, and run from its folder.") from None


def _locate(module_or_file: str, attribute: str, working_folder: str) -> UserCode:
    """In a worker: find the code, check that it loads, and take its checksum."""
    names_a_file = module_or_file.endswith(".py")
    if names_a_file:
        folder, module = os.path.split(os.path.abspath(module_or_file).removesuffix(".py"))
    else:
        folder, module = working_folder, module_or_file

    file = Path(folder, f"{module}.py")
    source = ""
    if names_a_file or file.is_file():
        source = importlib.util.decode_source(file.read_bytes())

    code = UserCode(checksum="", module=module, attribute=attribute, path=folder, source=source)
    loaded = load(code)
    if not callable(loaded):
        raise TypeError(f"{attribute} is not callable")
    return code._replace(checksum=fingerprint(loaded, source, attribute))


@functools.cache
def _unpickle_once(pickled: bytes) -> object:
    return pickle.loads(pickled)


@functools.cache
def _import_once(name: str, folder: str, source: str) -> ModuleType:
    """A lone file runs as it was when the run began, even if it has been edited or is not on this disk."""
    if not source:
        return importlib.import_module(name)
    # A user's random.py must not take the place of Python's.
    is_free = name.isidentifier() and name not in sys.modules
    module = ModuleType(name if is_free else f"_own_{name.replace('.', '_')}")
    module.__file__ = os.path.join(folder, f"{name}.py")
    sys.modules[module.__name__] = module
    exec(compile(source, module.__file__, "exec"), vars(module))
    return module


class _Folders:
    """Keeps each folder's modules apart, so that two versions of a solver do not share a `helper`.

    Only the current folder is on `sys.path`, and only its modules are in `sys.modules`.
    """

    def __init__(self) -> None:
        self._current = ""
        self._imported_before: set[str] = set()
        """The modules that were there when the current folder's turn began."""
        self._put_away: dict[str, dict[str, ModuleType]] = {}
        """The modules of the other folders, by folder and then by name."""

    def switch_to(self, folder: str) -> None:
        if folder == self._current:
            return
        if self._current:
            self._put_current_away()
        self._current = folder
        self._imported_before = set(sys.modules)
        sys.modules.update(self._put_away.pop(folder, {}))
        sys.path.insert(0, folder)

    def _put_current_away(self) -> None:
        names = [name for name in list(sys.modules) if self._is_from_current(name)]
        self._put_away[self._current] = {name: sys.modules.pop(name) for name in names}
        sys.path.remove(self._current)

    def _is_from_current(self, module_name: str) -> bool:
        """Whether the module, or the package that holds it, was imported from the current folder in this turn."""
        top_name, _, _ = module_name.partition(".")
        if top_name in self._imported_before:
            return False
        top_module = sys.modules.get(top_name)
        file = getattr(top_module, "__file__", None) or ""
        package_folders = getattr(top_module, "__path__", ())
        return any(os.path.dirname(path) == self._current for path in (file, *package_folders))


_FOLDERS = _Folders()
