"""A list of tokens as a line that can be typed."""

import re
from collections.abc import Sequence

_NEEDS_NO_QUOTES = re.compile(r"[\w@%+=:,./-]+|\[|\]+", re.ASCII)


def command_text(tokens: Sequence[str]) -> str:
    """The `gamut` command with these tokens, for a POSIX shell. Lone brackets are safe there, and read better bare."""
    if not all(map(_NEEDS_NO_QUOTES.fullmatch, tokens)):
        import shlex

        tokens = [token if _NEEDS_NO_QUOTES.fullmatch(token) else shlex.quote(token) for token in tokens]
    return " ".join(["gamut", *tokens])
