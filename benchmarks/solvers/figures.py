"""The solver benchmark's figures. Each draws the rows of `gamut.results` that it is given on the given axes.

An unsolved attempt is censored: it is drawn in a grey band beyond the cap, and counts as slower than every solved one.
"""

import math
from typing import NamedTuple

import numpy as np
import pandas
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from gamut.benchmarks.report.tables import Share, cell_text
from gamut.benchmarks.solvers.attempts import action_counts, prepared, solvers_of
from gamut.benchmarks.solvers.censored import Duels, DuelSide, on_common_games, quartiles
from gamut.benchmarks.solvers.time_axis import SECONDS, TimeAxis, TimeRange
from gamut.core.arrays import Floats
from gamut.core.errors import counted, require
from gamut.plotting.drawing import (
    MOST_VECTOR_POINTS,
    LegendEntry,
    category_rows,
    colour,
    legend_above,
    line_style,
    marker,
    offset,
    point_style,
    points_with_ranges,
    tint,
)
from gamut.plotting.labels import label_log_axis, label_text
from gamut.plotting.style import in_shared_style

_MOST_STEPS = 2000
"""A curve with more has only so many drawn, which no eye can tell from all of them."""
_SHARE_TICKS = 5
_LOG_OF_LARGEST_TABLE = np.log(2.0**40)
_LONGEST_NAME_BESIDE_THE_UNIT = 24


def _attempts(table: pandas.DataFrame) -> pandas.DataFrame:
    attempts = prepared(table)
    require(len(attempts), "There are no runs to draw: the table is empty, or no solver in it applies to its games.")
    return attempts


class _Series(NamedTuple):
    """One solver's attempts at one size."""

    name: str
    style: int
    fill: float
    attempts: pandas.DataFrame


def _series(attempts: pandas.DataFrame) -> list[_Series]:
    """Each is named by what sets it apart. The markers of the first size are solid, and those of the last hollow."""
    solvers, sizes = solvers_of(attempts), list(attempts["group"].unique())
    fills = dict(zip(sizes, np.linspace(1, 0, len(sizes)).tolist(), strict=True))
    found = []
    for solver, style in solvers.items():
        for size, own in attempts[attempts["solver"] == solver].groupby("group", sort=False):
            if len(solvers) == 1:
                name = str(size)
            elif len(sizes) == 1:
                name = solver
            else:
                name = f"{solver}, {size}"
            found.append(_Series(name, style, fills[size], own))
    return found


def _by_distribution(
    axes: Axes, table: pandas.DataFrame, axis_of: pandas.DataFrame | None
) -> tuple[list[_Series], dict[str, int], TimeAxis]:
    """Set up a row for each distribution, and the axis of times."""
    attempts = _attempts(table)
    everything = attempts if axis_of is None else pandas.concat([_attempts(axis_of), attempts])
    rows = category_rows(axes, sorted(everything["distribution"].unique()))
    # The time axis names what the legend leaves out.
    solvers, sizes = attempts["solver"].unique(), attempts["group"].unique()
    label = SECONDS
    if len(solvers) == 1:
        separator = ", " if len(solvers[0]) <= _LONGEST_NAME_BESIDE_THE_UNIT else "\n"
        label = f"{label_text(solvers[0])}{separator}{SECONDS}"
    elif len(sizes) == 1:
        label = f"{SECONDS} at {sizes[0]}"
    return _series(attempts), rows, TimeAxis(axes, everything, "x", label)


@in_shared_style
def runtime_quartiles(axes: Axes, table: pandas.DataFrame, *, axis_of: pandas.DataFrame | None = None) -> None:
    """The median and quartiles of the time by distribution, for each size and solver: the GAMUT paper's Figure 2.

    The axes have room for the rows of `axis_of` too. Give several panels the same, and they can be compared.
    """
    all_series, rows, time_axis = _by_distribution(axes, table, axis_of)
    legend: list[LegendEntry] = []
    for position, series in enumerate(all_series):
        by_distribution = series.attempts.groupby("distribution")["seconds"]
        times = {rows[str(distribution)]: quartiles(seconds.to_numpy()) for distribution, seconds in by_distribution}
        low, median, high = time_axis.place(np.array(list(times.values()))).T
        y = np.array(list(times)) + offset(position, len(all_series))
        markers = points_with_ranges(axes, series.style, y=y, low=low, middle=median, high=high, fill=series.fill)
        legend.append((markers, series.name))
    legend_above(axes, legend + time_axis.legend)


