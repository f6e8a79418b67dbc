"""Taikun's figures. Each draws the rows of `gamut.results` that it is given on the given axes."""

import json

import numpy as np
import pandas
from matplotlib.axes import Axes

from gamut.analysis.estimates import Estimate, mean_with_t_interval
from gamut.benchmarks.taikun.published import TABLE_1, was_retrained
from gamut.benchmarks.taikun.settings import SCENARIOS, Adversary
from gamut.core.errors import require
from gamut.plotting.drawing import category_rows, colour, legend_above, line_style, marker, offset


def rows_of(table: pandas.DataFrame, adversary: Adversary, retrained: bool) -> pandas.DataFrame:
    require({"scenario", "agent_wins"} <= set(table.columns), "This needs the rows of a Taikun run.")
    return table[
        (table["scenario"] == adversary[0]) & (table["penalty"] == adversary[1]) & (table["retrained"] == retrained)
    ]


def rate(rows: pandas.DataFrame, column: str, scale: float = 100) -> Estimate:
    """A count for each hundred test games, with a 95% interval over the seeds."""
    found = mean_with_t_interval(scale * np.asarray(rows[column] / rows["games"], dtype=float))
    return Estimate(*np.clip(found, 0, 100 if scale == 100 else np.inf).tolist())


def win_rates(axes: Axes, table: pandas.DataFrame) -> None:
    """The trader's wins against each adversary, before and after retraining, beside the published ones."""
    names = [scenario + f", {penalty}" * (penalty != "none") for scenario, penalty in TABLE_1]
    rows, legend = np.array([*category_rows(axes, names).values()]), []
    for index, name in enumerate(("trained on the baseline", "retrained")):
        value, low, high = np.array([rate(rows_of(table, each, bool(index)), "agent_wins") for each in TABLE_1]).T
        axes.hlines(rows + offset(index, 2), low, high, color=colour(index), linewidth=1.1)
        legend.append(
            (axes.plot(value, rows + offset(index, 2), marker(index), color=colour(index), markersize=3)[0], name)
        )
    places = rows + [offset(was_retrained(each), 2) for each in TABLE_1]
    legend.append((axes.plot([wins for wins, _, _ in TABLE_1.values()], places, "kx", markersize=4)[0], "published"))
    axes.set_xlabel("Trader's wins (%)")
    legend_above(axes, legend, 3)


def training_curves(axes: Axes, table: pandas.DataFrame, penalty: str = "refusal") -> None:
    """The share of training games won against each adversary, exploration included, with its range over seeds."""
    legend = []
    for index, scenario in enumerate(SCENARIOS):
        rows = rows_of(table, (scenario, penalty if index else "none"), retrained=bool(index))
        if len(rows):
            curves = 100 * np.array([*map(json.loads, rows["curve"])])
            x = (np.arange(curves.shape[1]) + 0.5) / curves.shape[1] * table.attrs["train_games"] / 1000
            axes.fill_between(x, curves.min(axis=0), curves.max(axis=0), color=colour(index), alpha=0.18, linewidth=0)
            legend.append((axes.plot(x, curves.mean(axis=0), **line_style(index))[0], scenario))
    axes.set(xlabel=f"Thousands of training games; penalty: {penalty}", ylabel="Trader's wins (%)")
    axes.grid()
    legend_above(axes, legend, 3)
