"""Text that comes from users' files."""

import codecs
import unicodedata

from gamut.core.errors import GamutError

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
"""Here UTF-16 needs its byte order mark. cp1252 is Latin-1 as Windows extends it, which leaves five bytes undefined."""
_UNMARKED_UTF_16 = {0: ["utf_16_be"], 1: ["utf_16_le"]}
"""By where the zero byte of the first character is. Every format that we read opens with ASCII."""


def decode(data: bytes, name: str = "The file") -> str:
    """The text of a user's file in UTF-8, UTF-16 or Latin-1, without a byte order mark. Messages call it `name`."""
    from charset_normalizer import from_bytes

    # The library ranks encodings by how much a sample looks like prose, which numbers and short labels do not: it would
    # take a UTF-8 "€10" for Latin-1. With an empty sample it takes the first encoding that fits every byte.
    encodings = _UNMARKED_UTF_16.get(data.find(b"\0", 0, 2), _ENCODINGS)
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False).best()

    if match is None or "\0" in str(match) or (data.startswith(codecs.BOM_UTF8) and not match.bom):
        raise GamutError(f"{name} is damaged, or is not text in UTF-8, UTF-16 or Latin-1. Save it again as UTF-8.")
    return str(match)


def folded(text: str) -> str:
    """The form in which names are compared: letter case does not count, nor how an accent is encoded."""
    return unicodedata.normalize("NFC", text.casefold())


def printable(text: str) -> str:
    """The text with a space for each character that could disturb a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def with_exponent(number: float, decimals: int) -> str:
    """Shorter than Python's own form, and with no exponent of 0.

    Examples
    --------
    >>> with_exponent(0.0003, decimals=0), with_exponent(0.000251, decimals=1), with_exponent(1, decimals=1)
    ('3e-4', '2.5e-4', '1.0')
    """
    digits, exponent = f"{number:.{decimals}e}".split("e")
    return digits if int(exponent) == 0 else f"{digits}e{int(exponent)}"
