"""The solver benchmark's figures. Each draws the rows of `gamut.results` that it is given on the given axes.

An unsolved run is censored: it is drawn in a grey band beyond the cap, and counts as slower than every solved one.
"""

import math

import numpy as np
import pandas
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, NullLocator, PercentFormatter

from gamut.benchmarks.solvers.censored import duel, on_common_games, prepared, quartiles
from gamut.core.arrays import Floats
from gamut.core.errors import require
from gamut.plotting.drawing import (
    category_rows,
    colour,
    label_text,
    legend_above,
    line_style,
    marker,
    offset,
    plain_log_labels,
    positions,
)

_SECONDS = "CPU seconds"
_MOST_VECTOR_POINTS = 5000


class _TimeAxis:
    """A logarithmic axis. If any run is unsolved, it goes up to the cap, and then has a band for those."""

    def __init__(self, axes: Axes, runs: pandas.DataFrame, direction: str, label: str = _SECONDS) -> None:
        cap, solved = float(runs["cap"].max()), runs["seconds"][np.isfinite(runs["seconds"])]
        self.low = min(float(solved.min()) / 1.5 if len(solved) else cap, cap / 20)
        censored = len(solved) < len(runs)
        if not censored:
            cap = max(float(solved.max()) * 1.2, 20 * self.low)
        high = cap * (cap / self.low) ** 0.11
        self.beyond = math.sqrt(cap * high)
        axis = axes.xaxis if direction == "x" else axes.yaxis
        axes.set(**{f"{direction}scale": "log", f"{direction}lim": (self.low, high), f"{direction}label": label})
        ticks = np.asarray(LogLocator(numticks=6).tick_values(self.low, cap))
        axis.set_ticks(ticks[(ticks >= self.low) & (ticks <= cap)])
        plain_log_labels(axis)
        if censored:
            (axes.axvspan if direction == "x" else axes.axhspan)(cap, high, color="#D8D8D8", linewidth=0, zorder=0.6)
        self.legend = [(Patch(color="#D8D8D8"), f"unsolved (cap {cap:g} s)")] * censored

    def __call__(self, seconds: Floats) -> Floats:
        return np.where(np.isfinite(seconds), seconds, self.beyond)


def _runs(table: pandas.DataFrame) -> pandas.DataFrame:
    runs = prepared(table)
    require(len(runs), "There are no runs to draw: the table is empty, or no solver in it applies to its games.")
    return runs


def _series(runs: pandas.DataFrame) -> list[tuple[str, pandas.DataFrame]]:
    """The runs by solver and size, each named by what sets it apart."""
    varying = [column for column in ("solver", "group") if runs[column].nunique() > 1] or ["group"]
    return [(", ".join(map(str, key)), part) for key, part in runs.groupby(varying, sort=False)]


def _time_label(runs: pandas.DataFrame) -> str:
    return f"{label_text(runs['solver'].iloc[0], 24)}, {_SECONDS}" if runs["solver"].nunique() == 1 else _SECONDS


def runtime_quartiles(axes: Axes, table: pandas.DataFrame) -> None:
    """The median and quartiles of the time by distribution, for each size and solver: the GAMUT paper's Figure 2."""
    runs = _runs(table)
    rows, place = category_rows(axes, sorted(set(runs["distribution"]))), _TimeAxis(axes, runs, "x", _time_label(runs))
    series, legend = _series(runs), []
    for index, (name, part) in enumerate(series):
        groups = {rows[str(key)]: quartiles(some.to_numpy()) for key, some in part.groupby("distribution")["seconds"]}
        low, median, high = place(np.array(list(groups.values()))).T
        y = np.array(list(groups)) + offset(index, len(series))
        axes.hlines(y, low, high, color=colour(index), linewidth=1.1)
        legend.append((axes.plot(median, y, marker(index), color=colour(index), markersize=3)[0], name))
    legend_above(axes, [*legend, *place.legend], 3 if runs["solver"].nunique() == 1 else 2)


def every_run(axes: Axes, table: pandas.DataFrame) -> None:
    """One mark for each run, by distribution: the GAMUT paper's Figure 3."""
    runs = _runs(table)
    rows, place = category_rows(axes, sorted(set(runs["distribution"]))), _TimeAxis(axes, runs, "x", _time_label(runs))
    series, legend, rng = _series(runs), [], np.random.default_rng(0)
    for index, (name, part) in enumerate(series):
        y = part["distribution"].map(rows).to_numpy() + offset(index, len(series))
        y += rng.uniform(-0.3, 0.3, len(y)) / len(series)
        style = {"s": 5, "color": colour(index), "alpha": 0.65, "rasterized": len(runs) > _MOST_VECTOR_POINTS}
        x = place(part["seconds"].to_numpy())
        legend.append((axes.scatter(x, y, marker=marker(index), linewidths=0, **style), name))  # type: ignore[arg-type]
    legend_above(axes, [*legend, *place.legend], 3 if runs["solver"].nunique() == 1 else 2)


