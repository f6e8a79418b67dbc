"""Reading a table with a header line, however a spreadsheet saved it."""

import collections
import contextlib
import io
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple, Protocol

from gamut.core.errors import GamutError, listing
from gamut.core.file_kinds import refuse_binary_file
from gamut.core.files import unreadable
from gamut.core.sheets import SEPARATORS, Row, is_workbook, text_rows, workbook_rows
from gamut.core.text import decode, folded

_ROWS_SEARCHED_FOR_HEADER = 30
_WHOLE_NUMBER = re.compile(r"\+?(?P<digits>[0-9]{1,15})(?:[.,]0{1,2})?")
_EXPONENT_NOTATION = re.compile(r"[0-9](?:\.[0-9]{1,20})?[eE]\+(?:0[0-9]|1[0-4])")
_TRUTH_OF_WORD = {"false": False, "no": False, "true": True, "yes": True}


class Line(NamedTuple):
    """One line's cells by column name. `place` names the file and the line, for an error."""

    place: str
    cells: dict[str, str]


class Sheet(Protocol):
    """A sheet of a workbook, or a text file as one of the usual separators splits it."""

    @property
    def name(self) -> str: ...

    def place(self, row: Row) -> str: ...

    def separate_rows(self) -> Iterator[Row]:
        """Every row by itself, so that a stray quote spoils no other."""

    def rows_below(self, header: Row) -> Iterator[Row]:
        """A quoted cell may span several lines here."""


class _TextSheet(NamedTuple):
    name: str
    lines: list[str]
    separator: str

    def place(self, row: Row) -> str:
        return f"{self.name}, line {row.number}"

    def separate_rows(self) -> Iterator[Row]:
        for number, line in enumerate(self.lines, start=1):
            yield from self._rows([line], number)

    def rows_below(self, header: Row) -> Iterator[Row]:
        return self._rows(self.lines[header.number :], header.number + 1)

    def _rows(self, lines: list[str], first_number: int) -> Iterator[Row]:
        try:
            yield from text_rows(lines, self.separator, first_number)
        except GamutError as error:
            raise GamutError(f"{self.name}: {error}") from None


class _WorkbookSheet(NamedTuple):
    name: str
    rows: list[Row]

    def place(self, row: Row) -> str:
        return f"{self.name}, row {row.number}"

    def separate_rows(self) -> Iterator[Row]:
        return iter(self.rows)

    def rows_below(self, header: Row) -> Iterator[Row]:
        return (row for row in self.rows if row.number > header.number)


class Header(NamedTuple):
    """A row that may name a table's columns."""

    sheet: Sheet
    row: Row
    columns: list[str]


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None


def read_text(path: Path) -> str:
    """The text of a data file, with its line ends as they are."""
    return _text_of(read_bytes(path), path)


def _text_of(data: bytes, path: Path) -> str:
    refuse_binary_file(data, str(path))
    return decode(data, str(path))


def possible_headers(path: Path) -> list[Header]:
    """The first rows of each sheet, from the top down."""
    headers = []
    for sheet in _sheets_of(path):
        # Under the wrong separator a long line is a single cell, and that may be too long for the CSV reader.
        with contextlib.suppress(GamutError):
            for row in itertools.islice(sheet.separate_rows(), _ROWS_SEARCHED_FOR_HEADER):
                headers.append(Header(sheet, row, [column_name(heading) for heading in row.cells]))
    return sorted(headers, key=lambda header: header.row.number)


def _sheets_of(path: Path) -> Sequence[Sheet]:
    data = read_bytes(path)
    try:
        if is_workbook(data):
            return [_WorkbookSheet(f"{path}, sheet {name}", rows) for name, rows in workbook_rows(data).items()]
    except GamutError as error:
        raise GamutError(f"{path}: {error}") from None
    lines = io.StringIO(_text_of(data, path), newline="").readlines()
    return [_TextSheet(str(path), lines, separator) for separator in SEPARATORS]


def first_in_one_sheet(headers: Sequence[Header]) -> Header:
    """The first of these headers, which must not lie in several sheets of a workbook."""
    names = sorted({header.sheet.name for header in headers})
    if len(names) > 1:
        raise GamutError(f"{listing(names)} all hold such a table. Save each sheet that you want as CSV.")
    return headers[0]


def column_name(heading: str) -> str:
    """`Row Action` and `row-action` both name the column `row_action`."""
    return re.sub(r"[\s-]+", "_", folded(heading.strip()))


def whole_number(text: str) -> int | None:
    """The value of `3`, `+3`, `3.0`, `3,00` or `3.0E+00`, or None if the text is no whole number."""
    if match := _WHOLE_NUMBER.fullmatch(text):
        return int(match["digits"])
    if _EXPONENT_NOTATION.fullmatch(text) and Decimal(text) % 1 == 0:
        return int(Decimal(text))
    return None


def truth(text: str) -> bool | None:
    """The value of 1 or 0, true or false, or yes or no. It is None for any other text."""
    number = whole_number(text)
    if number in (0, 1):
        return number == 1
    return _TRUTH_OF_WORD.get(text.casefold())


def lines_of(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> Iterator[Line]:
    """The lines below the header. The header decides the separator; `wanted` describes it."""
    headers = [header for header in possible_headers(path) if is_header(header.columns)]
    if not headers:
        raise GamutError(f"{path} has no header line with {wanted}.")
    return lines_below(first_in_one_sheet(headers))


def lines_below(header: Header) -> Iterator[Line]:
    """The lines that are not blank. Where files were joined, the header comes again, and is passed over."""
    sheet, header_row, columns = header
    for name, count in collections.Counter(columns).items():
        if name and count > 1:
            raise GamutError(f"{sheet.place(header_row)}: the column {name} appears twice. Remove one.")
    for row in sheet.rows_below(header_row):
        place, cells = sheet.place(row), row.cells
        if any(cells[len(columns) :]):
            raise GamutError(f"{place}: there are more cells than columns. Quote any text that holds the separator.")
        if not any(cells) or cells == header_row.cells:
            continue
        if isinstance(sheet, _TextSheet) and cells[-1].count(sheet.separator) >= len(columns) and "\n" in cells[-1]:
            raise GamutError(f"{place}: a quote is never closed. Close it, or remove it.")
        missing_cells = [""] * (len(columns) - len(cells))
        yield Line(place, dict(zip(columns, cells + missing_cells, strict=False)))
