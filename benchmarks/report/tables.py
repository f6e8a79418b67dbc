"""A report's tables, the text of their cells, and CSV. Exporting a run imports this, so it must not need Jinja2."""

import math
import numbers
from collections.abc import Collection, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from gamut.analysis.estimates import Estimate
from gamut.core.sheets import csv_lines
from gamut.core.text import with_exponent


class Share(NamedTuple):
    """So many of so many, which is shown as the count and the percentage."""

    part: int
    whole: int

    @property
    def percentage(self) -> float:
        return 100 * self.part / self.whole if self.whole else math.nan


class PValue(float):
    """A number that is shown as p-values are."""


class Scientific(float):
    """A number that is shown with an exponent, since its column spans many powers of ten."""


Cell = str | int | float | Estimate | Share | None
"""What a table can hold. None and NaN both stand for a missing value."""
Terms = Mapping[str, str]
"""The words that a reader may not know, and what each means."""
NO_TERMS: Terms = MappingProxyType({})

_SIGNIFICANT_DIGITS = 3
_MOST_DECIMALS = 9
_SMALLEST_P_SHOWN = 0.001


class ReportTable(NamedTuple):
    """A table of a report. Its files are named after `name`."""

    name: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    terms: Terms = NO_TERMS
    decimals: int | None = None
    """Of every number but counts and p-values. The default is three significant digits."""
    key_columns: int = 1
    """How many of the first columns name a row. They are repeated if the table has to be split."""
    csv_only: Collection[str] = ()
    """The columns that would only widen the table for a reader."""

    def shown(self) -> "ReportTable":
        """Without the columns that are only for CSV."""
        kept = [position for position, column in enumerate(self.columns) if column not in self.csv_only]
        rows = [[row[position] for position in kept] for row in self.rows]
        return self._replace(columns=[self.columns[position] for position in kept], rows=rows, csv_only=())


def number_text(number: float, decimals: int | None = None) -> str:
    """With that many decimals, or else as many as three significant digits need.

    Examples
    --------
    >>> [number_text(number) for number in (0.00001234, 2.5, 12345.6)], number_text(-0.0001, decimals=2)
    (['0.0000123', '2.50', '12346'], '0.00')
    """
    if math.isnan(number):
        return "-"
    if decimals is None:
        if number == 0 or math.isinf(number):
            return f"{number:zg}"
        _, exponent = f"{number:.{_SIGNIFICANT_DIGITS - 1}e}".split("e")
        decimals = max(_SIGNIFICANT_DIGITS - 1 - int(exponent), 0)
        if decimals > _MOST_DECIMALS:
            return f"{number:.{_SIGNIFICANT_DIGITS}g}"
    return f"{number:z.{decimals}f}"


def percentage_text(share: Share) -> str:
    """In whole percents, but never 0% or 100% unless it is exactly that."""
    if 0 < share.percentage < 1:
        return "<1%"
    if 99 < share.percentage < 100:
        return ">99%"
    return f"{number_text(share.percentage, decimals=0)}%"


def cell_text(cell: Cell, decimals: int | None = None) -> str:
    """A cell as people read it: rounded, and with an estimate's interval in brackets."""
    if cell is None:
        return "-"
    if isinstance(cell, Estimate):
        value, low, high = (number_text(number, decimals) for number in cell)
        return f"{value} [{low}, {high}]" if math.isfinite(cell.low) else value
    if isinstance(cell, Share):
        return f"{cell.part} ({percentage_text(cell)})"
    if isinstance(cell, PValue):
        return f"<{_SMALLEST_P_SHOWN}" if cell < _SMALLEST_P_SHOWN else f"{cell:.3f}"
    if isinstance(cell, Scientific):
        return with_exponent(cell, decimals=1)
    if isinstance(cell, float):
        return number_text(cell, decimals)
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
        For each column, whether it holds at least one number, estimate or share.

    Examples
    --------
    >>> numeric_columns(ReportTable("times", "", ["Solver", "Median"], [["a", "> 10"], ["b", 2.5]]))
    [False, True]
    """
    return _columns_holding(table, numbers.Number, Estimate, Share)


def _columns_holding(table: ReportTable, *types: type) -> list[bool]:
    return [any(isinstance(row[column], types) for row in table.rows) for column in range(len(table.columns))]


def _fields(heading: str, cell: Cell) -> dict[str, Cell]:
    if isinstance(cell, Estimate):
        return {heading: cell.value, f"{heading} low": cell.low, f"{heading} high": cell.high}
    if isinstance(cell, Share):
        return {heading: cell.part, f"{heading} (%)": cell.percentage}
    return {heading: cell}


def as_csv(table: ReportTable) -> Iterator[bytes]:
    """The table's lines, with nothing rounded. An estimate takes three columns, and a share two."""
    headings: list[str] = []
    lines: list[list[Cell]] = [[] for _ in table.rows]
    for position, heading in enumerate(table.columns):
        by_row = [_fields(heading, row[position]) for row in table.rows]
        widest = list(max(by_row, key=len, default=[heading]))
        headings += widest
        for line, fields in zip(lines, by_row, strict=True):
            line += [fields.get(name) for name in widest]
    return csv_lines(headings, lines)
