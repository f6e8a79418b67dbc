"""Reading the curves in a run's rows, and drawing their means."""

from collections.abc import Callable, Mapping

import numpy as np
import orjson
import pandas
from matplotlib.axes import Axes

from gamut.analysis.estimates import Estimate, mean_with_t_interval
from gamut.benchmarks.learning.measures import window_ends
from gamut.core.arrays import Floats
from gamut.core.errors import require
from gamut.plotting.drawing import LegendEntry, band_opacity, colour, legend_above, line_style
from gamut.plotting.labels import label_log_axis


def rounds_of_windows(table: pandas.DataFrame) -> list[int]:
    require("rounds" in table.attrs, "These rows do not say how many rounds a match had. Set attrs['rounds'].")
    return window_ends(table.attrs["rounds"])


def parsed_curves(texts: "pandas.Series[str]", windows: int) -> pandas.DataFrame:
    """A row for each curve, and a column for each window."""
    # Each curve is a JSON list. Parsing them as one long list is much faster than one by one.
    joined = "".join(texts.tolist()).replace("][", ",")
    return pandas.DataFrame(np.array(orjson.loads(joined), dtype=float).reshape(-1, windows))


def draw_curves(
    axes: Axes,
    rounds: list[int],
    curves: pandas.DataFrame,
    styles: Mapping[str, int],
    estimate: Callable[[Floats], Estimate] = mean_with_t_interval,
) -> None:
    """Each agent's mean with a 95% band. `curves` has a row for each agent and game."""
    legend: list[LegendEntry] = []
    for agent, style in styles.items():
        own = curves[curves.index.get_level_values("agent") == agent]
        mean, low, high = np.array([estimate(window) for window in own.to_numpy().T]).T
        axes.fill_between(rounds, low, high, color=colour(style), alpha=band_opacity(len(styles)), linewidth=0)
        (line,) = axes.plot(rounds, mean, **line_style(style))
        legend.append((line, agent))
    axes.set(xscale="log", xlabel="Round")
    label_log_axis(axes.xaxis, min(rounds), max(rounds))
    axes.grid()
    legend_above(axes, legend)
