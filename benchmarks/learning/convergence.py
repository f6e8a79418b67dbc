"""A report's section on whether play comes to an equilibrium, and how good an outcome it reaches."""

import itertools
from functools import partial
from typing import Literal, get_args

import numpy as np
import pandas
from matplotlib.axes import Axes

from gamut.benchmarks.learning.comparing import (
    agents_of,
    by_game,
    comparable_matches_to_draw,
    comparable_rows,
    finished_matches,
    has_measure,
)
from gamut.benchmarks.learning.curves import draw_curves, parsed_curves, rounds_of_windows
from gamut.benchmarks.learning.sizes import MOST_SIZES, by_size, require_one_size
from gamut.benchmarks.learning.tables import means_table
from gamut.benchmarks.report.contents import Item, Plot, Section
from gamut.benchmarks.report.tables import ReportTable
from gamut.core.checks import one_of
from gamut.core.errors import require
from gamut.plotting.labels import label_text
from gamut.plotting.style import in_shared_style

Gap = Literal["cce_gap", "nash_conv"]

_GAP_NAMES: dict[Gap, str] = {"cce_gap": "Coarse-correlated gap", "nash_conv": "NashConv"}
_MEASURES = ("welfare", "optimal_share", "cce_gap", "nash_conv")
_LINEAR_BELOW = 1e-3
"""The axis is logarithmic above this, and so can show 0 too."""


def convergence_section(table: pandas.DataFrame) -> Section:
    """Rows that are older than these measures, or a user's own, may have none of them."""
    played = table[table["status"] == "played"]
    if not (has_measure(played, "cce_gap") and played["cce_gap"].notna().any()):
        return Section("Convergence", [])
    paragraphs = []
    if older := int(played["cce_gap"].isna().sum()):
        paragraphs.append(f"This leaves out {older:,} of the matches, whose rows do not have these measures.")
    measured = table[(table["status"] != "played") | table["cce_gap"].notna()]
    sizes = by_size(measured)
    items: list[Item] = []
    if len(sizes) > MOST_SIZES:
        paragraphs.append("There are too many sizes to draw curves for each. gamut.plots.convergence_curves draws one.")
    elif "rounds" in table.attrs:
        items += [plot for size, rows in sizes.items() for plot in _plots(size, rows)]
    return Section("Convergence", [*items, _table(sizes)], paragraphs)


def _plots(size: str, table: pandas.DataFrame) -> list[Plot]:
    comparable = comparable_rows(table)
    if not (comparable["row_agent"] == comparable["col_agent"]).any():
        return []
    return [
        Plot(
            name=f"{gap} {size}",
            caption=f"{size}: {name} of all the rounds so far, in self-play, with a 95% band over games.",
            draw=partial(convergence_curves, table=table, gap=gap),
            height=1.6,
        )
        for gap, name in _GAP_NAMES.items()
        if has_measure(table, f"{gap}_curve")
    ]


def _table(sizes: dict[str, pandas.DataFrame]) -> ReportTable:
    by_name = {size: finished_matches(rows) for size, rows in sizes.items()}
    per_game = {}
    for measure in _MEASURES:
        means = {size: by_game(rows, measure) for size, rows in by_name.items() if has_measure(rows, measure)}
        if means:
            per_game[measure] = pandas.concat(means, names=["size"]).unstack(["size", "agent", "opponent"])
    order = [
        (size, *pairing)
        for size, matches in by_name.items()
        for pairing in itertools.combinations_with_replacement(agents_of(matches), 2)
    ]
    caption = "Each pairing at each size, with the payoffs scaled to -1..1."
    return means_table("convergence", caption, ["Size", "Agent", "Opponent"], per_game, order)


@in_shared_style
def convergence_curves(axes: Axes, table: pandas.DataFrame, gap: Gap = "cce_gap", opponent: str | None = None) -> None:
    """Draw how far play is from equilibrium as the rounds go by, with a line for each agent and a 95% band over games.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        Where to draw.
    table : pandas.DataFrame
        Rows of a learning run, of one size.
    gap : {"cce_gap", "nash_conv"}
        The coarse-correlated gap of the play so far, or the NashConv of its frequencies.
    opponent : str, optional
        The column agent of the matches to draw. The default is self-play.

    Examples
    --------
    >>> import gamut
    >>> from matplotlib.figure import Figure
    >>> rows = gamut.bench_learning("hedge", games="RandomGame", size="3x2", instances=2, runs=1, rounds=50, jobs=1)
    >>> axes = Figure().add_subplot()
    >>> gamut.plots.convergence_curves(axes, rows, gap="nash_conv")
    >>> print(axes.get_ylabel())
    NashConv
    in self-play
    """
    column = f"{one_of('gap', gap, get_args(Gap))}_curve"
    comparable_matches_to_draw(table)
    require_one_size(table)
    require(column in table and table[column].notna().any(), f"These rows have no {column}. Run the benchmark again.")
    matches = comparable_matches_to_draw(table[(table["status"] != "played") | table[column].notna()])
    matches = matches[matches["col_agent"] == (matches["row_agent"] if opponent is None else opponent)]
    against = "in self-play" if opponent is None else f"against {opponent}"
    require(len(matches), f"These rows have no finished match {against}. Choose another opponent.")

    rounds = rounds_of_windows(table)
    curves = parsed_curves(matches[column], len(rounds))
    by_agent = curves.groupby([matches["row_agent"].astype(str).to_numpy(), matches["game"].to_numpy()]).mean()
    draw_curves(axes, rounds, by_agent.rename_axis(["agent", "game"]), agents_of(matches))
    axes.set_yscale("symlog", linthresh=_LINEAR_BELOW, linscale=0.5)
    axes.set_ylim(0, 1.5 * max(float(np.max(by_agent.groupby(level=0).mean())), _LINEAR_BELOW))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.set_ylabel(f"{_GAP_NAMES[gap]}\n{label_text(against)}")
