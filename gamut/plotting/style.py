"""The look that all figures share, and saving them. Importing this needs Matplotlib."""

import os
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from gamut.core.errors import require
from gamut.core.files import PathLike, output, path_text

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000", "#999999")
"""Okabe and Ito's palette, which people with any common colour blindness can tell apart."""
GREY = "#D8D8D8"
"""The colour of what belongs to no series, such as ties and the band of unsolved games."""

# Matplotlib's type for these keys is a list of all its settings, which only its recent versions define.
STYLE: dict[Any, Any] = {
    "pdf.fonttype": 42,  # TrueType: publishers refuse Matplotlib's default, Type 3.
    "ps.fonttype": 42,
    "font.size": 7,
    "axes.titlesize": 7.5,
    "legend.fontsize": 6.5,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "lines.linewidth": 1.1,
    "grid.linewidth": 0.4,
    "grid.color": "#DDDDDD",
    "axes.axisbelow": True,
    "savefig.dpi": 220,
}
_FORMATS = ("pdf", "png", "svg")


def _format_of(path: PathLike) -> str:
    _, ending = os.path.splitext(path_text(path))
    return ending.removeprefix(".").lower()


def save_figure(make: Callable[[], Figure], *paths: PathLike) -> None:
    """Make a figure in the shared style, and save it in the format that each path's ending names."""
    formats = [_format_of(path) for path in paths]
    require(set(formats) <= set(_FORMATS), "A figure's name must end in .pdf, .png or .svg.")
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        # A character that the font lacks is drawn as a box, which is warning enough.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = make()
        for path, file_format in zip(paths, formats, strict=True):
            with output(path) as file:
                figure.savefig(file, format=file_format)
            # Finding the layout is half the work of saving, so the other formats reuse the first one's.
            figure.set_layout_engine(None)