@in_shared_style
def every_run(axes: Axes, table: pandas.DataFrame, *, axis_of: pandas.DataFrame | None = None) -> None:
    """One mark for each run, by distribution: the GAMUT paper's Figure 3. `axis_of` is as in `runtime_quartiles`."""
    all_series, rows, time_axis = _by_distribution(axes, table, axis_of)
    rng = np.random.default_rng(0)
    legend: list[LegendEntry] = []
    for position, series in enumerate(all_series):
        y = series.attempts["distribution"].map(rows).to_numpy() + offset(position, len(all_series))
        jitter = rng.uniform(-0.3, 0.3, len(y)) / len(all_series)
        marks = axes.scatter(
            time_axis.place(series.attempts["seconds"].to_numpy()),
            y + jitter,
            s=5,
            marker=marker(series.style),
            facecolors=tint(colour(series.style), series.fill),
            edgecolors=colour(series.style),
            linewidths=0 if series.fill == 1 else 0.4,
            alpha=0.7,
            rasterized=len(table) > MOST_VECTOR_POINTS,
        )
        legend.append((marks, series.name))
    legend_above(axes, legend + time_axis.legend)


def _side_text(side: DuelSide) -> str:
    text = f"{label_text(side.solver)}\nwins {cell_text(side.wins)}, times out {cell_text(side.timeouts)}"
    if side.failures.part:
        text += f", fails {cell_text(side.failures)}"
    return text


@in_shared_style
def solver_against_solver(axes: Axes, table: pandas.DataFrame, first: str, second: str) -> None:
    """Each game's time under two solvers, with wins, timeouts and rank correlation: the GAMUT paper's Figure 4."""
    attempts = _attempts(table[table["solver"].isin([first, second])])
    duel = Duels(attempts).between(first, second)
    x_axis = TimeAxis(axes, attempts, "x", f"{SECONDS} of {_side_text(duel.first)}")
    y_axis = TimeAxis(axes, attempts, "y", f"{SECONDS} of {_side_text(duel.second)}")
    diagonal = [x_axis.start, x_axis.band_middle]
    axes.plot(diagonal, diagonal, color="#888888", linewidth=0.6)
    axes.scatter(
        x_axis.place(duel.first.seconds),
        y_axis.place(duel.second.seconds),
        s=7,
        color="#333333",
        alpha=0.5,
        linewidths=0,
        rasterized=duel.games > MOST_VECTOR_POINTS,
    )
    axes.set_box_aspect(1)
    correlation = "undefined" if math.isnan(duel.rank_correlation) else f"{duel.rank_correlation:z.2f}"
    summary = f"{counted(duel.games, 'game')}; rank correlation {correlation}"
    axes.set_title(f"{summary}; grey: unsolved" if x_axis.has_band else summary)


def _common_seconds(attempts: pandas.DataFrame) -> pandas.DataFrame:
    seconds = on_common_games(attempts)
    require(len(seconds), "No game was attempted by all these solvers. Select some that ran on the same games.")
    return seconds


def _cumulative_counts(
    axes: Axes, attempts: pandas.DataFrame, values: pandas.DataFrame, *, start: float, end: float, label: str
) -> None:
    """Draw the share of games whose value is at most x. `values` has a row per game and a column per solver."""
    games = len(values)
    legend: list[LegendEntry] = []
    for solver, style in solvers_of(attempts).items():
        reached = np.sort(values[solver][np.isfinite(values[solver])])
        steps = reached[:: math.ceil(games / _MOST_STEPS)]
        # The even points give the markers somewhere to go where the curve is level.
        x = np.unique([*steps, *np.geomspace(start, end, 100)])
        shares = np.searchsorted(reached, x, side="right") / games
        (curve,) = axes.plot(x, shares, drawstyle="steps-post", **line_style(style))
        legend.append((curve, solver))
    # The axis starts below zero, so that a solver that solves nothing can be seen.
    axes.set(xscale="log", xlim=(start, end), ylim=(-0.03, 1.03), xlabel=label, ylabel="Games")
    counts = np.unique(np.linspace(0, games, _SHARE_TICKS).round().astype(int)).tolist()
    axes.set_yticks([count / games for count in counts], [cell_text(Share(count, games)) for count in counts])
    label_log_axis(axes.xaxis, start, end)
    axes.grid()
    legend_above(axes, legend)


