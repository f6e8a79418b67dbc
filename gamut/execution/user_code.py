"""A user's function or class: finding it, and loading it in a worker here or on another machine."""

import functools
import importlib
import importlib.util
import os
import pickle
import random
import sys
import types
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gamut.core.errors import GamutError, require
from gamut.core.extras import optional
from gamut.execution.fingerprint import fingerprint
from gamut.execution.workers import CallFailed, Limits, Worker

_IMPORT_LIMITS = Limits(wall_seconds=600)


class UserCode(NamedTuple):
    """A function or class that can travel to a worker, here or on another machine."""

    checksum: str
    module: str = ""
    attribute: str = ""
    path: str = ""
    source: str = ""
    """The text of a module that is a lone file, for a machine that does not have it."""
    pickled: bytes = b""


def user_code(given: object, what: str) -> UserCode:
    """From `module:name`, `file.py:name` or the object itself. An import is tried in a worker, where it may crash."""
    if not isinstance(given, str):
        require(callable(given), f"Each {what} is a name, or something callable, not {type(given).__name__}.")
        try:
            return UserCode(fingerprint(given), pickled=optional("cloudpickle", f"Your own {what}").dumps(given))
        except (TypeError, pickle.PicklingError) as error:
            raise GamutError(f"This {what} cannot be sent to a worker ({error}). Put it in a module.") from None
    module, _, attribute = given.rpartition(":")
    worker = Worker()
    try:
        return worker.call(_locate, module, attribute, os.getcwd(), limits=_IMPORT_LIMITS)
    except CallFailed as error:
        raise GamutError(f"Cannot load the {what} {given}: {error}. Check the name, and run from its folder.") from None
    finally:
        worker.close()


def _locate(module: str, attribute: str, folder: str) -> UserCode:
    is_file = module.endswith(".py")
    if is_file:
        folder, module = os.path.split(os.path.abspath(module).removesuffix(".py"))
    file = Path(folder, f"{module}.py")
    source = importlib.util.decode_source(file.read_bytes()) if is_file or file.is_file() else ""
    code = UserCode("", module, attribute, folder, source)
    if not callable(thing := load(code)):
        raise TypeError(f"{attribute} is not callable")
    return code._replace(checksum=fingerprint(thing, source, attribute))


class _Folders:
    """Keeps each folder's modules apart, so that two versions of a solver do not share a `helper`."""

    def __init__(self) -> None:
        self._current = ""
        self._before: set[str] = set()
        self._put_away: dict[str, dict[str, types.ModuleType]] = {}

    def _is_own(self, name: str) -> bool:
        top = name.partition(".")[0]
        module = sys.modules.get(top)
        places = [getattr(module, "__file__", None) or "", *getattr(module, "__path__", ())]
        return top not in self._before and any(os.path.dirname(place) == self._current for place in places)

    def enter(self, folder: str) -> None:
        if folder != self._current:
            if self._current:
                own = list(filter(self._is_own, list(sys.modules)))
                self._put_away[self._current] = {name: sys.modules.pop(name) for name in own}
                sys.path.remove(self._current)
            self._current, self._before = folder, set(sys.modules)
            sys.modules.update(self._put_away.pop(folder, {}))
            sys.path.insert(0, folder)


_FOLDERS = _Folders()


@functools.cache
def _module(name: str, folder: str, source: str) -> types.ModuleType:
    """A lone file runs as it was when the run began, even if it has been edited or is not on this disk."""
    if not source:
        return importlib.import_module(name)
    free = name if name.isidentifier() and name not in sys.modules else f"_own_{name.replace('.', '_')}"
    module = sys.modules[free] = types.ModuleType(free)
    module.__file__ = os.path.join(folder, f"{name}.py")
    exec(compile(source, module.__file__, "exec"), vars(module))
    return module


_unpickled = functools.cache(pickle.loads)


def load(code: UserCode) -> Any:
    if code.pickled:
        return _unpickled(code.pickled)
    _FOLDERS.enter(code.path)
    return functools.reduce(getattr, code.attribute.split("."), _module(code.module, code.path, code.source))


def seed_globals(seed: int) -> None:
    """In a worker, before a user's code runs: it may draw from either global generator."""
    random.seed(seed)
    np.random.seed(seed % 2**32)
