"""The logarithmic axis of times that the solvers' figures share."""

import math
from typing import Literal, NamedTuple

import numpy as np
import pandas
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from gamut.core.arrays import Floats
from gamut.plotting.drawing import LegendEntry
from gamut.plotting.labels import label_log_axis
from gamut.plotting.style import GREY

SECONDS = "CPU seconds"
_LEAST_RANGE = 20
"""A time axis spans at least this factor."""
_BAND_WIDTH = 0.11
"""The width of the band for unsolved attempts, as a share of the rest of its axis."""


class TimeRange(NamedTuple):
    """From a little below the shortest time to the longest. If any attempt is unsolved, it goes up to the cap."""

    start: float
    longest: float
    has_band: bool

    @classmethod
    def of(cls, attempts: pandas.DataFrame) -> "TimeRange":
        cap = float(attempts["cap"].max())
        solved = attempts["seconds"][np.isfinite(attempts["seconds"])].to_numpy()
        start = float(min(solved.min(initial=np.inf) / 1.5, cap / _LEAST_RANGE))
        if len(solved) < len(attempts):
            return cls(start, float(solved.max(initial=cap)), has_band=True)
        return cls(start, max(float(solved.max()) * 1.2, _LEAST_RANGE * start), has_band=False)


class TimeAxis:
    """Sets up one axis for the times of some attempts, with a grey band beyond the cap for the unsolved."""

    def __init__(
        self, axes: Axes, attempts: pandas.DataFrame, direction: Literal["x", "y"], label: str = SECONDS
    ) -> None:
        self.start, longest, self.has_band = TimeRange.of(attempts)
        end = longest * (longest / self.start) ** _BAND_WIDTH if self.has_band else longest
        self.band_middle = math.sqrt(longest * end)

        if direction == "x":
            axes.set(xscale="log", xlim=(self.start, end), xlabel=label)
        else:
            axes.set(yscale="log", ylim=(self.start, end), ylabel=label)
        label_log_axis(axes.xaxis if direction == "x" else axes.yaxis, self.start, longest)

        self.legend: list[LegendEntry] = []
        if self.has_band:
            shade = axes.axvspan if direction == "x" else axes.axhspan
            shade(longest, end, color=GREY, linewidth=0, zorder=0.6)
            self.legend.append((Patch(color=GREY), f"unsolved (cap {attempts['cap'].max():g} s)"))

    def place(self, seconds: Floats) -> Floats:
        """Where these times are drawn. An infinite one goes in the middle of the band."""
        return np.where(np.isfinite(seconds), seconds, self.band_middle)
