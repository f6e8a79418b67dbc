"""Telling a file's format by its content, and handing the file to that format's reader."""

import gzip
import io
import re
import zlib
from typing import BinaryIO

from gamut.core.errors import GamutError, require
from gamut.core.spelling import either
from gamut.core.text import decode
from gamut.games.contents import Contents
from gamut.readers import action_graph, arrays, gambit, plain
from gamut.readers.scanner import Scanner

_GZIP_SIGNATURE = b"\x1f\x8b"
_ZIP_SIGNATURE = b"PK"

_MOST_BYTES_PER_PAYOFF = 64
_BYTES_ALWAYS_ALLOWED = 1 << 20
_UNZIP_BLOCK_BYTES = 1 << 22

# "#AGG" looks like a comment, but it is the first word of an action-graph game.
_SPACE_AND_COMMENTS = re.compile(rb"\s*+(?:(?:#(?!AGG\s)|//)[^\r\n]*+\s*+)*+")
_JSON_OPENING = re.compile(rb"\{|\[\s*\[")
_OPENING_BYTES = 16


def read_game(file: BinaryIO, size_limit: int) -> Contents:
    """The game in an open file of any format that can be read."""
    data = file.read()
    if data.startswith(_GZIP_SIGNATURE):
        data = _unzipped(data, max(_MOST_BYTES_PER_PAYOFF * size_limit, _BYTES_ALWAYS_ALLOWED))
    if data.startswith(_ZIP_SIGNATURE):
        return arrays.read_npz(data, size_limit)
    # The scanner takes UTF-8, which plain ASCII already is. Converting it would triple the memory that it takes.
    if not data.isascii() or b"\0" in data:
        data = decode(data).encode()
    scanner = Scanner(data, size_limit)
    del data  # So that a reader can let go of the text.

    body_start = scanner.end_of(_SPACE_AND_COMMENTS)
    opening = scanner.data[body_start : body_start + _OPENING_BYTES]
    require(opening, "The file holds no game: it is empty, or ends after its header.")
    if opening.startswith(b"#AGG"):
        return action_graph.read_agg(scanner)

    comments = scanner.decode(scanner.data[:body_start])
    scanner.position = body_start
    if opening.startswith(b"NFG"):
        return gambit.read_nfg(scanner)
    if _JSON_OPENING.match(opening):
        return arrays.read_json(scanner.decode(scanner.data[body_start:]), size_limit)
    if opening.startswith(b"["):
        return plain.read_simple(scanner, comments)
    if opening.startswith(b"("):
        return plain.read_two_player(scanner, comments)
    if opening[:1].isdigit():
        return gambit.read_gam(scanner)
    raise _unreadable_format(scanner, opening)


def _unreadable_format(scanner: Scanner, opening: bytes) -> GamutError:
    if opening.startswith(b"graph"):
        cure = either(
            shell="Run the command in its header with another -output.",
            python="Generate it again with the parameters and the seed in its header.",
        )
        return GamutError(f"SpecialOutput does not determine its game. {cure}")
    if opening.startswith(b"EFG"):
        return GamutError("This game is in extensive form. Load it with pygambit, and use from_gambit.")
    return scanner.error("This is not a game file. The formats are .nfg, .gam, .agg, .npz, JSON and GAMUT's own")


def _unzipped(data: bytes, most_bytes: int) -> bytes:
    unzipped = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while block := file.read(_UNZIP_BLOCK_BYTES):
                if unzipped.tell() >= most_bytes:
                    raise GamutError(f"The file unzips to over {most_bytes:,} bytes. Raise the size limit.")
                unzipped.write(block)
    except (OSError, EOFError, zlib.error) as error:
        raise GamutError(f"The gzip data is damaged or cut short ({error}). Get the file again.") from None
    return unzipped.getvalue()
