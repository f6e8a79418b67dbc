"""The code under test: a built-in name with options, or the user's own function or class."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gamut.core.errors import GamutError, did_you_mean, listing, require
from gamut.core.parameters import BadValue, Parameter
from gamut.core.registry import Registry
from gamut.execution.fingerprint import program_fingerprint
from gamut.execution.user_code import UserCode, user_code


def _with_label(given: object) -> tuple[str, object]:
    if not isinstance(given, str):
        return getattr(given, "__name__", type(given).__name__), given
    match = re.fullmatch(r"([^:=/]+)=(.+)", given, re.DOTALL)
    return (match[1], match[2]) if match else (given, given)


def labelled(given: object, what: str) -> dict[str, Any]:
    """Each entrant by its label: a string as typed or its LABEL= part, an object's own name, or a mapping's key."""
    if isinstance(given, Mapping):
        pairs = [(str(label), each) for label, each in given.items()]
    else:
        listed = given if isinstance(given, (list, tuple)) else [given]
        pairs = [*map(_with_label, listed)]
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
        except BadValue as error:
            raise GamutError(f"{name}: {key} {error.complaint}") from None
    return options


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
        words = self.program or ()
        return self.code.checksum if self.code else f"{program_fingerprint(words)} {shlex.join(words)}"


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
        require("=" not in rest or ":" not in rest, f"Only a built-in {what} takes options. Set yours in its code.")
        if not colon or "=" in rest:
            others = f" Use one of 'gamut list {registry.kind}s', or your own as module:name{' or cmd:...' * programs}."
            raise GamutError(f"There is no {what} named {name!r}.{did_you_mean(name, registry.names()) or others}")
    return Entrant(code=user_code(given, what))
