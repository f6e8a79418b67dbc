"""Handing a file to its format's reader."""

from typing import BinaryIO

from gamut.core.errors import GamutError, require
from gamut.core.file_kinds import GZIP_SIGNATURE, refuse_binary_file
from gamut.core.sheets import is_workbook, zip_members
from gamut.core.text import decode
from gamut.games.contents import Contents
from gamut.readers import action_graph, arrays, gambit, lrs, plain
from gamut.readers.header import SPACE_AND_COMMENTS
from gamut.readers.payoff_tables.reading import Cells, cells_option, read_text_table, read_workbook
from gamut.readers.recognising import recognise, refuse_python_file
from gamut.readers.scanner import Scanner
from gamut.readers.unzipping import unzipped

_LIKE_A_TABLE = ("table", "two-player", "gam", "lrs")
"""A typed table can pass for any of these. Saying what its cells hold settles that it is a table."""


def read_game(file: BinaryIO, size_limit: int, cells: Cells | None = None) -> Contents:
    """The game in an open file of any format that can be read."""
    data = file.read()
    if data.startswith(GZIP_SIGNATURE):
        data = unzipped(data, size_limit)
    if is_workbook(data):
        return read_workbook(data, size_limit, cells)
    if any(member.filename.endswith(".npy") for member in zip_members(data)):
        _require_no_cells(cells)
        return arrays.read_npz(data, size_limit)
    refuse_binary_file(data)
    refuse_python_file(data)
    # The scanner takes UTF-8, which plain ASCII already is. Converting it would triple the memory that it takes.
    if not data.isascii() or b"\0" in data:
        data = decode(data).encode()
    scanner = Scanner(data, size_limit)
    del data  # So that a reader can let go of the text.

    scanner.position = scanner.end_of(SPACE_AND_COMMENTS)
    require(scanner.position < len(scanner.data), "The file holds no game: it is empty, or ends after its header.")
    comments = scanner.decode(scanner.data[: scanner.position])
    format = recognise(scanner, comments)
    if cells is not None and format in _LIKE_A_TABLE:
        format = "table"
    if format != "table":
        _require_no_cells(cells)
    match format:
        case "table":
            return read_text_table(scanner, cells)
        case "agg":
            return action_graph.read_agg(scanner)
        case "nfg":
            return gambit.read_nfg(scanner)
        case "gam":
            return gambit.read_gam(scanner)
        case "lrs":
            return lrs.read_lrs(scanner, comments)
        case "json":
            return arrays.read_json(scanner.decode(scanner.data[scanner.position :]), size_limit)
        case "simple":
            return plain.read_simple(scanner, comments)
        case "two-player":
            return plain.read_two_player(scanner, comments)


def _require_no_cells(cells: Cells | None) -> None:
    if cells is not None:
        raise GamutError(f"Leave out {cells_option(cells)}, which is only for a table in CSV, plain text or .xlsx.")
