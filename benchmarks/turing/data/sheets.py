"""Reading a table however a spreadsheet saved it."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from gamut.core.errors import GamutError
from gamut.core.files import unreadable

_LINES_BEFORE_A_HEADER = 30
_WHOLE = re.compile(r"\+?([0-9]{1,15})(?:[.,]0{1,2})?")


class Line(NamedTuple):
    """`place` names the file and the line, for an error."""

    place: str
    cells: dict[str, str]


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise GamutError(f"{path} is a workbook, not text. Save it as CSV.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeError:
        return data.decode("cp1252", errors="replace")


def column_name(heading: str) -> str:
    return re.sub(r"[ -]+", "_", heading.strip().casefold())


def whole_number(text: str) -> int | None:
    match = _WHOLE.fullmatch(text)
    return int(match[1]) if match else None


def truth(text: str) -> bool | None:
    words = {"0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}
    return words.get(text.casefold(), words.get(str(whole_number(text))))


def _cell(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    return re.sub(r"^'(?=[=+@-])", "", text.strip())


def lines_of(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> Iterator[Line]:
    """The lines below the header that are not blank. The header decides the separator; `wanted` describes it."""
    lines = io.StringIO(read_text(path), newline="").readlines()
    try:
        for above, line in enumerate(lines[:_LINES_BEFORE_A_HEADER]):
            for separator in ",;\t|":
                header = [*map(column_name, next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))]
                if is_header(header):
                    yield from _body(path, header, lines, above + 1, separator)
                    return
    except csv.Error as error:
        raise GamutError(f"{path} is not a CSV file: {error}.") from None
    raise GamutError(f"{path} has no header line with {wanted}.")


def _body(path: Path, header: list[str], lines: list[str], above: int, separator: str) -> Iterator[Line]:
    if twice := [name for name in dict.fromkeys(header) if name and header.count(name) > 1]:
        raise GamutError(f"{path}, line {above}: the column {twice[0]} appears twice. Remove one.")
    reader = csv.reader(lines[above:], delimiter=separator, skipinitialspace=separator != "\t")
    for row in reader:
        cells, place = [*map(_cell, row)], f"{path}, line {above + reader.line_num}"
        if any(cells[len(header) :]):
            raise GamutError(f"{place}: there are more cells than columns. Quote any text that holds {separator!r}.")
        if any(cells):
            yield Line(place, dict(zip(header, cells + [""] * len(header), strict=False)))
