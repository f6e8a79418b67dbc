"""A user's function or class: finding it, and loading it in a worker here or on another machine."""

import contextlib
import functools
import importlib
import inspect
import os
import pickle
import random
import sys
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

import numpy as np

from gamut.core.errors import GamutError, require
from gamut.core.extras import require_installed
from gamut.execution.fingerprint import files_read
from gamut.execution.fingerprint.checksum import Checksum
from gamut.execution.fingerprint.live_values import warn_of_live_values
from gamut.execution.own_modules import VERSIONS, OwnModules, Source, packed
from gamut.execution.workers import JOB_SHARE, CallFailed, Limits, Worker

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

IMPORT_LIMITS = Limits(wall_seconds=600, memory_bytes=JOB_SHARE)


class UserCode(NamedTuple):
    """A function or class that can travel to a worker: either `pickled`, or as an `attribute` of a `module`."""

    module: str = ""
    attribute: str = ""
    """Its name in the module, which may have dots."""
    path: str = ""
    """The folder from which the module is imported."""
    snapshot: bytes = b""
    """The text of the user's own modules, as they were when the checksum was taken."""
    pickled: bytes = b""
    options: tuple[tuple[str, Any], ...] = ()
    """The keywords with which it is called."""
    checksum: Checksum | None = None
    """Only a run needs one."""
    runs_compiled: bool = False
    """Whether it is a class with the mark `_runs_compiled`."""


class FoundCode(NamedTuple):
    code: UserCode
    keywords: tuple[str, ...] | None
    """The options that it takes, or None if it takes any."""


def named_code(place: str, attribute: str, role: str, with_checksum: bool) -> FoundCode:
    """Find `attribute` in a module or a .py file. `role` is such as "solver"."""
    failure = f"Cannot load the {role} {place}:{attribute}", "Check the name, and run from its folder."
    # A solver is called with the game and an agent with its seat, which leaves no option of that name.
    arguments = 1 if role in ("solver", "agent") else 0
    return _in_a_new_worker(failure, _locate, place, attribute, arguments, with_checksum)


def given_code(given: object, role: str, with_checksum: bool) -> UserCode:
    """Pack a function or class that was given in Python."""
    require(callable(given), f"Each {role} is a name, or something callable, not {type(given).__name__}.")
    require_installed(f"Your own {role}", "cloudpickle")
    from gamut.execution.code_pickling import pickled

    unload()
    try:
        code = UserCode(module=_home_of(given), pickled=pickled(given), runs_compiled=_runs_compiled(given))
    except (TypeError, pickle.PicklingError) as error:
        raise GamutError(f"This {role} cannot be sent to a worker ({error}). Put it in a module.") from None
    if not with_checksum:
        return code

    code = checksummed(code, role)
    assert code.checksum is not None
    warn_of_live_values(code.checksum.variables)
    return code._replace(checksum=code.checksum._replace(released=_released_checksum(given), variables=()))


def checksummed(code: UserCode, role: str) -> UserCode:
    """The code with its checksum, and with a snapshot of all the modules that this covers."""
    failure = f"This {role} cannot be loaded in a worker", "Put it in a module."
    return _in_a_new_worker(failure, _with_checksum, code)


def load(code: UserCode) -> Any:
    """The function or class itself, with its options bound. Its module runs only once in a process."""
    own_modules = VERSIONS.switch_to(code.path, code.snapshot)
    found = _loaded_from(own_modules, code)
    return functools.partial(found, **dict(code.options)) if code.options else found


def unload() -> None:
    """In the user's own process, after `load`: put back its modules and its import path."""
    VERSIONS.forget()


def seed_globals(seed: int) -> None:
    """In a worker, before a user's code runs: seed both global generators, since it may draw from either."""
    random.seed(seed)
    np.random.seed(seed % 2**32)


def _loaded_from(own_modules: OwnModules, code: UserCode) -> Any:
    if not code.pickled:
        return functools.reduce(getattr, code.attribute.split("."), importlib.import_module(code.module))
    if code.pickled not in own_modules.unpickled:
        own_modules.unpickled[code.pickled] = pickle.loads(code.pickled)
    return own_modules.unpickled[code.pickled]


