"""Making a figure as large as its axes and their labels need. Matplotlib's layouts would shrink the axes instead."""

from collections.abc import Callable

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

COLUMN_WIDTH = 3.4
"""The width of one column of a two-column paper. All lengths here are in inches."""
_PADDING = 0.05
_MEASURING_DPI = 220


def fitted_figure(draw: Callable[[Axes], object], height: float, least_width: float) -> Figure:
    """A figure of one column, or wider if its labels would leave its axes under `least_width`.

    `height` is that of the axes alone.
    """
    figure = Figure(figsize=(least_width, height), dpi=_MEASURING_DPI)
    figure.set_layout_engine("none")
    FigureCanvasAgg(figure)
    axes = figure.add_axes((0, 0, 1, 1))
    draw(axes)

    def in_inches(box: Bbox | None) -> Bbox:
        return (box or Bbox.from_bounds(0, 0, 0, 0)).transformed(figure.dpi_scale_trans.inverted())

    # The legend and the labels of the axes may be longer than the axes, so they are measured apart.
    outer = in_inches(axes.get_tightbbox(bbox_extra_artists=list(axes.texts), for_layout_only=True))
    legend = axes.get_legend()
    legend_box = in_inches(legend.get_window_extent() if legend else None)
    x_label = in_inches(axes.xaxis.label.get_window_extent())
    y_label = in_inches(axes.yaxis.label.get_window_extent())

    left, bottom = _PADDING - outer.x0, _PADDING - outer.y0
    right = _PADDING + outer.x1 - least_width
    top = _PADDING + max(outer.y1, legend_box.y1) - height
    axes_width = max(
        least_width,
        COLUMN_WIDTH - left - right,
        legend_box.width + _PADDING - left,
        x_label.width + 2 * _PADDING - left - right,
    )
    axes_height = max(height, y_label.height)

    width, whole_height = left + axes_width + right, bottom + axes_height + top
    figure.set_size_inches(width, whole_height)
    axes.set_position((left / width, bottom / whole_height, axes_width / width, axes_height / whole_height))
    # A label that is longer than the axes runs on under the wider margin.
    half_label = x_label.width / 2 + _PADDING
    middle = min(max(left + axes_width / 2, half_label), width - half_label)
    axes.xaxis.label.set_x((middle - left) / axes_width)
    return figure
