"""Comparing agents. The game is the unit: runs are averaged first, since they share their game."""

import numpy as np
import pandas

from gamut.benchmarks.learning.measures import SEATS
from gamut.core.errors import require

TIE = 0.02
"""Scores this close count as equal. It is 1% of a game's payoff range."""
GAME = ["distribution", "source", "instance"]


def played(table: pandas.DataFrame) -> pandas.DataFrame:
    """The finished matches, with each game's payoffs moved to -1..1 so that games can be pooled."""
    require({"row_agent", "payoff_max"} <= set(table.columns), "This figure needs the rows of a learning run.")
    runs = table[table["status"] == "played"].copy()
    middle, half = runs["payoff_max"] / 2 + runs["payoff_min"] / 2, runs["payoff_max"] / 2 - runs["payoff_min"] / 2
    for name in runs.columns:
        if name.endswith(("_payoff", "_regret", "_distance", "nash_conv")):
            runs[name] = (runs[name] - middle * name.endswith("_payoff")) / half.where(half > 0, 1)
    if runs["actions"].nunique() > 1 and runs.groupby("distribution")["actions"].nunique().max() > 1:
        runs["distribution"] += " 2x" + runs["actions"]
    return runs


def failing_agents(table: pandas.DataFrame) -> list[str]:
    """As few agents as account for all the matches that failed."""
    failed, blamed = table.loc[table["status"] != "played", ["row_agent", "col_agent"]], []
    while len(failed):
        blamed.append(str(failed.stack().value_counts().idxmax()))
        failed = failed[~(failed == blamed[-1]).any(axis=1)]
    return blamed


def level_field(table: pandas.DataFrame) -> pandas.DataFrame:
    """The rows that may be pooled over opponents: agents that never failed, on games that all of them have finished.

    Otherwise an agent would gain by failing on hard games, or by meeting only easy opponents.
    """
    rows = table[~table[["row_agent", "col_agent"]].isin(failing_agents(table)).any(axis=1)]
    pairings = rows["row_agent"].nunique() * rows["col_agent"].nunique()
    complete = rows.groupby([*GAME, "run"])["status"].transform("size") == pairings
    return rows[complete]


def by_game(runs: pandas.DataFrame, measure: str) -> "pandas.Series[float]":
    """An agent's mean against an opponent on each game that it has played in both seats, weighted equally."""
    seats = []
    for seat, other in (SEATS, SEATS[::-1]):
        column = measure if measure in runs else f"{seat}_{measure}"
        means = runs.groupby([*GAME, f"{seat}_agent", f"{other}_agent"])[column].mean()
        seats.append(means.rename_axis([*GAME, "agent", "opponent"]))
    return ((seats[0] + seats[1]) / 2).dropna()


def outcomes(runs: pandas.DataFrame, first: str, second: str, frozen: bool = False) -> pandas.DataFrame:
    """By distribution, how many games the first agent wins, ties and loses against the second."""
    between = runs[runs["row_agent"].isin([first, second]) & runs["col_agent"].isin([first, second])]
    scores = by_game(between, "frozen_payoff" if frozen else "payoff").unstack(["agent", "opponent"])
    scores = scores.reindex(columns=pandas.MultiIndex.from_tuples([(first, second), (second, first)]))
    lead = (scores.iloc[:, 0] - scores.iloc[:, 1]).dropna()
    verdicts = pandas.DataFrame({"wins": lead > TIE, "ties": np.abs(lead) <= TIE, "losses": lead < -TIE})
    return verdicts.groupby("distribution").sum()
