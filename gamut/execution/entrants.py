"""The code under test: a built-in name with options, the user's own function or class, or a program."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from gamut.core.errors import GamutError, did_you_mean, listing, require
from gamut.core.parameters import BadValue, Parameter
from gamut.core.registry import Registry
from gamut.execution.user_code import UserCode, user_code

Own = TypeVar("Own")
Entrants: TypeAlias = str | Own | Sequence[str | Own] | Mapping[str, str | Own]
"""As users give them: one name or object, a list of those, or a mapping from labels to those."""

_LABELLED = re.compile(r"(?P<label>[^:=/]+)=(?P<entrant>.+)", re.DOTALL)
_TRUTH_WORDS = {"true": "1", "false": "0"}


class BuiltIn(Protocol):
    @property
    def params(self) -> Sequence[Parameter]: ...


Declared = TypeVar("Declared", bound=BuiltIn)


class Entrant(NamedTuple):
    """Exactly one of `built_in`, `code` and `program` is set."""

    built_in: str | None = None
    options: tuple[tuple[str, Any], ...] = ()
    """The name and value of each of the built-in's options, given or not."""
    code: UserCode | None = None
    program: tuple[str, ...] | None = None
    """The words of its command."""
    defaults: tuple[tuple[str, object], ...] = ()
    """The name and default of each of the built-in's options."""


def by_label(given: object, role: str) -> dict[str, object]:
    """Each entrant by its label: a string as typed or its LABEL= part, an object's own name, or a mapping's key."""
    if isinstance(given, Mapping):
        pairs = [(str(label), entrant) for label, entrant in given.items()]
    elif isinstance(given, (list, tuple)):
        pairs = [_with_label(entrant) for entrant in given]
    else:
        pairs = [_with_label(given)]
    require(pairs, f"Name at least one {role}.")

    entrants: dict[str, object] = {}
    for label, entrant in pairs:
        require(label not in entrants, f"The {role} {label} is given twice. Give it once, or under two names.")
        require(label.isprintable(), f"The name {label!r} is not printable text. Choose another.")
        entrants[label] = entrant
    return entrants


def _with_label(given: object) -> tuple[str, object]:
    if not isinstance(given, str):
        return getattr(given, "__name__", type(given).__name__), given
    if match := _LABELLED.fullmatch(given):
        return match["label"], match["entrant"]
    return given, given


def entrant_of(
    given: object, role: str, registry: Registry[Declared], programs: bool = False, local: bool = True
) -> Entrant:
    """From NAME, NAME:option=value, module:name, cmd:PROGRAM, or the object itself.

    `programs` says whether a program may enter in this role, and `local` whether it will run on this machine.
    """
    if not isinstance(given, str):
        return Entrant(code=user_code(given, role))

    name, colon, rest = given.partition(":")
    if name == "cmd" and colon:
        require(programs, f"A program cannot be entered as {role} here. Give a Python class, as module:Class.")
        return Entrant(program=_split_command(rest, local))
    if name in registry:
        defaults = {param.name: param.default for param in registry[name].params}
        options = defaults | _given_options(name, rest, registry[name].params)
        return Entrant(name, tuple(options.items()), defaults=tuple(defaults.items()))
    if colon and "=" not in rest:
        return Entrant(code=user_code(given, role))

    require(":" not in rest, f"Only a built-in {role} takes options. Set yours in its code.")
    own = "module:name or cmd:..." if programs else "module:name"
    hint = did_you_mean(name, registry.names()) or f" Use one of 'gamut list {registry.kind}s', or your own as {own}."
    raise GamutError(f"There is no {role} named {name!r}.{hint}")


def _given_options(name: str, text: str, params: Sequence[Parameter]) -> dict[str, object]:
    """From text such as `a=1,b=0.5`."""
    known = {param.name: param for param in params}
    options = {}
    for pair in text.split(","):
        if not pair:
            continue
        key, equals, word = (part.strip() for part in pair.partition("="))
        if key not in known:
            hint = did_you_mean(key, known) or f" It has {listing(known or ['none'])}."
            raise GamutError(f"{name} has no option {key!r}.{hint}")
        words = [_TRUTH_WORDS.get(word.lower(), word)] if equals else []
        try:
            options[key] = known[key].read(words)
        except BadValue as error:
            raise GamutError(f"{name}: {key} {error.complaint}") from None
    return options


def _split_command(text: str, local: bool) -> tuple[str, ...]:
    """Words as a shell would split them. No shell runs, so nothing in them is expanded."""
    try:
        words = shlex.split(text, posix=os.name == "posix")
    except ValueError as error:
        raise GamutError(f"Cannot split the command {text!r}: {error}.") from None
    require(words, "cmd: needs a program, as in 'cmd:./program --flag'.")
    executable = words[0]
    require(not local or shutil.which(executable), f"There is no program {executable!r}, or it is not executable.")
    return tuple(words)
