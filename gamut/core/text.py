"""Text that comes from users' files."""

import re

from gamut.core.errors import GamutError

# The names without "le" or "be" are those of files with a byte order mark. Windows-1252 is Latin-1, extended.
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]

# The library's measure of "mess" is meant for prose, and its default limit of 0.2 refuses digits, punctuation and
# short labels, which score up to 3. UTF-16 that is read a byte at a time is half zeros, and scores 4.
_MOST_MESS = 3.5

# Only the start is scored, where a file has its keywords or its column names. Every byte must still decode.
_SCORED_BYTES = 128

_ASCII_CHARACTER = re.compile(r"[\x00-\x7f]")


def decode(data: bytes) -> str:
    r"""Turn the bytes of a user's data file into text.

    Parameters
    ----------
    data : bytes
        The whole file, in UTF-8, UTF-16, UTF-32 or Latin-1 (Windows-1252).

    Returns
    -------
    str
        The text, without any byte order mark. Line ends are left as they are.

    Raises
    ------
    GamutError
        If the bytes are in none of these encodings. The message does not name the file.

    Examples
    --------
    >>> decode(b"game,label\npd,Caf\xe9\n")
    'game,label\npd,Café\n'
    """
    from charset_normalizer import from_bytes

    matches = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=_MOST_MESS,
        steps=1,
        chunk_size=_SCORED_BYTES,
        preemptive_behaviour=False,  # An "encoding=" in a title or a label declares nothing.
    )
    match = matches.best()
    text = str(match or "")
    # Nearly any even number of bytes passes for UTF-16, but then without the digits and separators of a data file.
    if match is None or (text and not _ASCII_CHARACTER.search(text)):
        raise GamutError("The file is damaged, or is not text in UTF-8, UTF-16 or Latin-1. Save it again as UTF-8.")
    return text


def printable(text: str) -> str:
    """The text with a space for each character that could disturb a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
