"""The solver benchmark's figures. Each draws the rows of `gamut.results` that it is given on the given axes.

An unsolved attempt is censored: it is drawn in a grey band beyond the cap, and counts as slower than every solved one.
"""

import math
from typing import Literal

import numpy as np
import pandas
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, NullLocator, PercentFormatter

from gamut.benchmarks.report.positions import positions
from gamut.benchmarks.solvers.censored import DuelSide, duel, on_common_games, prepared, quartiles
from gamut.core.arrays import Floats
from gamut.core.errors import require
from gamut.plotting.drawing import (
    LegendEntry,
    category_rows,
    colour,
    label_text,
    legend_above,
    line_style,
    marker,
    offset,
    plain_log_labels,
    points_with_ranges,
)
from gamut.plotting.style import GREY

_SECONDS = "CPU seconds"
_MOST_VECTOR_POINTS = 5000
"""A scatter plot with more points is embedded as an image, which keeps its PDF file small."""
_LEAST_RANGE = 20
"""A time axis spans at least this factor."""
_BAND_WIDTH = 0.11
"""The width of the band for unsolved attempts, as a share of the rest of its axis."""


def _axis_start(attempts: pandas.DataFrame) -> float:
    """Where a time axis starts: a little below the shortest time, and well below the cap."""
    return min(float(attempts["seconds"].min()) / 1.5, float(attempts["cap"].max()) / _LEAST_RANGE)


class _TimeAxis:
    """A logarithmic axis. If any attempt is unsolved, it goes up to the cap, and then has a band for those."""

    def __init__(
        self, axes: Axes, attempts: pandas.DataFrame, direction: Literal["x", "y"], label: str = _SECONDS
    ) -> None:
        self.start = _axis_start(attempts)
        self.has_band = not np.isfinite(attempts["seconds"]).all()
        if self.has_band:
            longest = float(attempts["cap"].max())
        else:
            longest = max(float(attempts["seconds"].max()) * 1.2, _LEAST_RANGE * self.start)
        end = longest * (longest / self.start) ** _BAND_WIDTH
        self.band_middle = math.sqrt(longest * end)

        if direction == "x":
            axes.set(xscale="log", xlim=(self.start, end), xlabel=label)
        else:
            axes.set(yscale="log", ylim=(self.start, end), ylabel=label)
        axis = axes.xaxis if direction == "x" else axes.yaxis
        ticks = np.asarray(LogLocator(numticks=6).tick_values(self.start, longest))
        axis.set_ticks(ticks[(ticks >= self.start) & (ticks <= longest)])
        plain_log_labels(axis)

        self.legend: list[LegendEntry] = []
        if self.has_band:
            shade = axes.axvspan if direction == "x" else axes.axhspan
            shade(longest, end, color=GREY, linewidth=0, zorder=0.6)
            self.legend.append((Patch(color=GREY), f"unsolved (cap {longest:g} s)"))

    def place(self, seconds: Floats) -> Floats:
        """Where these times are drawn. An infinite one goes in the middle of the band."""
        return np.where(np.isfinite(seconds), seconds, self.band_middle)


def _attempts(table: pandas.DataFrame) -> pandas.DataFrame:
    attempts = prepared(table)
    require(len(attempts), "There are no runs to draw: the table is empty, or no solver in it applies to its games.")
    return attempts


def _series(attempts: pandas.DataFrame) -> list[tuple[str, pandas.DataFrame]]:
    """The attempts by solver and size, each series named by what sets it apart."""
    varying = [column for column in ("solver", "group") if attempts[column].nunique() > 1]
    series = attempts.groupby(varying or ["group"], sort=False)
    return [(", ".join(map(str, key)), in_series) for key, in_series in series]


def _time_label(attempts: pandas.DataFrame) -> str:
    """A figure's only solver is named on its time axis, since the legend leaves it out."""
    if attempts["solver"].nunique() > 1:
        return _SECONDS
    return f"{label_text(attempts['solver'].iloc[0], most=24)}, {_SECONDS}"


