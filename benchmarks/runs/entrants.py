"""The code under test: a built-in name with options, or the user's own function or class."""

import functools
import importlib
import importlib.util
import os
import pickle
import random
import shlex
import shutil
import sys
import types
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gamut.benchmarks.runs.fingerprint import fingerprint
from gamut.core.errors import GamutError, did_you_mean, listing, require
from gamut.core.extras import optional
from gamut.core.parameters import Parameter
from gamut.core.registry import Registry
from gamut.library.workers import CallFailed, Limits, Worker

_IMPORT_LIMITS = Limits(wall_seconds=600)


def labelled(given: object, what: str) -> dict[str, Any]:
    """Each entrant by its label: a string as typed, an object's own name, or a mapping's key."""
    if isinstance(given, Mapping):
        pairs = [(str(label), each) for label, each in given.items()]
    else:
        listed = given if isinstance(given, (list, tuple)) else [given]
        pairs = [
            (each if isinstance(each, str) else getattr(each, "__name__", type(each).__name__), each) for each in listed
        ]
    require(pairs, f"Name at least one {what}.")
    entrants: dict[str, Any] = {}
    for label, each in pairs:
        require(label not in entrants, f"The {what} {label} is given twice. Give it once, or under two names.")
        require(label.isprintable(), f"The name {label!r} is not printable text. Choose another.")
        entrants[label] = each
    return entrants


def read_options(name: str, text: str, params: Sequence[Parameter]) -> dict[str, Any]:
    """`a=1,b=0.5`, over the defaults."""
    known = {param.name: param for param in params}
    options = {param.name: param.default for param in params}
    for pair in filter(None, text.split(",")):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if key not in known:
            hint = did_you_mean(key, known) or (f" It has {listing(known)}." if known else " It has none.")
            raise GamutError(f"{name} has no option {key!r}.{hint}")
        try:
            options[key] = known[key].read([{"true": "1", "false": "0"}.get(value.lower(), value)] * bool(equals))
        except GamutError as error:
            raise GamutError(f"{name}: {str(error).removeprefix('-')}") from None
    return options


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
    if module.endswith(".py"):
        folder, module = os.path.split(os.path.join(folder, module).removesuffix(".py"))
    sys.path.insert(0, folder)
    imported = importlib.import_module(module)
    thing = functools.reduce(getattr, attribute.split("."), imported)
    if not callable(thing):
        raise TypeError(f"{attribute} is not callable")
    file = Path(folder, f"{module}.py")
    source = importlib.util.decode_source(file.read_bytes()) if file.is_file() else ""
    return UserCode(fingerprint(thing, source, attribute), module, attribute, folder, source)


@functools.cache
def load(code: UserCode) -> Any:
    """In a worker. A lone file runs as it was when the run began, even if it has been edited or is not on this disk."""
    if code.pickled:
        return pickle.loads(code.pickled)
    sys.path.insert(0, code.path)
    if not code.source:
        module = importlib.import_module(code.module)
    else:
        module = sys.modules[code.module] = types.ModuleType(code.module)
        module.__file__ = os.path.join(code.path, f"{code.module}.py")
        exec(compile(code.source, module.__file__, "exec"), vars(module))
    return functools.reduce(getattr, code.attribute.split("."), module)


def seed_globals(seed: int) -> None:
    """In a worker, before a user's code runs: it may draw from either global generator."""
    random.seed(seed)
    np.random.seed(seed % 2**32)


def split_command(text: str, local: bool) -> tuple[str, ...]:
    """Words as a shell would split them. No shell runs, so nothing in them is expanded."""
    try:
        words = shlex.split(text, posix=os.name == "posix")
    except ValueError as error:
        raise GamutError(f"Cannot split the command {text!r}: {error}.") from None
    require(words, "cmd: needs a program, as in 'cmd:./program --flag'.")
    require(not local or shutil.which(words[0]), f"There is no program {words[0]!r}, or it is not executable.")
    return tuple(words)


class Entrant(NamedTuple):
    """One of: a built-in's name with its options; the user's function or class; a program's words."""

    built_in: str | None = None
    options: tuple[tuple[str, Any], ...] = ()
    code: UserCode | None = None
    program: tuple[str, ...] | None = None

    @property
    def definition(self) -> str:
        """What must stay the same for as long as a run's folder uses this entrant's label."""
        if self.built_in:
            return " ".join([self.built_in, *(f"{name}={value}" for name, value in self.options)])
        return self.code.checksum if self.code else " ".join(self.program or ())


def entrant_of(
    given: object, what: str, registry: Registry[Any], programs: bool = False, local: bool = True
) -> Entrant:
    """From NAME, NAME:option=value, module:name, cmd:PROGRAM, or the object itself. Entries have `params`."""
    if isinstance(given, str):
        name, colon, rest = given.partition(":")
        if name == "cmd" and colon:
            require(programs, f"A program cannot be entered as {what} here. Give a Python class, as module:Class.")
            return Entrant(program=split_command(rest, local))
        if name in registry:
            return Entrant(name, tuple(read_options(name, rest, registry[name].params).items()))
        if not colon or "=" in rest:
            others = f" Use one of 'gamut list {registry.kind}s', or your own as module:name{' or cmd:...' * programs}."
            raise GamutError(f"There is no {what} named {name!r}.{did_you_mean(name, registry.names()) or others}")
    return Entrant(code=user_code(given, what))
