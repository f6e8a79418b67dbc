"""The learning benchmark's figures. Each draws the rows of `gamut.results` that it is given on the given axes."""

import numpy as np
import orjson
import pandas
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from gamut.analysis.estimates import mean_with_interval
from gamut.benchmarks.learning.comparing import GAME, by_game, level_field, outcomes, played
from gamut.benchmarks.learning.measures import SEATS, window_ends
from gamut.core.errors import require
from gamut.plotting.drawing import (
    category_rows,
    colour,
    heat_map,
    legend_above,
    line_style,
    marker,
    offset,
    plain_log_labels,
    positions,
)

_SCALE = "payoffs scaled to -1..1"


def _runs(table: pandas.DataFrame) -> pandas.DataFrame:
    runs = played(table)
    require(len(runs), "There are no finished matches to draw.")
    return runs


def _pooled(table: pandas.DataFrame) -> pandas.DataFrame:
    _runs(table)
    runs = played(level_field(table))
    require(len(runs), "There is no game on which all pairings of the agents that never failed have finished.")
    return runs


def _agents(runs: pandas.DataFrame) -> dict[str, int]:
    return positions(runs, "agent", {*runs["row_agent"], *runs["col_agent"]})


def pairwise_wins(axes: Axes, table: pandas.DataFrame, first: str, second: str, frozen: bool = False) -> None:
    """The share of each distribution's games that each of two agents wins, and the ties: the GAMUT paper's Figure 5."""
    runs = _runs(table)
    counts = outcomes(runs, first, second, frozen)
    require(len(counts), f"{first} and {second} have no game that they finished in both seats.")
    rows, agents = category_rows(axes, list(counts.index)), _agents(runs)
    shares = counts.div(counts.sum(axis=1), axis=0)
    left, legend = np.zeros(len(rows)), []
    shades = colour(agents[first]), "#D8D8D8", colour(agents[second])
    for part, shade, name in zip(shares, shades, (f"{first} wins", "tie", f"{second} wins"), strict=True):
        legend.append((axes.barh(list(rows.values()), shares[part], 0.72, left, color=shade)[0], name))
        left = left + shares[part].to_numpy()
    axes.set(xlim=(0, 1), xlabel="Share of games" + ", policies frozen" * frozen)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    legend_above(axes, legend, 3)


def payoff_quartiles(axes: Axes, table: pandas.DataFrame, frozen: bool = False) -> None:
    """The median and quartiles of each agent's score as row player, by distribution: the GAMUT paper's Figure 6."""
    runs = _pooled(table)
    rows, agents, legend = category_rows(axes, sorted(set(runs["distribution"]))), _agents(runs), []
    for rank, (name, index) in enumerate(agents.items()):
        scores = runs[runs["row_agent"] == name].groupby("distribution")[
            "row_frozen_payoff" if frozen else "row_payoff"
        ]
        low, median, high = (scores.quantile(share) for share in (0.25, 0.5, 0.75))
        y = median.index.map(rows).to_numpy() + offset(rank, len(agents))
        axes.hlines(y, low, high, color=colour(index), linewidth=1.1)
        legend.append((axes.plot(median, y, marker(index), color=colour(index), markersize=3)[0], name))
    axes.set(xlim=(-1.05, 1.05), xlabel=f"{'Frozen score' if frozen else 'Score'} as row player (-1..1)")
    legend_above(axes, legend, 3)


def agent_against_agent(axes: Axes, table: pandas.DataFrame) -> None:
    """Each agent's mean score against each opponent over both seats, with 95% bootstrap intervals over games."""
    runs = _pooled(table)
    names, scores = list(_agents(runs)), by_game(runs, "payoff").groupby(["agent", "opponent"])
    found = {pair: mean_with_interval(np.asarray(some, float)) for pair, some in scores}
    heat_map(axes, names, names, [[found.get((agent, opponent)) for opponent in names] for agent in names])
    axes.set(xlabel="Opponent", ylabel="Agent", title=f"Mean score, {_SCALE}")


def learning_curves(axes: Axes, table: pandas.DataFrame) -> None:
    """Each agent's mean payoff as the rounds go by, over opponents and seats, with a 95% band over games."""
    runs = _pooled(table)
    require("rounds" in table.attrs, "This table has lost its attrs, which say how many rounds were played.")
    ends, legend = window_ends(table.attrs["rounds"]), []
    for name, index in _agents(runs).items():
        parts = []
        for seat in SEATS:
            own = runs[runs[f"{seat}_agent"] == name]
            curves = np.array(orjson.loads(f"[{','.join(own[f'{seat}_curve'].tolist())}]")).reshape(-1, len(ends))
            parts.append(pandas.DataFrame(curves, pandas.MultiIndex.from_frame(own[GAME])))
        games = pandas.concat(parts).groupby(GAME).mean()
        mean, margin = games.mean().to_numpy(), 1.96 * np.nan_to_num(games.sem().to_numpy())
        axes.fill_between(ends, mean - margin, mean + margin, color=colour(index), alpha=0.18, linewidth=0)
        legend.append((axes.plot(ends, mean, **line_style(index))[0], name))
    axes.set(xscale="log", xlabel="Round", ylabel="Mean payoff (-1..1)")
    plain_log_labels(axes.xaxis)
    axes.grid()
    legend_above(axes, legend, 3)
