"""Pieces that the experiments' figures share."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from numpy.typing import ArrayLike

from gamut.plotting.labels import label_lines, label_text
from gamut.plotting.style import COLOURS

LegendEntry = tuple[Artist, str]
"""Something that was drawn, and its name in the legend."""

_MARKERS = "osD^vPX<>pdh"
_DASHES = ("-", "--", "-.", ":")
_SHADED_ROW = "#F3F3F3"
_MARKERS_A_LINE = 5
_MOST_OPACITY_OF_A_BAND = 0.18
_OPACITY_OF_ALL_BANDS = 0.6

# In points.
_LEGEND_WIDTH = 238
_LEGEND_HANDLE_WIDTH = 21
"""With the gaps on both sides of it."""

# In inches.
_TEXT_LINE_HEIGHT = 0.13
_SERIES_HEIGHT = 0.05
_TALLEST_ROWS = 7.0
"""With a legend and an axis, this much fills a page."""
MOST_VECTOR_POINTS = 5000
"""A scatter plot with more points is embedded as an image, which keeps its PDF file small."""


def colour(style: int) -> str:
    """The colour of a series. Its `style` is the number that picks its colour, marker and dashes."""
    return COLOURS[style % len(COLOURS)]


def _pattern(patterns: Sequence[str], style: int) -> str:
    """Each time that the colours start again the patterns shift by one, so that the pairs differ."""
    shift = style // len(COLOURS)
    return patterns[(style + shift) % len(patterns)]


def marker(style: int) -> str:
    """The marker of a series."""
    return _pattern(_MARKERS, style)


def tint(shade: str, strength: float) -> str:
    """The colour mixed with white, from none of it at 0 to all of it at 1."""
    red, green, blue = (1 - strength * (1 - np.array(to_rgb(shade)))).tolist()
    return to_hex((red, green, blue))


def point_style(style: int, fill: float = 1) -> dict[str, Any]:
    """Keywords for a series' markers. `fill` sets apart several series of one entrant: 0 is hollow, and 1 is solid."""
    return {
        "color": colour(style),
        "marker": marker(style),
        "markerfacecolor": tint(colour(style), fill),
        "markersize": 3.2,
        "markeredgewidth": 0.6,
        "linestyle": "none",
    }


def line_style(style: int) -> dict[str, Any]:
    """Keywords for a series' line. It has dashes and a few markers, for print in grey and for many lines."""
    spacing = 1 / _MARKERS_A_LINE
    # The markers of lines that coincide start at different places, so that none hides another.
    first = spacing * (style % len(COLOURS)) / len(COLOURS)
    return point_style(style) | {"linestyle": _pattern(_DASHES, style), "markevery": (first, spacing)}


def band_opacity(bands: int) -> float:
    """For the bands around that many curves, which must not hide the curves where they all overlap."""
    return min(_MOST_OPACITY_OF_A_BAND, _OPACITY_OF_ALL_BANDS / bands)


def rows_height(names: Collection[str], series: int = 1) -> float:
    """The height in inches of axes with a labelled row for each name, and that many series in each row."""
    lines = max((len(label_lines(name)) for name in names), default=1)
    for_labels = len(names) * lines * _TEXT_LINE_HEIGHT
    for_series = len(names) * (series + 2) * _SERIES_HEIGHT
    return max(for_labels, min(for_series, _TALLEST_ROWS))


def category_rows(axes: Axes, names: Sequence[str]) -> dict[str, int]:
    """Label one row for each name, from the top, with alternate rows shaded. Returns each name's position."""
    axes.set_yticks(range(len(names)), [label_text(name) for name in names])
    axes.set_ylim(max(len(names), 1) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    for row in range(1, len(names), 2):
        axes.axhspan(row - 0.5, row + 0.5, color=_SHADED_ROW, linewidth=0, zorder=0)
    return {name: row for row, name in enumerate(names)}


def offset(position: int, count: int) -> float:
    """How far one of `count` series sits from the middle of its row. Together they fill four fifths of the row."""
    return 0.8 * ((position + 0.5) / count - 0.5)


def points_with_ranges(
    axes: Axes, style: int, *, y: ArrayLike, low: ArrayLike, middle: ArrayLike, high: ArrayLike, fill: float = 1
) -> Artist:
    """Draw one series as markers, each on a horizontal line that shows its range.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        Where to draw.
    style : int
        It picks the series' colour and marker.
    y : array_like
        The height of each point.
    low, middle, high : array_like
        Where each line starts, where its marker is, and where it ends.
    fill : float
        From 0 for hollow markers to 1 for solid ones.

    Returns
    -------
    matplotlib.artist.Artist
        The markers, for a legend.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> axes = Figure().add_subplot()
    >>> markers = points_with_ranges(axes, 0, y=[0, 1], low=[1, 2], middle=[2, 4], high=[3, 5])
    >>> legend_above(axes, [(markers, "median")])
    """
    axes.hlines(y, low, high, color=colour(style), linewidth=0.9)
    (markers,) = axes.plot(middle, y, **point_style(style, fill))
    return markers


def legend_above(axes: Axes, entries: Iterable[LegendEntry]) -> None:
    """Add a legend in as many columns as fit. It is aligned right, so that it can run over the row labels."""
    entries = list(entries)
    if not entries:
        return
    labels = [label_text(name) for _, name in entries]
    for (artist, _), label in zip(entries, labels, strict=True):
        artist.set_label(label)  # For users who make a legend of their own.
    axes.legend(
        [artist for artist, _ in entries],
        labels,
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=_legend_columns(labels),
        borderaxespad=0.4,
        borderpad=0.1,
        columnspacing=1,
        labelspacing=0.35,
        handlelength=1.8,
        handletextpad=0.4,
    )


def _legend_text_width(label: str) -> float:
    font = FontProperties(size=matplotlib.rcParams["legend.fontsize"])
    sizes = [text_to_path.get_text_width_height_descent(line, font, ismath=False) for line in label.split("\n")]
    return max(width for width, _, _ in sizes)


def _legend_columns(labels: Sequence[str]) -> int:
    widths = [_legend_text_width(label) + _LEGEND_HANDLE_WIDTH for label in labels]
    for count in range(len(labels), 1, -1):
        if sum(column.max() for column in np.array_split(widths, count)) <= _LEGEND_WIDTH:
            rows = math.ceil(len(labels) / count)
            return math.ceil(len(labels) / rows)  # The fewest columns with that many rows, so that they are even.
    return 1
