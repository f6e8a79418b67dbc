"""Pieces that the experiments' figures share."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import NullLocator

from gamut.analysis.estimates import Estimate
from gamut.plotting.style import COLOURS

_LEGEND_CHARACTERS = 69
_MARKERS = "osD^vPXh"
_DASHES = ("-", "--", "-.", ":")


def label_text(name: object, most: int = 30) -> str:
    """A user's name, shortened in the middle if need be, and not read as mathematics."""
    text = str(name)
    text = text if len(text) <= most else f"{text[: most // 2 - 1]}...{text[2 - most // 2 :]}"
    return text.replace("$", r"\$")


def positions(table: pandas.DataFrame, kind: str, names: Iterable[str]) -> dict[str, int]:
    """Each solver's or agent's place among all those of its run, so that it has one colour in every figure."""
    shown = sorted(names)
    known = [str(key).removeprefix(f"{kind} ") for key in table.attrs if str(key).startswith(f"{kind} ")]
    return {name: index for index, name in enumerate(dict.fromkeys([*known, *shown])) if name in shown}


def plain_log_labels(axis: Axis) -> None:
    """0.01 reads better than a power of ten, and draws several times faster."""
    axis.set_major_formatter(lambda value, position: re.sub(r"e\+?(-?)0*", r"e\1", f"{value:g}"))
    axis.set_minor_locator(NullLocator())


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def marker(index: int) -> str:
    return _MARKERS[(index + index // len(COLOURS)) % len(_MARKERS)]


def line_style(index: int) -> dict[str, Any]:
    """Dashes as well as colours, for print in grey and for more lines than colours."""
    return {"color": colour(index), "linestyle": _DASHES[(index + index // len(COLOURS)) % len(_DASHES)]}


def height_for(categories: int, series: int = 1) -> float:
    """Inches for a figure with that many labelled rows."""
    return 1.05 + categories * (0.085 + 0.045 * series) + 0.13 * (series // 2)


def category_rows(axes: Axes, names: Sequence[str]) -> dict[str, int]:
    """Label one row for each name, from the top, with alternate rows shaded. Returns each name's position."""
    axes.set_yticks(range(len(names)), [label_text(name, 26) for name in names])
    axes.set_ylim(max(len(names), 1) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    for row in range(1, len(names), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#F3F3F3", linewidth=0, zorder=0)
    return {name: row for row, name in enumerate(names)}


def offset(index: int, count: int) -> float:
    """Where one of several series sits within its row."""
    return 0.8 * ((index + 0.5) / count - 0.5)


def legend_above(axes: Axes, entries: Iterable[tuple[Artist, str]], columns: int = 2) -> None:
    """Right-aligned, so that a wide legend can run over the row labels."""
    pairs = [(handle, label_text(name, 26)) for handle, name in entries]
    if pairs:
        handles, labels = zip(*pairs, strict=True)
        axes.legend(
            handles,
            labels,
            loc="lower right",
            bbox_to_anchor=(1, 1),
            ncols=min(columns, max(_LEGEND_CHARACTERS // (max(map(len, labels)) + 3), 1)),
            borderaxespad=0.1,
            columnspacing=1,
            handlelength=1.6,
            handletextpad=0.4,
        )


def heat_map(
    axes: Axes,
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Sequence[Sequence[Estimate | None]],
    limits: tuple[float, float] | None = None,
) -> None:
    """Each cell shows its value over its interval, so the colours need no key."""
    values = np.array([[cell.value if cell else np.nan for cell in row] for row in cells])
    low, high = limits or (np.nanmin(values, initial=np.inf), np.nanmax(values, initial=-np.inf))
    low, high = (low, high) if low < high else (-1, 1)
    axes.imshow(values, cmap="cividis", vmin=low, vmax=high, aspect="auto")
    for (y, x), value in np.ndenumerate(values):
        cell, ink = cells[y][x], "white" if value < low + 0.55 * (high - low) else "black"
        axes.text(x, y, f"{value:.2f}" if cell else "-", ha="center", va="bottom", color=ink)
        if cell and np.isfinite(cell.low):
            interval = f"[{cell.low:.2f}, {cell.high:.2f}]"
            axes.annotate(
                interval, (x, y), (0, -1), textcoords="offset points", ha="center", va="top", color=ink, size=5.5
            )
    axes.set_xticks(
        range(len(columns)), [label_text(name, 22) for name in columns], rotation=30, ha="right", rotation_mode="anchor"
    )
    axes.set_yticks(range(len(rows)), [label_text(name, 22) for name in rows])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