def solver_against_solver(axes: Axes, table: pandas.DataFrame, first: str, second: str) -> None:
    """Each game's time under two solvers, with wins, timeouts and rank correlation: the GAMUT paper's Figure 4."""
    runs = _runs(table[table["solver"].isin([first, second])])
    seconds, result = duel(runs, first, second)
    across = _TimeAxis(axes, runs, "x", f"{label_text(first)}, {_SECONDS}")
    up = _TimeAxis(axes, runs, "y", f"{label_text(second)}, {_SECONDS}")
    axes.plot([across.low, across.beyond], [across.low, across.beyond], color="#888888", linewidth=0.6)
    x, y = across(seconds[first].to_numpy()), up(seconds[second].to_numpy())
    axes.scatter(x, y, s=7, color=colour(0), alpha=0.6, linewidths=0, rasterized=len(x) > _MOST_VECTOR_POINTS)
    axes.set_box_aspect(1)
    lines = [
        f"{label_text(name, 22)}: wins {wins:.0%}, times out {late:.0%}" + f", fails {lost - late:.0%}" * (lost > late)
        for name, wins, late, lost in zip((first, second), result.wins, result.timeouts, result.unsolved, strict=True)
    ]
    correlation = "undefined" if math.isnan(result.rank_correlation) else f"{result.rank_correlation:.2f}"
    summary = f"{len(x)} games; rank correlation {correlation}" + "; grey: unsolved" * bool(across.legend)
    axes.set_title("\n".join([*lines, summary]), loc="right", fontsize=6.5)


def _shares(
    axes: Axes, table: pandas.DataFrame, values: pandas.DataFrame, start: float, end: float, label: str
) -> None:
    """For each column, the share of all rows whose value is at most x."""
    legend = []
    for name, index in positions(table, "solver", values.columns).items():
        reached = np.sort(values[name][np.isfinite(values[name])])
        heights = np.append(np.arange(len(reached) + 1), len(reached)) / max(len(values), 1)
        legend.append((axes.step([start, *reached, end], heights, where="post", **line_style(index))[0], str(name)))
    axes.set(xscale="log", xlim=(start, end), ylim=(0, 1.02), xlabel=label, ylabel=f"Share of {len(values)} games")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    plain_log_labels(axes.xaxis)
    axes.grid()
    legend_above(axes, legend)


def solved_within_time(axes: Axes, table: pandas.DataFrame) -> None:
    """The share of games that each solver solves within a given time, on the games that all of them have run on."""
    runs = _runs(table)
    cap = float(runs["cap"].max())
    _shares(
        axes,
        table,
        on_common_games(runs),
        min(float(runs["seconds"].min()) / 1.5, cap / 20),
        cap,
        f"Solved within ({_SECONDS})",
    )


def performance_profile(axes: Axes, table: pandas.DataFrame) -> None:
    """The share of games that each solver solves within a factor of the best (Dolan and More 2002)."""
    seconds = on_common_games(_runs(table))
    ratios = seconds.div(seconds.min(axis=1), axis=0)
    widest = np.nan_to_num(ratios.to_numpy(), nan=1, posinf=1).max(initial=1)
    _shares(axes, table, ratios, 1, max(1.5 * widest, 10), "Solved within this factor of the fastest")


def growth_with_size(axes: Axes, table: pandas.DataFrame) -> None:
    """Each solver's median and quartiles at each size. Lines join sizes that differ only in players or in actions."""
    runs = _runs(table)
    place, legend = _TimeAxis(axes, runs, "y"), []
    sizes = runs.drop_duplicates("size").set_index("size")
    solvers, span = sorted(set(runs["solver"])), max(sizes["payoffs"].max() / sizes["payoffs"].min(), 2)
    for rank, (name, index) in enumerate(positions(table, "solver", solvers).items()):
        found = runs[runs["solver"] == name].groupby("size", sort=False)["seconds"]
        points = sizes.loc[[size for size, _ in found]]
        low, median, high = place(np.array([quartiles(some.to_numpy()) for _, some in found])).T
        x = points["payoffs"].to_numpy() * span ** (0.15 * offset(rank, len(solvers)))
        axes.vlines(x, low, high, color=colour(index), linewidth=0.8)
        legend.append((axes.plot(x, median, marker(index), color=colour(index), markersize=3.5)[0], name))
        family = points["actions" if points["players"].is_unique else "players"].to_numpy()
        for value in set(family):
            axes.plot(x[family == value], median[family == value], linewidth=0.8, **line_style(index))
    axes.set(xscale="log", xlabel="Players x actions, placed by the number of payoffs")
    shown = sizes.drop_duplicates("payoffs")
    axes.set_xticks(shown["payoffs"].to_numpy(), list(shown.index), rotation=45 if len(shown) > 3 else 0)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.margins(x=0.1)
    axes.grid(axis="y")
    legend_above(axes, [*legend, *place.legend])
