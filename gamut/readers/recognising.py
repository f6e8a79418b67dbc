"""Telling a text file's format by its content."""

import itertools
import math
import re
from typing import Literal

from gamut.core.errors import GamutError
from gamut.core.file_kinds import COPY_THE_TABLE, FileKind
from gamut.core.spelling import either
from gamut.readers.header import stated_actions, uncommented
from gamut.readers.lrs import LINE
from gamut.readers.payoff_tables.splitting import likely_separators
from gamut.readers.scanner import Scanner

Format = Literal["agg", "nfg", "json", "simple", "two-player", "gam", "lrs", "table"]

_OPENING_BYTES = 1 << 17
_MOST_PLAYERS = 64
"""No table of more players fits in memory, unless most have one action."""
_SIGNATURES: dict[Format, bytes] = {
    "agg": rb"#AGG",
    "nfg": rb"NFG\s+[0-9]",
    "json": rb'\{\s*["}]|\[\s*\[',
    "simple": rb"\[[0-9\s]*\]\s*:",
    "two-player": rb"(?:\(\s*+[^\s,;()]++\s*+,\s*+[^\s,;()]++\s*+\)[ \t]*+)++(?:[\r\n]|\Z)",
}
_FIRST_BYTES: dict[Format, bytes] = {"nfg": b"NFG", "json": b"{", "simple": b"[", "two-player": b"("}
"""A damaged file that starts so goes to that format's reader, which says what is wrong."""
_LINE_OF_NUMBERS = re.compile(rb"[-+.]{0,2}[0-9][-+./eE0-9 \t]*+(?:[\r\n]|\Z)")
_COUNT = re.compile(rb"\+?0*[1-9][0-9]{0,17}")

_THROUGH_PYGAMBIT = "Load it with pygambit.{}, and pass that to gamut.from_gambit."
_OTHER_GAME_FORMATS = (
    FileKind(rb"EFG\s+[0-9]", "a game in extensive form (.efg)", _THROUGH_PYGAMBIT.format("read_efg")),
    FileKind(rb"(?:#[^\n]*\s*)?#BAGG", "a Bayesian action-graph game (.bagg)", _THROUGH_PYGAMBIT.format("read_bagg")),
    FileKind(
        rb"(?=<).{0,2000}?<gte[\s>]",
        "Game Theory Explorer's XML",
        "Copy its two matrices into a text file, below a line with the numbers of rows and columns.",
    ),
    FileKind(rb"(?=<).{0,2000}?<gambit:document", "a Gambit workbook (.gbt)", _THROUGH_PYGAMBIT.format("read_gbt")),
    FileKind(rb"<[?!]|(?i:<(?:html|table))", "XML or HTML", COPY_THE_TABLE),
    FileKind(rb"(?:%[^\r\n]*+\s*+)*+\\(?:begin|documentclass)", "LaTeX", COPY_THE_TABLE),
    FileKind(
        rb"(?:.{0,500}?\n)?[HV]-representation",
        "one of lrs's polytopes",
        "Give the game in lrsnash's layout: the numbers of rows and columns, and then both matrices.",
    ),
)
_OTHER_PYTHON_FORMATS = (
    FileKind(rb"\x93NUMPY", "a NumPy array (.npy)", "Pass numpy.load(FILE) to gamut.Game."),
    FileKind(rb"\x80[\x02-\x05]", "a Python pickle", "If you trust it, load it with pickle, and use gamut.write."),
)


def refuse_python_file(data: bytes) -> None:
    for kind in _OTHER_PYTHON_FORMATS:
        kind.refuse(data, "The file")


def recognise(scanner: Scanner, comments: str) -> Format:
    """The format of the text at the scanner's position, which is past the `comments` that open the file."""
    opening = scanner.data[scanner.position : scanner.position + _OPENING_BYTES]
    for format, signature in _SIGNATURES.items():
        if re.match(signature, opening):
            return format
    for kind in _OTHER_GAME_FORMATS:
        kind.refuse(scanner.data[:_OPENING_BYTES].lstrip(), "The file")
    if _LINE_OF_NUMBERS.match(opening):
        return _format_of_bare_numbers(scanner, opening)

    has_gamut_header = stated_actions(uncommented(comments)) is not None
    if has_gamut_header and opening.startswith(b"graph"):
        cure = either(
            shell="Run the command in its header with another -output.",
            python="Generate it again with the parameters and the seed in its header.",
        )
        raise GamutError(f"SpecialOutput does not determine its game. {cure}")
    could_be_table = not has_gamut_header and not opening.startswith((b"{", b"NFG"))
    if could_be_table and likely_separators(opening.decode(errors="ignore").replace("\r", "\n")):
        return "table"
    for format, first_bytes in _FIRST_BYTES.items():
        if opening.startswith(first_bytes):
            return format
    raise scanner.error(
        "This is not a game file. The formats are .nfg, .gam, .agg, .npz, JSON, lrsnash's, GAMUT's own, and a table "
        "in CSV or .xlsx, each of whose rows ends with two players' payoffs, as (3, 0), and no other marks"
    )


def _format_of_bare_numbers(scanner: Scanner, opening: bytes) -> Format:
    """A .gam file, lrsnash's layout and a plain matrix all start with a line of numbers."""
    first_line, *other_lines = opening.rstrip().splitlines()
    numbers_in_first_line = len(first_line.split())
    if not other_lines:
        return "gam"
    if numbers_in_first_line == 1:
        is_a_title = re.search(rb'[,;|"]', other_lines[-1]) and likely_separators(opening.decode(errors="ignore"))
        return "table" if is_a_title else "gam"
    starts_with_empty_cell = scanner.data[: scanner.position].endswith(b"\t")
    if starts_with_empty_cell and not other_lines[0].startswith(b"\t"):
        return "table"

    line_lengths = [len(line.group().split()) for line in LINE.finditer(scanner.data, scanner.position)]
    counts = [int(token) for token in itertools.takewhile(_COUNT.fullmatch, opening.split()[: 1 + _MOST_PLAYERS])]
    starts_like_lrs = numbers_in_first_line == 2 and len(counts) >= 2
    is_rectangular = len(set(line_lengths)) == 1
    # Holding just as many numbers as the first ones announce is the surest sign. But any matrix may do so for a game
    # of one player.
    if starts_like_lrs and sum(line_lengths) == 2 + 2 * counts[0] * counts[1]:
        return "lrs"
    if counts and sum(line_lengths) == _length_of_gam(counts) and not (counts[0] == 1 and is_rectangular):
        return "gam"
    has_blank_below_first = not other_lines[0].strip()
    return "lrs" if starts_like_lrs and (has_blank_below_first or not is_rectangular) else "table"


def _length_of_gam(counts: list[int]) -> int:
    """How many numbers a .gam file has, if it starts with these."""
    players, *following = counts
    return 1 + players + players * math.prod(following[:players])