def _legend_columns(attempts: pandas.DataFrame) -> int:
    """Sizes alone are short enough for three columns."""
    return 3 if attempts["solver"].nunique() == 1 else 2


def runtime_quartiles(axes: Axes, table: pandas.DataFrame) -> None:
    """The median and quartiles of the time by distribution, for each size and solver: the GAMUT paper's Figure 2."""
    attempts = _attempts(table)
    rows = category_rows(axes, sorted(set(attempts["distribution"])))
    time_axis = _TimeAxis(axes, attempts, "x", _time_label(attempts))
    series = _series(attempts)
    legend: list[LegendEntry] = []
    for index, (name, in_series) in enumerate(series):
        by_distribution = in_series.groupby("distribution")["seconds"]
        times = np.array([quartiles(seconds.to_numpy()) for _, seconds in by_distribution])
        low, median, high = time_axis.place(times).T
        y = np.array([rows[str(distribution)] for distribution, _ in by_distribution]) + offset(index, len(series))
        markers = points_with_ranges(axes, index, y=y, low=low, middle=median, high=high)
        legend.append((markers, name))
    legend_above(axes, legend + time_axis.legend, _legend_columns(attempts))


def every_run(axes: Axes, table: pandas.DataFrame) -> None:
    """One mark for each run, by distribution: the GAMUT paper's Figure 3."""
    attempts = _attempts(table)
    rows = category_rows(axes, sorted(set(attempts["distribution"])))
    time_axis = _TimeAxis(axes, attempts, "x", _time_label(attempts))
    series = _series(attempts)
    rng = np.random.default_rng(0)
    legend: list[LegendEntry] = []
    for index, (name, in_series) in enumerate(series):
        y = in_series["distribution"].map(rows).to_numpy() + offset(index, len(series))
        jitter = rng.uniform(-0.3, 0.3, len(y)) / len(series)
        marks = axes.scatter(
            time_axis.place(in_series["seconds"].to_numpy()),
            y + jitter,
            s=5,
            marker=marker(index),
            color=colour(index),
            alpha=0.65,
            linewidths=0,
            rasterized=len(attempts) > _MOST_VECTOR_POINTS,
        )
        legend.append((marks, name))
    legend_above(axes, legend + time_axis.legend, _legend_columns(attempts))


def _side_text(side: DuelSide) -> str:
    text = f"{label_text(side.solver, most=22)}: wins {side.wins:.0%}, times out {side.timeouts:.0%}"
    if side.unsolved > side.timeouts:
        text += f", fails {side.unsolved - side.timeouts:.0%}"
    return text


def solver_against_solver(axes: Axes, table: pandas.DataFrame, first: str, second: str) -> None:
    """Each game's time under two solvers, with wins, timeouts and rank correlation: the GAMUT paper's Figure 4."""
    attempts = _attempts(table[table["solver"].isin([first, second])])
    result = duel(attempts, first, second)
    x_axis = _TimeAxis(axes, attempts, "x", f"{label_text(first)}, {_SECONDS}")
    y_axis = _TimeAxis(axes, attempts, "y", f"{label_text(second)}, {_SECONDS}")
    diagonal = [x_axis.start, x_axis.band_middle]
    axes.plot(diagonal, diagonal, color="#888888", linewidth=0.6)
    axes.scatter(
        x_axis.place(result.first.seconds),
        y_axis.place(result.second.seconds),
        s=7,
        color=colour(0),
        alpha=0.6,
        linewidths=0,
        rasterized=result.games > _MOST_VECTOR_POINTS,
    )
    axes.set_box_aspect(1)

    correlation = "undefined" if math.isnan(result.rank_correlation) else f"{result.rank_correlation:.2f}"
    summary = f"{result.games} games; rank correlation {correlation}"
    if x_axis.has_band:
        summary += "; grey: unsolved"
    title = "\n".join([_side_text(result.first), _side_text(result.second), summary])
    axes.set_title(title, loc="right", fontsize=6.5)


