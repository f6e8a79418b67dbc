"""What a report holds, before any of it is drawn or written."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes

from gamut.benchmarks.report.tables import NO_TERMS, ReportTable, Terms


class Plot(NamedTuple):
    """A figure that is yet to be drawn. Its files are named after `name`."""

    name: str
    caption: str
    draw: Callable[[Axes], object]
    height: float = 1.8
    """Of its axes, in inches. The figure is as large as their labels and legend need."""
    least_width: float = 1.6
    """Of its axes. They are wider if that fills a column."""
    terms: Terms = NO_TERMS


Item = Plot | ReportTable


class Section(NamedTuple):
    """A part of a report, whose paragraphs come before its items. One with neither is left out."""

    heading: str
    items: Sequence[Item]
    paragraphs: Sequence[str] = ()


class Answer(NamedTuple):
    """A few sentences on who is best, and the table that bears them out."""

    sentences: Sequence[str]
    table: ReportTable | None = None


class Contents(NamedTuple):
    """A whole report, in the order of its page."""

    answers: Sequence[Answer]
    notes: Sequence[str]
    """What a reader should know before trusting the answers."""
    sections: Sequence[Section]
