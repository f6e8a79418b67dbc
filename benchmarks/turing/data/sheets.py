"""Reading a table however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from gamut.core.errors import GamutError
from gamut.core.files import unreadable
from gamut.core.text import decode

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How an .xlsx or .ods file starts, and how an .xls file does."""
_LINES_SEARCHED_FOR_HEADER = 30
_SEPARATORS = ",;\t|"
_WHOLE_NUMBER = re.compile(r"\+?(?P<digits>[0-9]{1,15})(?:[.,]0{1,2})?")
_EXPONENT_NOTATION = re.compile(r"[0-9](?:\.[0-9]{1,20})?[eE]\+(?:0[0-9]|1[0-4])")
_FORMULA_GUARD = re.compile(r"^'(?=[=+@-])")
_TRUTH_OF_WORD = {"false": False, "no": False, "true": True, "yes": True}


class Line(NamedTuple):
    """One line's cells by column name. `place` names the file and the line, for an error."""

    place: str
    cells: dict[str, str]


class _Header(NamedTuple):
    columns: list[str]
    separator: str
    line_number: int


def read_text(path: Path) -> str:
    """The text of a data file, with its line ends as they are."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise GamutError(f"{path} is a workbook, not text. Save it as CSV.")
    return decode(data, str(path))


def column_name(heading: str) -> str:
    """`Row Action` and `row-action` both name the column `row_action`."""
    return re.sub(r"[ -]+", "_", heading.strip().casefold())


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
    """The lines below the header that are not blank. The header decides the separator; `wanted` describes it."""
    lines = io.StringIO(read_text(path), newline="").readlines()
    try:
        header = _find_header(lines, is_header)
        if header is None:
            raise GamutError(f"{path} has no header line with {wanted}.")
        _require_distinct_columns(path, header)
        yield from _lines_below(path, header, lines)
    except csv.Error as error:
        raise GamutError(f"{path} is not a CSV file: {error}.") from None


def _find_header(lines: list[str], is_header: Callable[[list[str]], bool]) -> _Header | None:
    for line_number, line in enumerate(lines[:_LINES_SEARCHED_FOR_HEADER], start=1):
        for separator in _SEPARATORS:
            headings = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            columns = [column_name(heading) for heading in headings]
            if is_header(columns):
                return _Header(columns, separator, line_number)
    return None


def _require_distinct_columns(path: Path, header: _Header) -> None:
    for name in header.columns:
        if name and header.columns.count(name) > 1:
            raise GamutError(f"{path}, line {header.line_number}: the column {name} appears twice. Remove one.")


def _lines_below(path: Path, header: _Header, lines: list[str]) -> Iterator[Line]:
    columns, separator, header_line_number = header
    reader = csv.reader(lines[header_line_number:], delimiter=separator, skipinitialspace=separator != "\t")
    for row in reader:
        place = f"{path}, line {header_line_number + reader.line_num}"
        cells = [_cell(text) for text in row]
        if any(cells[len(columns) :]):
            raise GamutError(f"{place}: there are more cells than columns. Quote any text that holds {separator!r}.")
        if any(cells):
            missing_cells = [""] * (len(columns) - len(cells))
            yield Line(place, dict(zip(columns, cells + missing_cells, strict=False)))


def _cell(text: str) -> str:
    """A cell's text, without the apostrophe that keeps a spreadsheet from running it as a formula."""
    return _FORMULA_GUARD.sub("", text.strip())
