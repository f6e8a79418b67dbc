"""A report's tables, the text of their cells, and CSV. Exporting a run imports this, so it must not need Jinja2."""

import csv
import io
import itertools
import math
import numbers
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gamut.analysis.estimates import Estimate

Cell = str | int | float | Estimate | None
"""What a table can hold. None and NaN both stand for a missing value."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_ROUNDS_TO_A_THOUSAND = 999.5


class ReportTable(NamedTuple):
    """A table of a report. Its files are named after `name`."""

    name: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def _number_text(number: float) -> str:
    """Three significant digits, or the whole number where those would need an exponent."""
    if math.isnan(number):
        return "-"
    if abs(number) >= _ROUNDS_TO_A_THOUSAND:
        return f"{number:.0f}"
    return f"{number:.3g}"


def cell_text(cell: Cell) -> str:
    """A cell as people read it: rounded, and with an estimate's interval in brackets."""
    if cell is None:
        return "-"
    if isinstance(cell, Estimate):
        if not math.isfinite(cell.low):
            return cell_text(cell.value)
        return f"{cell_text(cell.value)} [{cell_text(cell.low)}, {cell_text(cell.high)}]"
    if isinstance(cell, float):
        return _number_text(cell)
    return str(cell)


def numeric_columns(table: ReportTable) -> list[bool]:
    """Find the columns that are aligned to the right.

    Parameters
    ----------
    table : ReportTable
        Any table.

    Returns
    -------
    list of bool
        For each column, whether it holds at least one number or estimate.

    Examples
    --------
    >>> numeric_columns(ReportTable("times", "", ["Solver", "Median"], [["a", "> 10"], ["b", 2.5]]))
    [False, True]
    """
    return _columns_holding(table, numbers.Number, Estimate)


def _columns_holding(table: ReportTable, *types: type) -> list[bool]:
    return [any(isinstance(row[column], types) for row in table.rows) for column in range(len(table.columns))]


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
        yield line.getvalue().removesuffix("\r\n").encode() + b"\n"
        line.seek(0)
        line.truncate()


def _with_estimates_spread(row: Sequence[Cell]) -> list[Cell]:
    fields: list[Cell] = []
    for cell in row:
        if isinstance(cell, Estimate):
            fields += [cell.value, cell.low, cell.high]
        else:
            fields.append(cell)
    return fields


def as_csv(table: ReportTable) -> Iterator[bytes]:
    """The table's lines, with nothing rounded. An estimate takes three columns."""
    headings = []
    for heading, has_estimates in zip(table.columns, _columns_holding(table, Estimate), strict=True):
        headings.append(heading)
        if has_estimates:
            headings += [f"{heading} low", f"{heading} high"]
    return csv_lines(headings, map(_with_estimates_spread, table.rows))
