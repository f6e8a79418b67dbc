"""Readers of game files. `read_game` tells the format by the content."""

import codecs
import gzip
import io
import re
import zlib
from typing import BinaryIO

from gamut.core.errors import GamutError, require
from gamut.games.game import Contents
from gamut.readers import action_graph, arrays, gambit, plain
from gamut.readers.scanner import Scanner

_MOST_BYTES_A_PAYOFF = 64
_FIRST_BYTE = re.compile(rb"\s*+(?:(?:#(?!AGG\s)|//)[^\r\n]*+\s*+)*+")


def read_game(file: BinaryIO, size_limit: int) -> Contents:
    data = file.read()
    if data.startswith(b"\x1f\x8b"):
        data = _unzipped(data, max(_MOST_BYTES_A_PAYOFF * size_limit, 1 << 20))
    if data.startswith(b"PK"):
        return arrays.read_npz(data, size_limit)
    scanner = Scanner(*_as_bytes_of_text(data), size_limit)
    del data  # So that a reader can let go of the text.
    top = scanner.position
    body = _FIRST_BYTE.match(scanner.data, top).end()  # type: ignore[union-attr]
    start = scanner.data[body : body + 16]
    require(start, "The file holds no game: it is empty, or ends after its header.")
    if start.startswith(b"#AGG"):
        return action_graph.read_agg(scanner)
    comments = scanner.decode(scanner.data[top:body])
    scanner.position = body
    if start.startswith(b"NFG"):
        return gambit.read_nfg(scanner)
    if start.startswith(b"{") or re.match(rb"\[\s*\[", start):
        return arrays.read_json(scanner.decode(scanner.data[body:]), size_limit)
    if start.startswith(b"["):
        return plain.read_simple(scanner, comments)
    if start.startswith(b"("):
        return plain.read_two_player(scanner, comments)
    if start[:1].isdigit():
        return gambit.read_gam(scanner)
    require(
        not start.startswith(b"graph"),
        "SpecialOutput does not determine its game. Run the command in its header with another -output.",
    )
    require(not start.startswith(b"EFG"), "This game is in extensive form. Load it with pygambit, and use from_gambit.")
    raise scanner.error("This is not a game file. The formats are .nfg, .gam, .agg, .npz, JSON and GAMUT's own")


def _unzipped(data: bytes, most: int) -> bytes:
    unzipped = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while block := file.read(1 << 22):
                require(unzipped.tell() < most, f"The file unzips to over {most:,} bytes. Raise the size limit.")
                unzipped.write(block)
    except (OSError, EOFError, zlib.error) as error:
        raise GamutError(f"The gzip data is damaged or cut short ({error}). Get the file again.") from None
    return unzipped.getvalue()


def _as_bytes_of_text(data: bytes) -> tuple[bytes, int]:
    """Text in which ASCII is one byte a character, and where it starts. Only UTF-16 and UTF-32 need a copy."""
    from json import detect_encoding

    encoding = detect_encoding(data)
    if encoding.startswith("utf-8"):
        return data, len(codecs.BOM_UTF8) * (encoding == "utf-8-sig")
    try:
        return data.decode(encoding).encode(), 0
    except UnicodeError:
        raise GamutError(f"The file starts like {encoding.upper()} text, but is damaged or cut short.") from None
