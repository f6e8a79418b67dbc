"""The learning benchmark's figures. Each draws the rows of `gamut.results` that it is given on the given axes."""

import numpy as np
import orjson
import pandas
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from gamut.analysis.estimates import mean_with_interval
from gamut.benchmarks.learning.comparing import GAME_KEY, by_game, finished_matches, level_field, outcomes
from gamut.benchmarks.learning.measures import SEATS, window_ends
from gamut.benchmarks.report.positions import positions
from gamut.core.errors import require
from gamut.plotting.drawing import (
    LegendEntry,
    category_rows,
    colour,
    heat_map,
    legend_above,
    line_style,
    offset,
    plain_log_labels,
    points_with_ranges,
)
from gamut.plotting.style import GREY

_STANDARD_ERRORS = 1.96
"""A 95% band reaches this many standard errors to either side of the mean."""


def _finished_matches(table: pandas.DataFrame) -> pandas.DataFrame:
    matches = finished_matches(table)
    require(len(matches), "There are no finished matches to draw.")
    return matches


def _level_matches(table: pandas.DataFrame) -> pandas.DataFrame:
    """The matches that may be averaged over opponents."""
    _finished_matches(table)  # Its refusals say more than the one below.
    matches = finished_matches(level_field(table))
    require(len(matches), "There is no game on which all pairings of the agents that never failed have finished.")
    return matches


def _agents(matches: pandas.DataFrame) -> dict[str, int]:
    return positions(matches, "agent", {*matches["row_agent"], *matches["col_agent"]})


def pairwise_wins(axes: Axes, table: pandas.DataFrame, first: str, second: str, frozen: bool = False) -> None:
    """The share of each distribution's games that each of two agents wins, and the ties: the GAMUT paper's Figure 5."""
    matches = _finished_matches(table)
    counts = outcomes(matches, first, second, frozen)
    require(len(counts), f"{first} and {second} have no game that they finished in both seats.")
    shares = counts.div(counts.sum(axis=1), axis=0)
    rows = category_rows(axes, list(counts.index))
    agents = _agents(matches)
    segments = [
        ("wins", colour(agents[first]), f"{first} wins"),
        ("ties", GREY, "tie"),
        ("losses", colour(agents[second]), f"{second} wins"),
    ]
    left = np.zeros(len(rows))
    legend: list[LegendEntry] = []
    for outcome, shade, name in segments:
        bars = axes.barh(list(rows.values()), shares[outcome], height=0.72, left=left, color=shade)
        legend.append((bars[0], name))
        left = left + shares[outcome].to_numpy()
    axes.set(xlim=(0, 1), xlabel="Share of games, policies frozen" if frozen else "Share of games")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    legend_above(axes, legend, columns=3)


def payoff_quartiles(axes: Axes, table: pandas.DataFrame, frozen: bool = False) -> None:
    """The median and quartiles of each agent's score as row player, by distribution: the GAMUT paper's Figure 6."""
    matches = _level_matches(table)
    rows = category_rows(axes, sorted(set(matches["distribution"])))
    agents = _agents(matches)
    column = "row_frozen_payoff" if frozen else "row_payoff"
    legend: list[LegendEntry] = []
    for rank, (agent, index) in enumerate(agents.items()):
        scores = matches[matches["row_agent"] == agent].groupby("distribution")[column]
        median = scores.quantile(0.5)
        y = median.index.map(rows).to_numpy() + offset(rank, len(agents))
        markers = points_with_ranges(
            axes, index, y=y, low=scores.quantile(0.25), middle=median, high=scores.quantile(0.75)
        )
        legend.append((markers, agent))
    measure = "Frozen score" if frozen else "Score"
    axes.set(xlim=(-1.05, 1.05), xlabel=f"{measure} as row player (-1..1)")
    legend_above(axes, legend, columns=3)


def agent_against_agent(axes: Axes, table: pandas.DataFrame) -> None:
    """Each agent's mean score against each opponent over both seats, with 95% bootstrap intervals over games."""
    matches = _level_matches(table)
    agents = list(_agents(matches))
    by_pairing = by_game(matches, "payoff").groupby(["agent", "opponent"])
    means = {pairing: mean_with_interval(np.asarray(scores, float)) for pairing, scores in by_pairing}
    cells = [[means.get((agent, opponent)) for opponent in agents] for agent in agents]
    heat_map(axes, agents, agents, cells)
    axes.set(xlabel="Opponent", ylabel="Agent", title="Mean score, payoffs scaled to -1..1")


def _curves_by_game(matches: pandas.DataFrame, agent: str, windows: int) -> pandas.DataFrame:
    """The agent's mean payoff over opponents and seats, with a row for each game and a column for each window."""
    by_seat = []
    for seat in SEATS:
        own = matches[matches[f"{seat}_agent"] == agent]
        # Each curve is a JSON list. Parsing them as one list of lists is much faster than one by one.
        joined = ",".join(own[f"{seat}_curve"].tolist())
        curves = np.array(orjson.loads(f"[{joined}]")).reshape(-1, windows)
        by_seat.append(pandas.DataFrame(curves, index=pandas.MultiIndex.from_frame(own[GAME_KEY])))
    return pandas.concat(by_seat).groupby(GAME_KEY).mean()


def learning_curves(axes: Axes, table: pandas.DataFrame) -> None:
    """Each agent's mean payoff as the rounds go by, over opponents and seats, with a 95% band over games."""
    matches = _level_matches(table)
    require("rounds" in table.attrs, "This table has lost its attrs, which say how many rounds were played.")
    rounds = window_ends(table.attrs["rounds"])
    legend: list[LegendEntry] = []
    for agent, index in _agents(matches).items():
        curves = _curves_by_game(matches, agent, windows=len(rounds))
        mean = curves.mean().to_numpy()
        margin = _STANDARD_ERRORS * np.nan_to_num(curves.sem().to_numpy())
        axes.fill_between(rounds, mean - margin, mean + margin, color=colour(index), alpha=0.18, linewidth=0)
        (line,) = axes.plot(rounds, mean, **line_style(index))
        legend.append((line, agent))
    axes.set(xscale="log", xlabel="Round", ylabel="Mean payoff (-1..1)")
    plain_log_labels(axes.xaxis)
    axes.grid()
    legend_above(axes, legend, columns=3)
