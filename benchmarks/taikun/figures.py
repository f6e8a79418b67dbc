"""Taikun's figures. Each draws the rows of `gamut.results` that it is given on the given axes."""

import json

import numpy as np
import pandas
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from gamut.benchmarks.taikun.opponents import opponents
from gamut.benchmarks.taikun.published import TABLE_1, was_retrained
from gamut.benchmarks.taikun.rates import percentage
from gamut.benchmarks.taikun.settings import GULLIBLE, Penalty
from gamut.plotting.drawing import (
    LegendEntry,
    category_rows,
    colour,
    legend_above,
    line_style,
    offset,
    points_with_ranges,
    tint,
)
from gamut.plotting.style import in_shared_style

_TRAININGS = {False: "trained on the baseline", True: "retrained"}
"""The two series of the win rates, by whether the trader was retrained."""
_KEY_COLOUR = "#555555"


@in_shared_style
def win_rates(axes: Axes, table: pandas.DataFrame) -> None:
    """The trader's wins against each adversary, before and after retraining, beside the published ones."""
    shown = opponents(table)
    rows = category_rows(axes, [opponent.name for opponent in shown])
    offsets = {retrained: offset(position, len(_TRAININGS)) for position, retrained in enumerate(_TRAININGS)}
    legend: list[LegendEntry] = []
    for retrained, name in _TRAININGS.items():
        fill = 1 if retrained else 0
        for opponent in shown:
            mean, low, high = percentage(opponent.tests(retrained), "agent_wins")
            y = rows[opponent.name] + offsets[retrained]
            points_with_ranges(axes, opponent.style, y=y, low=low, middle=mean, high=high, fill=fill)
        key = Line2D([], [], linestyle="none", marker="o", markersize=3.2, color=_KEY_COLOUR)
        key.set(markerfacecolor=tint(_KEY_COLOUR, fill), markeredgewidth=0.6)
        legend.append((key, name))

    # Each published value is drawn level with the series that it should be compared with.
    published_wins = [TABLE_1[opponent.adversary].agent_wins for opponent in shown]
    published_y = [rows[opponent.name] + offsets[was_retrained(opponent.adversary)] for opponent in shown]
    (crosses,) = axes.plot(published_wins, published_y, "kx", markersize=4)
    legend.append((crosses, "published"))
    axes.set_xlabel("Trader's wins (%)")
    legend_above(axes, legend)


@in_shared_style
def training_curves(axes: Axes, table: pandas.DataFrame, penalty: Penalty = "refusal") -> None:
    """The share of training games won against each adversary, exploration included, with its range over seeds."""
    shown = [opponent for opponent in opponents(table) if opponent.adversary.penalty in (penalty, GULLIBLE.penalty)]
    # Rows that have lost their attrs no longer say how long the training was.
    length, unit = 100, "Percent of the training games"
    if "train_games" in table.attrs:
        length, unit = table.attrs["train_games"] / 1000, "Thousands of training games"
    legend: list[LegendEntry] = []
    for opponent in shown:
        rows = opponent.tests_after_training()
        if not len(rows):
            continue
        curves = 100 * np.array([json.loads(curve) for curve in rows["curve"]])
        _, windows = curves.shape
        middles = length * (np.arange(windows) + 0.5) / windows
        shade = colour(opponent.style)
        axes.fill_between(middles, curves.min(axis=0), curves.max(axis=0), color=shade, alpha=0.18, linewidth=0)
        (line,) = axes.plot(middles, curves.mean(axis=0), **line_style(opponent.style))
        legend.append((line, opponent.scenario_name))
    axes.set(xlabel=f"{unit}; penalty: {penalty}", ylabel="Trader's wins (%)")
    axes.grid()
    legend_above(axes, legend)
