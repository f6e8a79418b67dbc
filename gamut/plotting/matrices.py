"""Figures that are grids of coloured cells with numbers in them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb

from gamut.analysis.estimates import Estimate
from gamut.plotting.labels import label_lines, label_text

BETTER = "#7FB2E5"
WORSE = "#F2A65E"
"""The cells of a row's entrant that does better or worse than the column's."""

_MOST_COLUMNS_WITH_INTERVALS = 7
_DARKEST_UNDER_BLACK_TEXT = 0.5
# In inches.
_CELL_HEIGHT = 0.27
_NARROW_CELL = 0.42
_CELL_FOR_AN_INTERVAL = 0.6


class MatrixCell(NamedTuple):
    """The text of a cell, the smaller text under that, and its background."""

    text: str
    detail: str
    colour: str


def matrix_height(rows: Sequence[str]) -> float:
    """In inches."""
    most_lines = max(len(label_lines(name)) for name in rows)
    return len(rows) * _CELL_HEIGHT * max(most_lines / 2, 1)


def matrix_width(columns: int) -> float:
    """In inches."""
    return columns * _NARROW_CELL


def heat_map_width(columns: int) -> float:
    """In inches."""
    return columns * (_CELL_FOR_AN_INTERVAL if columns <= _MOST_COLUMNS_WITH_INTERVALS else _NARROW_CELL)


def draw_matrix(
    axes: Axes, rows: Sequence[str], columns: Sequence[str], cells: Mapping[tuple[str, str], MatrixCell]
) -> None:
    """`cells` is by row and column, and may have gaps. Columns that are also the rows go by their numbers."""
    image = np.ones((len(rows), len(columns), 3))
    for (row, column), cell in cells.items():
        x, y = columns.index(column), rows.index(row)
        image[y, x] = to_rgb(cell.colour)
        ink = "black" if image[y, x].mean() > _DARKEST_UNDER_BLACK_TEXT else "white"
        axes.text(x, y, cell.text, ha="center", va="bottom" if cell.detail else "center", color=ink, size=6)
        if cell.detail:
            axes.text(x, y + 0.07, cell.detail, ha="center", va="top", color=ink, size=5)
    x_edges, y_edges = np.arange(len(columns) + 1) - 0.5, np.arange(len(rows) + 1) - 0.5
    axes.pcolormesh(x_edges, y_edges, image, edgecolors="white", linewidth=0.5)
    axes.set_ylim(y_edges[-1], y_edges[0])

    row_labels = [label_text(name) for name in rows]
    if list(rows) == list(columns):
        numbers = [f"({number})" for number in range(1, len(rows) + 1)]
        row_labels = [f"{label} {number}" for label, number in zip(row_labels, numbers, strict=True)]
        axes.set_xticks(range(len(columns)), numbers)
    else:
        column_labels = [label_text(name) for name in columns]
        axes.set_xticks(range(len(columns)), column_labels, rotation=30, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(rows)), row_labels)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def heat_map(
    axes: Axes,
    rows: Sequence[str],
    columns: Sequence[str],
    estimates: Mapping[tuple[str, str], Estimate],
    limits: tuple[float, float] | None = None,
) -> None:
    """Each cell shows its value, so the colours need no key. Its interval is under it, where there is room."""
    values = [estimate.value for estimate in estimates.values()]
    low, high = limits or (min(values, default=0), max(values, default=0))
    if not low < high:
        low, high = -1, 1

    def cell(estimate: Estimate) -> MatrixCell:
        shows_interval = np.isfinite(estimate.low) and len(columns) <= _MOST_COLUMNS_WITH_INTERVALS
        interval = f"[{estimate.low:z.2f}, {estimate.high:z.2f}]" if shows_interval else ""
        shade = colormaps["cividis"]((estimate.value - low) / (high - low))
        return MatrixCell(f"{estimate.value:z.2f}", interval, to_hex(shade))

    draw_matrix(axes, rows, columns, {place: cell(estimate) for place, estimate in estimates.items()})
