"""Taikun's figures. Each draws the rows of `gamut.results` that it is given on the given axes."""

import json

import numpy as np
import pandas
from matplotlib.axes import Axes

from gamut.benchmarks.taikun.published import TABLE_1, was_retrained
from gamut.benchmarks.taikun.rates import percentage, rows_of
from gamut.benchmarks.taikun.settings import GULLIBLE, SCENARIOS, Adversary, Penalty
from gamut.plotting.drawing import (
    LegendEntry,
    category_rows,
    colour,
    legend_above,
    line_style,
    offset,
    points_with_ranges,
)

_TRAININGS = {False: "trained on the baseline", True: "retrained"}
"""The two series of the win rates, by whether the trader was retrained."""


def _label(adversary: Adversary) -> str:
    if adversary.penalty == "none":
        return adversary.scenario
    return f"{adversary.scenario}, {adversary.penalty}"


def win_rates(axes: Axes, table: pandas.DataFrame) -> None:
    """The trader's wins against each adversary, before and after retraining, beside the published ones."""
    rows = category_rows(axes, [_label(adversary) for adversary in TABLE_1])
    y = np.array(list(rows.values()))
    offsets = {retrained: offset(index, len(_TRAININGS)) for index, retrained in enumerate(_TRAININGS)}
    legend: list[LegendEntry] = []
    for index, (retrained, name) in enumerate(_TRAININGS.items()):
        wins = [percentage(rows_of(table, adversary, retrained), "agent_wins") for adversary in TABLE_1]
        mean, low, high = np.array(wins).T
        markers = points_with_ranges(axes, index, y=y + offsets[retrained], low=low, middle=mean, high=high)
        legend.append((markers, name))

    # Each published value is drawn level with the series that it should be compared with.
    published_wins = [published.agent_wins for published in TABLE_1.values()]
    published_y = y + [offsets[was_retrained(adversary)] for adversary in TABLE_1]
    (crosses,) = axes.plot(published_wins, published_y, "kx", markersize=4)
    legend.append((crosses, "published"))
    axes.set_xlabel("Trader's wins (%)")
    legend_above(axes, legend, columns=3)


def training_curves(axes: Axes, table: pandas.DataFrame, penalty: Penalty = "refusal") -> None:
    """The share of training games won against each adversary, exploration included, with its range over seeds."""
    legend: list[LegendEntry] = []
    for index, scenario in enumerate(SCENARIOS):
        if scenario == "baseline":
            rows = rows_of(table, GULLIBLE, retrained=False)
        else:
            rows = rows_of(table, Adversary(scenario, penalty), retrained=True)
        if not len(rows):
            continue
        curves = 100 * np.array([json.loads(curve) for curve in rows["curve"]])
        _, windows = curves.shape
        window_middles = (np.arange(windows) + 0.5) / windows
        thousands = window_middles * table.attrs["train_games"] / 1000
        axes.fill_between(
            thousands, curves.min(axis=0), curves.max(axis=0), color=colour(index), alpha=0.18, linewidth=0
        )
        (line,) = axes.plot(thousands, curves.mean(axis=0), **line_style(index))
        legend.append((line, scenario))
    axes.set(xlabel=f"Thousands of training games; penalty: {penalty}", ylabel="Trader's wins (%)")
    axes.grid()
    legend_above(axes, legend, columns=3)
