"""The figure of time against a parameter or feature of the games."""

import numpy as np
import pandas
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from gamut.benchmarks.solvers.attempts import prepared, solvers_of
from gamut.benchmarks.solvers.censored import quartiles
from gamut.benchmarks.solvers.hardness.correlations import by_game, with_values
from gamut.benchmarks.solvers.time_axis import TimeAxis
from gamut.core.errors import did_you_mean, require
from gamut.core.spelling import option
from gamut.plotting.drawing import MOST_VECTOR_POINTS, LegendEntry, colour, legend_above, line_style, marker
from gamut.plotting.labels import label_text
from gamut.plotting.style import in_shared_style

_MOST_BINS = 10
_FEWEST_GAMES_A_BIN = 5


def time_against(axes: Axes, table: pandas.DataFrame, column: str) -> None:
    """Each game's time against one of its parameters or features, with a line through each solver's medians.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        Where to draw.
    table : pandas.DataFrame
        Rows of a solver benchmark, best of one size. Games that have no value in the column are left out.
    column : str
        A column of numbers that belong to the game, such as "r" or "potential_distance".

    Examples
    --------
    >>> import gamut
    >>> from matplotlib.figure import Figure
    >>> table = gamut.bench_solvers(["lemke-howson"], games=["CovariantGame-Rand"], size="2x5", instances=10)
    >>> axes = Figure().add_subplot()
    >>> gamut.plots.time_against(axes, table, "r")
    >>> axes.get_xlabel()
    'r'
    """
    hint = did_you_mean(str(column), map(str, table.columns)) or " Give a parameter or a feature of its games."
    require(column in table, f"The table has no column {column!r}.{hint}")
    attempts = with_values(prepared(table), by_game(table, table[[column]])[column])
    require(len(attempts), f"No attempt has a number in {column}. Features need a run with {option('features')}.")
    time_against_values(axes, attempts, column)


@in_shared_style
def time_against_values(axes: Axes, attempts: pandas.DataFrame, label: str) -> None:
    """For prepared attempts that have the column `value`."""
    time_axis = TimeAxis(axes, attempts, "y")
    legend: list[LegendEntry] = []
    for solver, style in solvers_of(attempts).items():
        own = attempts[attempts["solver"] == solver]
        axes.scatter(
            own["value"],
            time_axis.place(own["seconds"].to_numpy()),
            s=4,
            marker=marker(style),
            color=colour(style),
            alpha=0.35,
            linewidths=0,
            rasterized=len(attempts) > MOST_VECTOR_POINTS,
        )
        bins = [in_bin for _, in_bin in own.groupby(_bin_numbers(own["value"]))]
        _, medians, _ = np.transpose([quartiles(in_bin["seconds"].to_numpy()) for in_bin in bins])
        middles = [in_bin["value"].median() for in_bin in bins]
        (line,) = axes.plot(middles, time_axis.place(medians), **line_style(style))
        line.set_markevery(None)
        legend.append((line, solver))
    if (attempts["value"] % 1 == 0).all():
        axes.xaxis.set_major_locator(MaxNLocator(nbins="auto", integer=True))
    axes.set_xlabel(label_text(label))
    axes.grid(axis="y")
    legend_above(axes, legend + time_axis.legend)


def _bin_numbers(values: "pandas.Series[float]") -> "pandas.Series[float]":
    """Bins of about equally many games, with equal values always in the same one."""
    bins = min(max(len(values) // _FEWEST_GAMES_A_BIN, 1), _MOST_BINS)
    return (values.rank() - 1) * bins // len(values)
