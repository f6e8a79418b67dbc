"""Rows of cells, read from CSV text or an .xlsx workbook, and written as CSV."""

import contextlib
import csv
import io
import itertools
import math
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gamut.core.errors import GamutError, require
from gamut.core.extras import optional
from gamut.core.file_kinds import ZIP_SIGNATURE

SEPARATORS = ",;\t|"
MOST_CELLS = 16_000_000
"""Each cell becomes a Python string, so that this many take about a gigabyte."""

_MOST_WORKBOOK_BYTES = 250_000_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_FORMULA_GUARD = re.compile(r"^'(?=[=+@-])")


class Row(NamedTuple):
    """`number` counts from 1, as an editor or a spreadsheet shows it."""

    number: int
    cells: list[str]


def text_rows(lines: Iterable[str], separator: str, first_number: int = 1) -> Iterator[Row]:
    """The rows of CSV text, whose lines have their line ends."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    lines_read = 0
    try:
        for cells in reader:
            yield Row(first_number + lines_read, [_plain(cell) for cell in cells])
            lines_read = reader.line_num
    except csv.Error as error:
        raise GamutError(f"Line {first_number + lines_read} is not CSV ({error}). Check its quotes.") from None


def _plain(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it as a formula."""
    text = cell.strip()
    return _FORMULA_GUARD.sub("", text) if text.startswith("'") else text


def zip_members(data: bytes) -> list[zipfile.ZipInfo]:
    """The files in a zip archive. There are none if the data is something else."""
    if not data.startswith(ZIP_SIGNATURE):
        return []
    try:
        return zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise GamutError(f"The archive or workbook is damaged or cut short ({error!s:.80}). Get it again.") from None


def is_workbook(data: bytes) -> bool:
    return any(member.filename == "xl/workbook.xml" for member in zip_members(data))


def workbook_rows(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet, by its name. A formula gives the value that was saved with it."""
    # Python's zipfile stops at the size that a member declares, so this bounds what is unpacked.
    declared_bytes = sum(member.file_size for member in zip_members(data))
    require(
        declared_bytes <= _MOST_WORKBOOK_BYTES,
        f"The workbook unpacks to {declared_bytes:,} bytes, above the limit of {_MOST_WORKBOOK_BYTES:,}. "
        "Save its table as CSV.",
    )
    sheets: dict[str, list[Row]] = {}
    cell_count = 0
    with _opened_sheets(data) as values_by_sheet:
        for name, rows in values_by_sheet.items():
            sheets[name] = []
            for number, values in enumerate(rows, start=1):
                cell_count += len(values) + 1
                if cell_count > MOST_CELLS:
                    raise GamutError(f"The workbook spans over {MOST_CELLS:,} cells. Copy its table into a new one.")
                if any(value is not None for value in values):
                    sheets[name].append(Row(number, ["" if value is None else _plain(str(value)) for value in values]))
    return sheets


@contextlib.contextmanager
def _opened_sheets(data: bytes) -> Iterator[dict[str, Iterable[Sequence[object]]]]:
    """The rows are parsed as they are asked for, so damage may show only within the block."""
    openpyxl = optional("openpyxl", "Reading a workbook")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions that it would not save again.
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            for sheet in visible:
                sheet.reset_dimensions()  # Some programs state too small a range, which would cut the table short.
            yield {sheet.title: sheet.iter_rows(values_only=True) for sheet in visible}
    except (GamutError, MemoryError):
        raise
    except Exception as error:  # Damaged bytes reach zipfile, zlib and the XML parser, each with its exceptions.
        raise GamutError(f"The workbook is damaged ({error!s:.80}). Save it again, or as CSV.") from None


def _csv_field(value: object) -> object:
    """Text that starts like a formula gets an apostrophe, or a spreadsheet would run it. NaN is left empty."""
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
        return "'" + value
    if isinstance(value, float) and math.isnan(value):
        return None
    return value


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """The heading and then each row, as a line of CSV in UTF-8."""
    line = io.StringIO()
    # With this line end the writer quotes a field that has a carriage return too.
    writer = csv.writer(line, lineterminator="\r\n")
    for row in itertools.chain([columns], rows):
        writer.writerow(map(_csv_field, row))
        yield line.getvalue().removesuffix("\r\n").encode(errors="replace") + b"\n"
        line.seek(0)
        line.truncate()
