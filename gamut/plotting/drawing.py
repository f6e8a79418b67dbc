"""Pieces that the experiments' figures share."""

import re
from collections.abc import Iterable, Sequence
from typing import TypedDict

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import NullLocator
from numpy.typing import ArrayLike

from gamut.analysis.estimates import Estimate
from gamut.plotting.style import COLOURS

LegendEntry = tuple[Artist, str]
"""Something that was drawn, and its name in the legend."""

_MARKERS = "osD^vPXh"
_DASHES = ("-", "--", "-.", ":")
_SHADED_ROW = "#F3F3F3"

# In characters.
_LONGEST_LABEL = 26
_LONGEST_HEAT_MAP_LABEL = 22
_LEGEND_WIDTH = 69
_LEGEND_HANDLE_WIDTH = 3

_DARK_SHARE = 0.55
"""The lower part of a heat map's range of colours, which is dark enough to need white text."""


def label_text(name: object, most: int = 30) -> str:
    """A user's name for something, shortened in the middle to `most` characters, and never read as mathematics."""
    text = str(name)
    if len(text) > most:
        # The three dots take one character from the first half and two from the second.
        head = most // 2 - 1
        tail = most // 2 - 2
        text = f"{text[:head]}...{text[-tail:]}"
    return text.replace("$", r"\$")


def _plain_number(value: float, position: float) -> str:
    """The number with no padding in its exponent: 1e-5 for 1e-05, and 1e6 for 1e+06."""
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value:g}")


def plain_log_labels(axis: Axis) -> None:
    """Label a logarithmic axis with numbers like 0.01, which read better and draw faster than powers of ten."""
    axis.set_major_formatter(_plain_number)
    axis.set_minor_locator(NullLocator())


def colour(index: int) -> str:
    """The colour of the series with this index."""
    return COLOURS[index % len(COLOURS)]


def _pattern(patterns: Sequence[str], index: int) -> str:
    """Each time that the colours start again the patterns shift by one, so that the pairs differ."""
    shift = index // len(COLOURS)
    return patterns[(index + shift) % len(patterns)]


def marker(index: int) -> str:
    """The marker of the series with this index."""
    return _pattern(_MARKERS, index)


class _LineStyle(TypedDict):
    color: str
    linestyle: str


def line_style(index: int) -> _LineStyle:
    """Keywords for a series' line. It has dashes as well as a colour, for print in grey and for many lines."""
    return {"color": colour(index), "linestyle": _pattern(_DASHES, index)}


def height_for(categories: int, series: int = 1) -> float:
    """The height in inches of a figure with that many labelled rows, and that many series in each row."""
    margins = 1.05
    row_height = 0.085 + 0.045 * series
    legend_height = 0.13 * (series // 2)
    return margins + categories * row_height + legend_height


def category_rows(axes: Axes, names: Sequence[str]) -> dict[str, int]:
    """Label one row for each name, from the top, with alternate rows shaded. Returns each name's position."""
    axes.set_yticks(range(len(names)), [label_text(name, _LONGEST_LABEL) for name in names])
    axes.set_ylim(max(len(names), 1) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    for row in range(1, len(names), 2):
        axes.axhspan(row - 0.5, row + 0.5, color=_SHADED_ROW, linewidth=0, zorder=0)
    return {name: row for row, name in enumerate(names)}


def offset(index: int, count: int) -> float:
    """How far one of `count` series sits from the middle of its row. Together they fill four fifths of the row."""
    return 0.8 * ((index + 0.5) / count - 0.5)


def points_with_ranges(
    axes: Axes, index: int, *, y: ArrayLike, low: ArrayLike, middle: ArrayLike, high: ArrayLike
) -> Artist:
    """Draw one series as markers, each on a horizontal line that shows its range.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        Where to draw.
    index : int
        The series' index, which picks its colour and marker.
    y : array_like
        The height of each point.
    low, middle, high : array_like
        Where each line starts, where its marker is, and where it ends.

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
    axes.hlines(y, low, high, color=colour(index), linewidth=1.1)
    (markers,) = axes.plot(middle, y, marker(index), color=colour(index), markersize=3)
    return markers


def legend_above(axes: Axes, entries: Iterable[LegendEntry], columns: int = 2) -> None:
    """Add a legend of at most that many columns. It is aligned right, so that it can run over the row labels."""
    entries = list(entries)
    if not entries:
        return
    handles = [handle for handle, _ in entries]
    labels = [label_text(name, _LONGEST_LABEL) for _, name in entries]
    column_width = max(len(label) for label in labels) + _LEGEND_HANDLE_WIDTH
    columns_that_fit = max(_LEGEND_WIDTH // column_width, 1)
    axes.legend(
        handles,
        labels,
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=min(columns, columns_that_fit),
        borderaxespad=0.1,
        columnspacing=1,
        handlelength=1.6,
        handletextpad=0.4,
    )


def _write_in_cell(axes: Axes, x: int, y: int, cell: Estimate | None, ink: str) -> None:
    text = "-" if cell is None else f"{cell.value:.2f}"
    axes.text(x, y, text, ha="center", va="bottom", color=ink)
    if cell is not None and np.isfinite(cell.low):
        axes.annotate(
            f"[{cell.low:.2f}, {cell.high:.2f}]",
            xy=(x, y),
            xytext=(0, -1),
            textcoords="offset points",
            ha="center",
            va="top",
            color=ink,
            size=5.5,
        )


def heat_map(
    axes: Axes,
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Sequence[Sequence[Estimate | None]],
    limits: tuple[float, float] | None = None,
) -> None:
    """Draw a grid of estimates. Each cell shows its value over its interval, so the colours need no key."""
    values = np.array([[np.nan if cell is None else cell.value for cell in row] for row in cells])
    if limits is None:
        limits = np.nanmin(values, initial=np.inf), np.nanmax(values, initial=-np.inf)
    low, high = limits
    if not low < high:
        low, high = -1, 1
    axes.imshow(values, cmap="cividis", vmin=low, vmax=high, aspect="auto")
    for (y, x), value in np.ndenumerate(values):
        is_dark = value < low + _DARK_SHARE * (high - low)
        _write_in_cell(axes, x, y, cells[y][x], ink="white" if is_dark else "black")

    column_labels = [label_text(name, _LONGEST_HEAT_MAP_LABEL) for name in columns]
    row_labels = [label_text(name, _LONGEST_HEAT_MAP_LABEL) for name in rows]
    axes.set_xticks(range(len(columns)), column_labels, rotation=30, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(rows)), row_labels)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
