"""The text that heads a file: who made it, and the description of the game."""

import re

from gamut.core.version import OWN_BANNER
from gamut.games.contents import Contents


def header_text(game: Contents) -> str:
    if game.origin:
        return game.origin.header
    if game.title:
        return f"{OWN_BANNER}\n{game.title}"
    return OWN_BANNER


def encoded(text: str) -> bytes:
    """UTF-8, with a question mark for bytes of a command line that were not text."""
    return text.encode(errors="replace")


def commented(text: str, prefix: str) -> bytes:
    """The text with the prefix before each of its lines."""
    lines = re.split(r"\r\n|\r|\n", text)
    return encoded("".join(f"{prefix}{line}\n" for line in lines))
