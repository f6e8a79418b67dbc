"""GAMUT's command-line grammar: tokens into flags, their values, and bracketed groups of further flags."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from gamut.core.errors import GamutError

MAX_GROUP_DEPTH = 32
_NEGATIVE_NUMBER = re.compile(r"-\.?[0-9]")
_NEEDS_NO_QUOTES = re.compile(r"[\w@%+=:,./-]+|\[|\]+", re.ASCII)


def command_text(tokens: Sequence[str]) -> str:
    """Tokens as a command for a POSIX shell. Lone brackets are safe there, and read better bare."""
    if not all(map(_NEEDS_NO_QUOTES.fullmatch, tokens)):
        import shlex

        tokens = [token if _NEEDS_NO_QUOTES.fullmatch(token) else shlex.quote(token) for token in tokens]
    return " ".join(["gamut", *tokens])


def is_flag(token: str) -> bool:
    return token[:1] == "-" and (token[1:2].isalpha() or not _NEGATIVE_NUMBER.match(token))


class Flags:
    """A command line, or the inside of a group. It remembers which of its flags have been used.

    A group is parsed only when something reads it, since GAMUT overlooks faults in one that nothing reads.
    """

    def __init__(self, tokens: Iterable[str] = (), name: str | None = None) -> None:
        self.tokens = tuple(tokens)
        self.name = name
        """For a group, the flag that it belongs to."""
        self.used: set[str] = set()
        self.readers: dict[str, Sequence[str]] = {}
        """The names of the objects that read these flags, each with the flags that it knows."""
        self._typed: dict[str, list[str]] = {}

    @cached_property
    def values(self) -> "dict[str, list[str | Flags]]":
        """Each flag's name, without dashes, and its values."""
        return self._parse()

    def tokens_without(self, names: Iterable[str]) -> list[str]:
        """The tokens of every flag but the named ones. Of a repeated flag, the last occurrence is kept."""
        dropped = set(names)
        return [token for name in self.values if name not in dropped for token in self._typed[name]]

    def in_order(self) -> list[list[str]]:
        """Each flag's tokens, sorted: the same for command lines that differ only in the order of their flags."""
        return sorted(self._typed[name] for name in self.values)

    def _parse(self) -> "dict[str, list[str | Flags]]":
        parsed: dict[str, list[str | Flags]] = {}
        name = None
        position = 0
        while position < len(self.tokens):
            token = self.tokens[position]
            end = position + 1
            if is_flag(token) and not (token == "-" and name == "f"):
                name = token[2:] if token.startswith("--") else token[1:]
                name = "size_limit" if name == "size-limit" else name  # As the subcommands spell it.
                if not name:
                    raise GamutError(f"A lone {token} is not a flag. Only '-f -' takes one, for standard output.")
                parsed[name], self._typed[name] = [], []
            elif name is None:
                cure = "Leave out the quotes around it." if " " in token else "Flags begin with a dash, as in -g NAME."
                raise GamutError(f"The value {token!r} comes before any flag. {cure}")
            elif token.startswith("["):
                end = self._group_end(position, name)
                inner = list(self.tokens[position:end])
                inner[0] = inner[0][1:]
                inner[-1] = inner[-1][:-1]
                parsed[name].append(Flags(filter(None, inner), name))
            else:
                parsed[name].append(token)
            self._typed[name] += self.tokens[position:end]
            position = end
        return parsed

    def _group_end(self, start: int, name: str) -> int:
        depth = 0
        for position in range(start, len(self.tokens)):
            token = self.tokens[position]
            depth += token.startswith("[")
            if depth > MAX_GROUP_DEPTH:
                raise GamutError(f"The groups of -{name} are nested more than {MAX_GROUP_DEPTH} deep. Use fewer.")
            depth -= len(token) - len(token.rstrip("]"))
            if depth < 0:
                raise GamutError(f"The group of -{name} is closed once too often. Remove a ] from {token!r}.")
            if depth == 0:
                return position + 1
        raise GamutError(f"The group of -{name} is never closed. End it with ].")
