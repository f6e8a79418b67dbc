"""The table of timings that ends `pytest --benchmark-only`: its rows, and their text."""

import textwrap
from typing import NamedTuple

WIDTH = 120

_HEADINGS = ("Work", "Ours", "Memory", "Beside", "Theirs", "Memory", "Ratio")
_ALIGNMENTS = ("<", ">", ">", "<", ">", ">", ">")
_GAP = "  "
_UNITS = {"s": 1, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}


class Cost(NamedTuple):
    """A time, and the peak memory if that was measured too."""

    seconds: float
    megabytes: float | None = None


class Row(NamedTuple):
    """What some work costs us, and what it costs whatever we set it beside.

    A row that names something in `beside` but has no `theirs` says that this was not run.
    """

    work: str
    ours: Cost
    beside: str = ""
    theirs: Cost | None = None


class Untimed(NamedTuple):
    """A benchmark that was skipped or that failed, and why."""

    work: str
    reason: str


def _three_digits(number: float) -> str:
    """Three significant digits, or the whole number if it has more."""
    rounded = abs(float(f"{number:.3g}"))
    if rounded >= 100:
        return f"{number:,.0f}"
    if rounded >= 10:
        return f"{number:.1f}"
    return f"{number:.2f}"


def _time_text(seconds: float) -> str:
    """The time in the largest unit of which it is at least one. Units are padded so that the digits line up."""
    rounded = abs(float(f"{seconds:.3g}"))
    unit = next((unit for unit, length in _UNITS.items() if rounded >= length), "ns")
    return f"{_three_digits(seconds / _UNITS[unit])} {unit:2}"


def _memory_text(cost: Cost | None) -> str:
    if cost is None or cost.megabytes is None:
        return ""
    return f"{cost.megabytes:,.0f} MB"


def _their_time_text(row: Row) -> str:
    if row.theirs is not None:
        return _time_text(row.theirs.seconds)
    return "not run" if row.beside else ""


def _ratio_text(row: Row) -> str:
    # A time too short for its clock is measured as zero, and has no ratio.
    if row.theirs is None or min(row.ours.seconds, row.theirs.seconds) <= 0:
        return ""
    if row.ours.seconds <= row.theirs.seconds:
        return f"{_three_digits(row.theirs.seconds / row.ours.seconds)}x faster"
    return f"{_three_digits(row.ours.seconds / row.theirs.seconds)}x slower"


def _figures(row: Row) -> list[str]:
    """The row's cells after the first."""
    return [
        _time_text(row.ours.seconds),
        _memory_text(row.ours),
        row.beside,
        _their_time_text(row),
        _memory_text(row.theirs),
        _ratio_text(row),
    ]


def _column_widths(rows: list[Row | Untimed]) -> list[int]:
    """Each column is as wide as its longest cell, except that the first gets no more than the others leave."""
    work_heading, *figure_headings = _HEADINGS
    figures = [_figures(row) for row in rows if isinstance(row, Row)]
    figure_widths = [max(map(len, column)) for column in zip(figure_headings, *figures, strict=True)]
    room = WIDTH - sum(figure_widths) - len(_GAP) * len(figure_widths)
    longest_work = max(len(work) for work in [work_heading, *(row.work for row in rows)])
    return [min(longest_work, room), *figure_widths]


def _line(cells: list[str], widths: list[int]) -> str:
    padded = [f"{cell:{align}{width}}" for cell, align, width in zip(cells, _ALIGNMENTS, widths, strict=True)]
    return _GAP.join(padded).rstrip()


def _lines_of(row: Row | Untimed, widths: list[int]) -> list[str]:
    """One line, or more if the name of the work or the reason for having no figures does not fit on it."""
    work_width, *_ = widths
    *work_start, work_end = textwrap.wrap(row.work, work_width, subsequent_indent="    ", break_on_hyphens=False)
    if isinstance(row, Row):
        return [*work_start, _line([work_end, *_figures(row)], widths)]
    label = work_end.ljust(work_width) + _GAP
    return [*work_start, *textwrap.wrap(row.reason, WIDTH, initial_indent=label, subsequent_indent=" " * len(label))]


def table_lines(rows: list[Row | Untimed]) -> list[str]:
    """The rows under their headings, aligned, in lines of at most `WIDTH` characters."""
    widths = _column_widths(rows)
    lines = [_line(list(_HEADINGS), widths), _line(["-" * width for width in widths], widths)]
    for row in rows:
        lines += _lines_of(row, widths)
    return lines
