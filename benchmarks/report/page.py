"""The records that the template of a report's page is given."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gamut.benchmarks.report.tables import ReportTable, Terms

Files = Mapping[str, str]
"""The names of an item's own files, by the text of their links."""


class PageFigure(NamedTuple):
    """A figure that has been drawn. The page embeds its PNG image."""

    caption: str
    terms: Terms
    png: bytes
    width_in_pixels: int
    files: Files


class PageTable(NamedTuple):
    """A table that has been written."""

    table: ReportTable
    files: Files


class PageAnswer(NamedTuple):
    """An `Answer`, with its table written."""

    sentences: Sequence[str]
    table: PageTable | None


class PageSection(NamedTuple):
    """A heading on the page, and what is under it."""

    heading: str
    paragraphs: Sequence[str]
    items: Sequence[PageFigure | PageTable]


class Page(NamedTuple):
    """The whole page. It has at least one answer."""

    title: str
    answers: Sequence[PageAnswer]
    notes: Sequence[str]
    sections: Sequence[PageSection]
