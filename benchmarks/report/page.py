"""The records that the template of a report's page is given."""

from collections.abc import Sequence
from typing import NamedTuple

from gamut.benchmarks.report.tables import ReportTable


class PageFigure(NamedTuple):
    """A figure that has been drawn, as the page shows it.

    Attributes
    ----------
    caption : str
        The text under the figure.
    png : bytes
        The image, which the page embeds.
    pdf_name : str
        The name of the same figure's PDF file, which the caption mentions.
    width_in_pixels : int
        How wide the figure is on the page.

    Examples
    --------
    >>> PageFigure("Time by size.", b"...", "growth.pdf", 510).pdf_name
    'growth.pdf'
    """

    caption: str
    png: bytes
    pdf_name: str
    width_in_pixels: int


class PageSection(NamedTuple):
    """A heading on the page, and the figures and tables under it.

    Examples
    --------
    >>> PageSection("Summary", [ReportTable("wins", "Games won.", ["Agent", "Wins"], [["q", 3]])]).heading
    'Summary'
    """

    heading: str
    items: Sequence[PageFigure | ReportTable]