def _without_options(given: object) -> object:
    while isinstance(given, functools.partial):
        given = given.func
    return given


def _home_of(given: object) -> str:
    return getattr(_without_options(given), "__module__", None) or ""


def _runs_compiled(given: object) -> bool:
    return getattr(_without_options(given), "_runs_compiled", False) is True


def _released_checksum(entrant: object, source: str = "", attribute: str = "") -> str:
    from gamut.execution.fingerprint import released

    try:
        return released.fingerprint(entrant, source, attribute)
    except (TypeError, ValueError, RecursionError):  # Then the release could not run it, and no folder has its rows.
        return ""


def _in_a_new_worker(failure: tuple[str, str], step: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """An import may crash, and only a new process sees the modules as the run's workers will."""
    try:
        with contextlib.closing(Worker()) as worker:
            return worker.call(step, *arguments, limits=IMPORT_LIMITS)
    except CallFailed as error:
        complaint, cure = failure
        raise GamutError(f"{complaint}: {error}. {cure}") from None


# These run in that worker.


def _locate(place: str, attribute: str, arguments: int, with_checksum: bool) -> FoundCode:
    """Find the code, and check that it loads."""
    names_a_file = place.endswith(".py")
    if names_a_file:
        folder, module = os.path.split(os.path.abspath(place).removesuffix(".py"))
    else:
        folder, module = os.getcwd(), place

    sources = {}
    file = os.path.join(folder, f"{module}.py")
    if names_a_file or os.path.isfile(file):
        # A user's random.py must not take the place of Python's.
        if not module.isidentifier() or module in sys.modules or module in sys.stdlib_module_names:
            module = f"_own_{module.replace('.', '_')}"
        sources[module] = Source.read(file)

    code = UserCode(module, attribute, folder, packed(sources))
    own_modules = _first_use(code)
    entrant = _loaded_from(own_modules, code)
    if not callable(entrant):
        raise TypeError(f"{attribute} is not callable")
    code = code._replace(runs_compiled=_runs_compiled(entrant))
    keywords = _keywords_of(entrant, arguments)
    if not with_checksum:
        return FoundCode(code._replace(snapshot=packed(own_modules.sources)), keywords)

    released = _released_checksum(entrant, sources[module].text if sources else "", attribute)
    return FoundCode(_with_checksum(code, released), keywords)


def _first_use(code: UserCode) -> OwnModules:
    files_read.start_noting()
    own_modules = VERSIONS.switch_to(code.path, code.snapshot)
    package, _, _ = code.module.partition(".")
    if package not in sys.modules and package not in sys.stdlib_module_names:
        own_modules.home_package = package
    return own_modules


def _with_checksum(code: UserCode, released: str = "") -> UserCode:
    from gamut.execution.fingerprint.code import code_checksum

    own_modules = _first_use(code)
    entrant = _loaded_from(own_modules, code)
    checksum = code_checksum(entrant, own_modules, code.module, code.attribute, code.path or os.getcwd())
    return code._replace(snapshot=packed(own_modules.sources), checksum=checksum._replace(released=released))


def _keywords_of(entrant: Callable[..., object], arguments: int) -> tuple[str, ...] | None:
    """The keywords that it takes after so many positional arguments, or None if that may be any."""
    wrapped = getattr(entrant, "__wrapped__", None)
    try:
        parameters = list(inspect.signature(entrant, follow_wrapped=False).parameters.values())
    except (TypeError, ValueError):
        return _keywords_of(wrapped, arguments) if wrapped else None

    keywords = [
        parameter.name
        for position, parameter in enumerate(parameters)
        if parameter.kind == parameter.KEYWORD_ONLY
        or (parameter.kind == parameter.POSITIONAL_OR_KEYWORD and position >= arguments)
    ]
    if not any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters):
        return tuple(keywords)
    passed_on = _keywords_of(wrapped, arguments) if wrapped else None  # A decorator hands the others on.
    return None if passed_on is None else (*keywords, *passed_on)
