"""What a user gave for each parameter, and GAMUT's command-line grammar for it.

A value is kept as the word that was given, because its type is known only once a seed has picked the generator, and
because a header repeats it as it was typed.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from gamut.core.errors import GamutError

MAX_GROUP_DEPTH = 32
_NEGATIVE_NUMBER = re.compile(r"-\.?[0-9]")


class Argument(NamedTuple):
    values: "tuple[str | Arguments, ...]"
    """Words, and groups of further arguments."""
    tokens: tuple[str, ...]
    """The flag and its values, as they are typed."""


class Arguments:
    """The immutable arguments of a whole command line, or of one group in brackets.

    Tokens are parsed only when something reads them, since GAMUT overlooks faults in a group that nothing reads.
    """

    __slots__ = ("_by_name", "_tokens")

    def __init__(self, tokens: Iterable[str] = ()) -> None:
        self._tokens = tuple(tokens)
        self._by_name: Mapping[str, Argument] | None = None

    @classmethod
    def of(cls, by_name: Mapping[str, Argument]) -> "Arguments":
        """Arguments that need no parsing."""
        arguments = cls([token for argument in by_name.values() for token in argument.tokens])
        arguments._by_name = by_name
        return arguments

    @property
    def tokens(self) -> tuple[str, ...]:
        return self._tokens

    @property
    def by_name(self) -> Mapping[str, Argument]:
        """By the flag's name without dashes. Of a repeated flag, the last occurrence counts."""
        if self._by_name is None:
            self._by_name = _parse(self._tokens)
        return self._by_name

    def without(self, names: Collection[str]) -> "Arguments":
        return Arguments.of({name: argument for name, argument in self.by_name.items() if name not in names})

    def sorted_tokens(self) -> tuple[str, ...]:
        """The same for two command lines that differ only in the order of their flags."""
        flags = sorted(argument.tokens for argument in self.by_name.values())
        return tuple(token for tokens in flags for token in tokens)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Arguments) and self._tokens == other._tokens

    def __hash__(self) -> int:
        return hash(self._tokens)

    def __repr__(self) -> str:
        return f"Arguments({list(self._tokens)})"


def is_flag(token: str) -> bool:
    return token.startswith("-") and not _NEGATIVE_NUMBER.match(token)


def _parse(tokens: tuple[str, ...]) -> dict[str, Argument]:
    if tokens and not is_flag(tokens[0]):
        cure = "Leave out the quotes around it." if " " in tokens[0] else "Flags begin with a dash, as in -g NAME."
        raise GamutError(f"The value {tokens[0]!r} comes before any flag. {cure}")
    by_name = {}
    start = 0
    while start < len(tokens):
        name = _flag_name(tokens[start])
        by_name[name] = _argument_at(tokens, start, name)
        start += len(by_name[name].tokens)
    return by_name


def _flag_name(flag: str) -> str:
    name = flag.removeprefix("-").removeprefix("-")
    if not name:
        raise GamutError(f"A lone {flag} is not a flag. Only '-f -' takes one, for standard output.")
    return "size_limit" if name == "size-limit" else name  # As the subcommands spell it.


def _argument_at(tokens: tuple[str, ...], start: int, name: str) -> Argument:
    """The flag at `start`, with everything up to the next flag."""
    values: list[str | Arguments] = []
    position = start + 1
    while position < len(tokens):
        token = tokens[position]
        if is_flag(token) and not (name == "f" and token == "-"):
            break
        if token.startswith("["):
            end = _group_end(tokens, position, name)
            values.append(_inside_brackets(tokens[position:end]))
            position = end
        else:
            values.append(token)
            position += 1
    return Argument(tuple(values), tokens[start:position])


def _group_end(tokens: tuple[str, ...], start: int, name: str) -> int:
    depth = 0
    for position in range(start, len(tokens)):
        token = tokens[position]
        if token.startswith("["):
            depth += 1
        if depth > MAX_GROUP_DEPTH:
            raise GamutError(f"The groups of -{name} are nested more than {MAX_GROUP_DEPTH} deep. Use fewer.")
        depth -= len(token) - len(token.rstrip("]"))
        if depth < 0:
            raise GamutError(f"The group of -{name} is closed once too often. Remove a ] from {token!r}.")
        if depth == 0:
            return position + 1
    raise GamutError(f"The group of -{name} is never closed. End it with ].")


def _inside_brackets(group: tuple[str, ...]) -> Arguments:
    """A bracket may stand alone, or be joined to the first or last token."""
    tokens = list(group)
    tokens[0] = tokens[0].removeprefix("[")
    tokens[-1] = tokens[-1].removesuffix("]")
    return Arguments(token for token in tokens if token)
