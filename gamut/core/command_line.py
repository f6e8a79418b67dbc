"""A list of tokens as a line that can be typed."""

import re
from collections.abc import Sequence

_NEEDS_NO_QUOTES = re.compile(r"[\w@%+=:,./-]+|\[|\]+", re.ASCII)


def command_text(tokens: Sequence[str]) -> str:
    """The `gamut` command with these tokens, for a POSIX shell. Lone brackets are safe there, and read better bare."""
    return " ".join(["gamut", *map(_quoted, tokens)])


def _quoted(token: str) -> str:
    if _NEEDS_NO_QUOTES.fullmatch(token):
        return token
    import shlex  # Few commands need it, and every game's header comes this way.

    return shlex.quote(token)
