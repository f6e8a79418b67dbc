"""Tables as CSV and LaTeX, and the intervals that go into them."""

import csv
import io
import math
import numbers
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.outputters.latex import escaped

_RESAMPLES = 2000


class Table(NamedTuple):
    """A cell is text, a number, None, or an `Estimate`."""

    name: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def mean_with_interval(values: Floats) -> Estimate:
    """The mean and its 95% percentile-bootstrap interval, which is the same every time. One value has none."""
    from scipy.stats import bootstrap

    if len(values) < 2:
        return Estimate(float(values[0]) if len(values) else math.nan, math.nan, math.nan)
    if np.ptp(values) == 0:
        return Estimate(*[float(values[0])] * 3)
    batch, rng = max(10**7 // len(values), 1), np.random.default_rng(0)
    result = bootstrap((values,), np.mean, n_resamples=_RESAMPLES, batch=batch, method="percentile", random_state=rng)
    return Estimate(float(values.mean()), *map(float, result.confidence_interval))


def share_with_interval(successes: int, count: int) -> Estimate:
    """A percentage with Wilson's 95% interval, which has a width even for all or none."""
    from scipy.stats import binomtest

    low, high = binomtest(successes, count).proportion_ci(method="wilson")
    return Estimate(100 * successes / count, 100 * float(low), 100 * float(high))


def mean_with_t_interval(values: Floats) -> Estimate:
    """For a handful of values, such as seeds, where a bootstrap's interval is too narrow."""
    from scipy.stats import t

    if len(values) < 2:
        return mean_with_interval(values)
    mean, margin = float(values.mean()), float(t.ppf(0.975, len(values) - 1) * values.std(ddof=1) / len(values) ** 0.5)
    return Estimate(mean, mean - margin, mean + margin)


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


def as_csv(table: Table) -> Iterator[bytes]:
    """An estimate takes three columns."""
    wide = [any(isinstance(row[i], Estimate) for row in table.rows) for i in range(len(table.columns))]
    columns = [
        name + end
        for name, each in zip(table.columns, wide, strict=True)
        for end in ("", " low", " high")[: 1 + 2 * each]
    ]
    rows = ([part for cell in row for part in (cell if isinstance(cell, Estimate) else [cell])] for row in table.rows)
    return csv_lines(columns, rows)


def is_numeric(table: Table, column: int) -> bool:
    return any(isinstance(row[column], (numbers.Number, Estimate)) for row in table.rows)


def as_latex(table: Table) -> bytes:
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