def _cumulative_shares(
    axes: Axes, table: pandas.DataFrame, values: pandas.DataFrame, *, start: float, end: float, label: str
) -> None:
    """Draw the share of games whose value is at most x. `values` has a row per game and a column per solver."""
    games = len(values)
    legend: list[LegendEntry] = []
    for solver, index in positions(table, "solver", values.columns).items():
        reached = np.sort(values[solver][np.isfinite(values[solver])])
        # The curve starts at zero, steps up at each value, and stays level from the last one to the end.
        counts = np.append(np.arange(len(reached) + 1), len(reached))
        (curve,) = axes.step([start, *reached, end], counts / max(games, 1), where="post", **line_style(index))
        legend.append((curve, solver))
    axes.set(xscale="log", xlim=(start, end), ylim=(0, 1.02), xlabel=label, ylabel=f"Share of {games} games")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    plain_log_labels(axes.xaxis)
    axes.grid()
    legend_above(axes, legend)


def solved_within_time(axes: Axes, table: pandas.DataFrame) -> None:
    """The share of games that each solver solves within a given time, on the games that all of them have run on."""
    attempts = _attempts(table)
    seconds = on_common_games(attempts)
    cap = float(attempts["cap"].max())
    _cumulative_shares(axes, table, seconds, start=_axis_start(attempts), end=cap, label=f"Solved within ({_SECONDS})")


def performance_profile(axes: Axes, table: pandas.DataFrame) -> None:
    """The share of games that each solver solves within a factor of the best (Dolan and More 2002)."""
    seconds = on_common_games(_attempts(table))
    ratios = seconds.div(seconds.min(axis=1), axis=0)
    largest_finite = np.nan_to_num(ratios.to_numpy(), nan=1, posinf=1).max(initial=1)
    end = max(1.5 * largest_finite, 10)
    _cumulative_shares(axes, table, ratios, start=1, end=end, label="Solved within this factor of the fastest")


def _join_families(axes: Axes, index: int, sizes: pandas.DataFrame, x: Floats, y: Floats) -> None:
    """Join the sizes with the same players, or those with the same actions if no two have the same players."""
    shared_column = "actions" if sizes["players"].is_unique else "players"
    families = sizes[shared_column].to_numpy()
    for family in set(families):
        axes.plot(x[families == family], y[families == family], linewidth=0.8, **line_style(index))


def growth_with_size(axes: Axes, table: pandas.DataFrame) -> None:
    """Each solver's median and quartiles at each size. Lines join sizes that differ only in players or in actions."""
    attempts = _attempts(table)
    time_axis = _TimeAxis(axes, attempts, "y")
    sizes = attempts.drop_duplicates("size").set_index("size")
    span = max(sizes["payoffs"].max() / sizes["payoffs"].min(), 2)
    solvers = positions(table, "solver", attempts["solver"].unique())
    legend: list[LegendEntry] = []
    for rank, (solver, index) in enumerate(solvers.items()):
        by_size = attempts[attempts["solver"] == solver].groupby("size", sort=False)["seconds"]
        own_sizes = sizes.loc[[size for size, _ in by_size]]
        times = np.array([quartiles(seconds.to_numpy()) for _, seconds in by_size])
        low, median, high = time_axis.place(times).T
        # The solvers stand side by side at each size. On a logarithmic axis such a shift is a factor.
        shift = span ** (0.15 * offset(rank, len(solvers)))
        x = own_sizes["payoffs"].to_numpy() * shift
        axes.vlines(x, low, high, color=colour(index), linewidth=0.8)
        (markers,) = axes.plot(x, median, marker(index), color=colour(index), markersize=3.5)
        legend.append((markers, solver))
        _join_families(axes, index, own_sizes, x, median)

    axes.set(xscale="log", xlabel="Players x actions, placed by the number of payoffs")
    labelled = sizes.drop_duplicates("payoffs")
    axes.set_xticks(labelled["payoffs"].to_numpy(), list(labelled.index), rotation=45 if len(labelled) > 3 else 0)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.margins(x=0.1)
    axes.grid(axis="y")
    legend_above(axes, legend + time_axis.legend)
