"""The text that heads a file: who made it, and the description of the game."""

import re

from gamut.core.version import OWN_BANNER
from gamut.games.game import Contents


def header_text(game: Contents) -> str:
    return game.origin.header if game.origin else "\n".join(filter(None, [OWN_BANNER, game.title]))


def encoded(text: str) -> bytes:
    """UTF-8, with a question mark for bytes of a command line that were not text."""
    return text.encode(errors="replace")


def commented(text: str, prefix: str) -> bytes:
    return encoded("".join(f"{prefix}{line}\n" for line in re.split(r"\r\n|\r|\n", text)))
