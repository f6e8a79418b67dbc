"""Text that comes from users' files."""

import codecs
import re
import warnings

from gamut.core.errors import GamutError, GamutWarning

_WINDOWS_1252 = "cp1252"
"""Latin-1, as Windows extends it."""
_ENCODINGS = ["utf_8", "utf_16", _WINDOWS_1252]
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,15}[^\x00-\x7f]\w{0,15}")


def decode(data: bytes, name: str = "The file") -> str:
    r"""Turn the bytes of a user's file into text.

    Parameters
    ----------
    data : bytes
        The whole file, in UTF-8, in UTF-16 with a byte order mark, or in Latin-1 (Windows-1252).
    name : str
        What a message calls the file.

    Returns
    -------
    str
        The text, without the byte order mark. Line ends are left as they are.

    Raises
    ------
    GamutError
        If the bytes are text in none of these encodings.

    Warns
    -----
    GamutWarning
        If the file is read as Latin-1. Almost any bytes are valid Latin-1, so only the user can tell if that is right.

    Examples
    --------
    >>> decode("game,label\npd,Café\n".encode("utf-16"))
    'game,label\npd,Café\n'
    """
    from charset_normalizer import from_bytes

    # The library ranks encodings by how much a sample looks like prose, which numbers and short labels do not: it
    # takes a UTF-8 "€10" for Latin-1. With an empty sample, it takes the first encoding that fits every byte:
    # that of a byte order mark, then UTF-8, then the rest. An "encoding=" in a title or a label declares nothing.
    match = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False).best()

    if match is None or (data.startswith(codecs.BOM_UTF8) and not match.bom):
        raise GamutError(f"{name} is damaged, or is not text in UTF-8, UTF-16 or Latin-1. Save it again as UTF-8.")
    text = str(match)
    if "\0" in text:
        raise GamutError(
            f"{name} holds zero bytes, so it is damaged, is not text, or is in UTF-32 or in UTF-16 without a byte "
            "order mark. Save it again as UTF-8."
        )
    if match.encoding == _WINDOWS_1252 and (word := _WORD_BEYOND_ASCII.search(text)):
        problem = f"{name} is not UTF-8, so it was read as Latin-1, which gives {word.group()!r}."
        warnings.warn(f"{problem} If that is wrong, save it again as UTF-8.", GamutWarning, stacklevel=2)
    return text


def printable(text: str) -> str:
    """The text with a space for each character that could disturb a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
