"""Comparing agents. The game is the unit: repeated matches on one game are not independent, so they are averaged."""

import numpy as np
import pandas

from gamut.benchmarks.learning.blame import failing_agents
from gamut.core.errors import require

TIE = 0.02
"""Scores this close count as equal. It is 1% of a game's payoff range."""
GAME_KEY = ["distribution", "source", "instance"]
"""The columns that identify a game."""

_AGENTS = ["row_agent", "col_agent"]
_PAYOFF_DIFFERENCES = ("_regret", "_distance", "nash_conv")
"""The endings of the columns that hold a difference of payoffs, which is scaled with the game but not shifted."""


def finished_matches(table: pandas.DataFrame) -> pandas.DataFrame:
    """The finished matches, with each game's payoffs moved to -1..1 so that games can be averaged together."""
    require({"row_agent", "payoff_max"} <= set(table.columns), "This figure needs the rows of a learning run.")
    matches = table[table["status"] == "played"].copy()
    # Halving first keeps the largest payoffs from overflowing.
    middle = matches["payoff_max"] / 2 + matches["payoff_min"] / 2
    half_range = matches["payoff_max"] / 2 - matches["payoff_min"] / 2
    scale = half_range.where(half_range > 0, 1)
    for column in matches.columns:
        if column.endswith("_payoff"):
            matches[column] = (matches[column] - middle) / scale
        elif column.endswith(_PAYOFF_DIFFERENCES):
            matches[column] = matches[column] / scale
    if _has_a_distribution_at_two_sizes(matches):
        matches["distribution"] += " 2x" + matches["actions"]
    return matches


def _has_a_distribution_at_two_sizes(matches: pandas.DataFrame) -> bool:
    return matches["actions"].nunique() > 1 and matches.groupby("distribution")["actions"].nunique().max() > 1


def matches_between(table: pandas.DataFrame, first: str, second: str) -> pandas.DataFrame:
    """Select the matches in which no third agent took part.

    Parameters
    ----------
    table : pandas.DataFrame
        Rows of a learning run.
    first, second : str
        The two agents.

    Returns
    -------
    pandas.DataFrame
        Their matches against each other in either seat, and those of each against itself.

    Examples
    --------
    >>> table = pandas.DataFrame({"row_agent": ["q", "q", "wolf"], "col_agent": ["wolf", "mine", "wolf"]})
    >>> matches_between(table, "q", "wolf").index.tolist()
    [0, 2]
    """
    pair = [first, second]
    return table[table["row_agent"].isin(pair) & table["col_agent"].isin(pair)]


def level_field(table: pandas.DataFrame) -> pandas.DataFrame:
    """The rows that may be averaged over opponents: agents that never failed, on games that all of them have finished.

    Otherwise an agent would gain by failing on hard games, or by meeting only easy opponents.
    """
    has_a_failing_agent = table[_AGENTS].isin(failing_agents(table)).any(axis=1)
    rows = table[~has_a_failing_agent]
    pairings = rows["row_agent"].nunique() * rows["col_agent"].nunique()
    rows = rows[rows["status"] == "played"]
    pairings_finished = rows.groupby([*GAME_KEY, "run"])["status"].transform("size")
    return rows[pairings_finished == pairings]


def _by_game_in_seat(matches: pandas.DataFrame, measure: str, seat: str, other_seat: str) -> "pandas.Series[float]":
    # A measure of the whole match, such as nash_conv, has one column. The others have a column for each seat.
    column = measure if measure in matches else f"{seat}_{measure}"
    means = matches.groupby([*GAME_KEY, f"{seat}_agent", f"{other_seat}_agent"])[column].mean()
    return means.rename_axis([*GAME_KEY, "agent", "opponent"])


def by_game(matches: pandas.DataFrame, measure: str) -> "pandas.Series[float]":
    """An agent's mean against an opponent on each game that it has played in both seats, which weigh the same."""
    as_row = _by_game_in_seat(matches, measure, "row", "col")
    as_column = _by_game_in_seat(matches, measure, "col", "row")
    return ((as_row + as_column) / 2).dropna()


def outcomes(matches: pandas.DataFrame, first: str, second: str, frozen: bool = False) -> pandas.DataFrame:
    """By distribution, how many games the first agent wins, ties and loses against the second."""
    measure = "frozen_payoff" if frozen else "payoff"
    scores = by_game(matches_between(matches, first, second), measure).unstack(["agent", "opponent"])
    # If the two have never met, this gives them empty columns.
    scores = scores.reindex(columns=pandas.MultiIndex.from_tuples([(first, second), (second, first)]))
    first_scores, second_scores = (column for _, column in scores.items())
    lead = (first_scores - second_scores).dropna()
    verdicts = pandas.DataFrame({"wins": lead > TIE, "ties": np.abs(lead) <= TIE, "losses": lead < -TIE})
    return verdicts.groupby("distribution").sum()