@in_shared_style
def solved_within_time(axes: Axes, table: pandas.DataFrame) -> None:
    """The share of games that each solver solves within a given time, on the games that all of them have run on."""
    attempts = _attempts(table)
    start, end, _ = TimeRange.of(attempts)
    _cumulative_counts(
        axes, attempts, _common_seconds(attempts), start=start, end=end, label=f"Solved within ({SECONDS})"
    )


@in_shared_style
def performance_profile(axes: Axes, table: pandas.DataFrame) -> None:
    """The share of games that each solver solves within a factor of the best (Dolan and More 2002)."""
    attempts = _attempts(table)
    seconds = _common_seconds(attempts)
    ratios = seconds.div(seconds.min(axis=1), axis=0)
    largest_finite = np.nan_to_num(ratios.to_numpy(), nan=1, posinf=1).max(initial=1)
    end = max(1.5 * largest_finite, 10)
    _cumulative_counts(axes, attempts, ratios, start=1, end=end, label="Solved within this factor of the fastest")


def _join_families(axes: Axes, style: int, sizes: pandas.DataFrame, x: Floats, y: Floats) -> None:
    """Join the sizes with the same players, or those with the same actions if no two have the same players."""
    shared_column = "actions" if sizes["players"].is_unique else "players"
    families = sizes[shared_column].to_numpy()
    for family in np.unique(families):
        axes.plot(x[families == family], y[families == family], color=colour(style), linewidth=0.7)


@in_shared_style
def growth_with_size(axes: Axes, table: pandas.DataFrame) -> None:
    """Each solver's median and quartiles at each size. Lines join sizes that differ only in players or in actions."""
    attempts = _attempts(table)
    time_axis = TimeAxis(axes, attempts, "y")
    sizes = attempts.drop_duplicates("size").set_index("size")
    # By their tables, games of hundreds of players would crowd all smaller ones into one corner.
    have_tables = sizes["log_payoffs"].max() <= _LOG_OF_LARGEST_TABLE
    sizes["place"] = np.exp(sizes["log_payoffs"]) if have_tables else [sum(action_counts(size)) for size in sizes.index]
    span = max(sizes["place"].max() / sizes["place"].min(), 2)
    solvers = solvers_of(attempts)
    legend: list[LegendEntry] = []
    for position, (solver, style) in enumerate(solvers.items()):
        by_size = attempts[attempts["solver"] == solver].groupby("size", sort=False)["seconds"]
        own_sizes = sizes.loc[[size for size, _ in by_size]]
        times = np.array([quartiles(seconds.to_numpy()) for _, seconds in by_size])
        low, median, high = time_axis.place(times).T
        # The solvers stand side by side at each size. On a logarithmic axis such a shift is a factor.
        shift = span ** (0.15 * offset(position, len(solvers)))
        x = own_sizes["place"].to_numpy() * shift
        axes.vlines(x, low, high, color=colour(style), linewidth=0.8)
        (markers,) = axes.plot(x, median, **point_style(style))
        legend.append((markers, solver))
        _join_families(axes, style, own_sizes, x, median)

    measure = "the number of payoffs" if have_tables else "all players' actions together"
    axes.set(xscale="log", xlabel=f"Players x actions, placed by {measure}")
    labelled = sizes.drop_duplicates("place")
    axes.set_xticks(labelled["place"].to_numpy(), list(labelled.index), rotation=45 if len(labelled) > 3 else 0)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.margins(x=0.1)
    axes.grid(axis="y")
    legend_above(axes, legend + time_axis.legend)
