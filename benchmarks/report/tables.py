"""Tables as CSV and LaTeX, and the intervals that go into them."""

import csv
import io
import math
import numbers
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gamut.analysis.estimates import Estimate
from gamut.outputters.latex import escaped


class ReportTable(NamedTuple):
    """A cell is text, a number, None, or an `Estimate`."""

    name: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]


def cell_text(cell: Any) -> str:
    if isinstance(cell, Estimate):
        interval = f" [{cell_text(cell.low)}, {cell_text(cell.high)}]" if math.isfinite(cell.low) else ""
        return cell_text(cell.value) + interval
    if isinstance(cell, float):
        return "-" if math.isnan(cell) else f"{cell:.0f}" if abs(cell) >= 999.5 else f"{cell:.3g}"
    return "-" if cell is None else str(cell)


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")):
        return "'" + cell
    return None if isinstance(cell, float) and math.isnan(cell) else cell


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[bytes]:
    line = io.StringIO()
    # With this line end the writer quotes a carriage return too.
    writer = csv.writer(line, lineterminator="\r\n")
    for part in ([columns], rows):
        for row in part:
            writer.writerow(map(_as_text, row))
            yield line.getvalue()[:-2].encode() + b"\n"
            line.seek(0)
            line.truncate()


def as_csv(table: ReportTable) -> Iterator[bytes]:
    """An estimate takes three columns."""
    wide = [any(isinstance(row[i], Estimate) for row in table.rows) for i in range(len(table.columns))]
    columns = [
        name + end
        for name, each in zip(table.columns, wide, strict=True)
        for end in ("", " low", " high")[: 1 + 2 * each]
    ]
    rows = ([part for cell in row for part in (cell if isinstance(cell, Estimate) else [cell])] for row in table.rows)
    return csv_lines(columns, rows)


def is_numeric(table: ReportTable, column: int) -> bool:
    return any(isinstance(row[column], (numbers.Number, Estimate)) for row in table.rows)


def as_latex(table: ReportTable) -> bytes:
    """A tabular for the booktabs package."""
    alignment = "".join("r" if is_numeric(table, column) else "l" for column in range(len(table.columns)))
    heading, *body = (
        " & ".join(escaped(cell_text(cell)) for cell in row) + r" \\" for row in [table.columns, *table.rows]
    )
    lines = [
        f"% {' '.join(table.caption.split())}",
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        heading,
        r"\midrule",
    ]
    # A row that starts with a parenthesis would be read as an argument of the rule before it.
    return "\n".join(
        [*lines, *("{}" * row.startswith("(") + row for row in body), r"\bottomrule", r"\end{tabular}", ""]
    ).encode()
