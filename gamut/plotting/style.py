"""The look that all figures share, and saving them. Importing this needs Matplotlib."""

import contextlib
import functools
import os
import warnings
from collections.abc import Callable, Iterator
from typing import Any, ParamSpec

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.text import Text

from gamut.core.errors import GamutError, require
from gamut.core.files import PathLike, output, path_text

Arguments = ParamSpec("Arguments")

_OKABE_ITO = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
COLOURS = (*_OKABE_ITO, "#332288", "#999933", "#882255", "#777777", "#8C510A", "#000000")
"""The first six suit any common colour blindness. No twelve colours can, so each series has a marker too."""
GREY = "#D8D8D8"
"""The colour of what belongs to no series, such as ties and the band of unsolved games."""

_FONT = "DejaVu Sans"
# Matplotlib's type for these keys is a list of all its settings, which only its recent versions define.
_TRUE_TYPE: dict[Any, Any] = {"pdf.fonttype": 42, "ps.fonttype": 42}
"""Publishers refuse Matplotlib's default, Type 3."""
_STYLE: dict[Any, Any] = {
    **_TRUE_TYPE,
    "text.usetex": False,
    "font.size": 7,
    "axes.titlesize": 7,
    "legend.fontsize": 6.5,
    "legend.frameon": False,
    "axes.linewidth": 0.6,
    "lines.linewidth": 1.1,
    "grid.linewidth": 0.4,
    "grid.color": "#DDDDDD",
    "savefig.dpi": 220,
    "savefig.bbox": "standard",
}
_FORMATS = ("pdf", "png", "svg")


@contextlib.contextmanager
def shared_style() -> Iterator[None]:
    """Matplotlib's settings within the block. The user's own fonts draw the characters that ours lacks."""
    by_file: dict[str, str] = {}
    for family in [_FONT, *matplotlib.rcParams["font.family"]]:
        by_file.setdefault(findfont(FontProperties(family=[family])), family)
    fonts = list(by_file.values())
    with matplotlib.rc_context({**_STYLE, "font.family": fonts}), warnings.catch_warnings():
        # `label_text` warns once for each label, where Matplotlib would for each character.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def in_shared_style(draw: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Give the shared style to a function whose first parameter is `axes`, however those axes were made."""

    @functools.wraps(draw)
    def draw_in_style(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        axes = arguments[0] if arguments else keywords.get("axes")
        if not isinstance(axes, Axes):
            raise GamutError(f"{draw.__name__} draws on Matplotlib axes. Give it those first, and then the rows.")
        with shared_style():
            _restyle(axes)
            draw(*arguments, **keywords)
        # Matplotlib chooses the kind of font as it saves, which is after our settings have ended.
        figure = axes.figure.figure
        vars(figure)["savefig"] = functools.partial(_save_with_true_type, figure)

    return draw_in_style


def _restyle(axes: Axes) -> None:
    fonts, size = matplotlib.rcParams["font.family"], _STYLE["font.size"]
    # Later ticks are copies of the first.
    first_ticks = [axis.majorTicks[0].label1 for axis in (axes.xaxis, axes.yaxis)]
    for text in [axes.title, axes.xaxis.label, axes.yaxis.label, *first_ticks]:
        text.set(fontfamily=fonts, fontsize=size, usetex=False)
    axes.tick_params(
        labelsize=size, labelfontfamily=fonts, grid_color=_STYLE["grid.color"], grid_linewidth=_STYLE["grid.linewidth"]
    )
    axes.grid(False)
    axes.set_axisbelow(True)
    axes.spines[:].set_linewidth(_STYLE["axes.linewidth"])
    axes.spines[["top", "right"]].set_visible(False)


def _save_with_true_type(figure: Figure, fname: Any, **keywords: Any) -> None:
    """Stands in for the figure's own `savefig`, and so has its parameters."""
    from matplotlib.backends.backend_pdf import PdfPages

    # A file of several pages embeds its fonts only as it closes, and needs the same setting then as now.
    settings = {} if isinstance(fname, PdfPages) else _TRUE_TYPE
    with matplotlib.rc_context(settings):
        type(figure).savefig(figure, fname, **keywords)


def _avoid_ligatures(figure: Figure) -> None:
    """Since 3.11 Matplotlib joins the ff of "payoff", and embeds the font again for it, which doubles a PDF's time."""
    if hasattr(Text, "set_fontfeatures"):
        for text in figure.findobj(Text):
            text.set_fontfeatures(["-liga"])


def _format_of(path: PathLike) -> str:
    _, ending = os.path.splitext(path_text(path))
    return ending.removeprefix(".").lower()


def save_figure(make: Callable[[], Figure], *paths: PathLike) -> None:
    """Make a figure in the shared style, and save it in the format that each path's ending names."""
    formats = [_format_of(path) for path in paths]
    require(set(formats) <= set(_FORMATS), "A figure's name must end in .pdf, .png or .svg.")
    with shared_style():
        figure = make()
        _avoid_ligatures(figure)
        for path, file_format in zip(paths, formats, strict=True):
            with output(path) as file:
                figure.savefig(file, format=file_format)
