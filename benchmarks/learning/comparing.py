"""Comparing agents. The game is the unit: repeated matches on one game are not independent, so they are averaged."""

from typing import Literal

import numpy as np
import pandas

from gamut.benchmarks.learning.blame import failing_agents, unsupported_agents
from gamut.benchmarks.learning.configuration import DEFAULT_AGENTS
from gamut.benchmarks.learning.sizes import player_counts, size_names
from gamut.benchmarks.report.identity import game_numbers, warn_of_repeats
from gamut.benchmarks.report.lineup import lineup
from gamut.core.errors import require

TIE = 0.02
"""Scores this close count as equal. It is 1% of a game's payoff range."""
GAME_KEY = ["distribution", "game"]
"""The columns of `finished_matches` that identify a game."""

Seat = Literal["row", "col"]
_OTHER_SEAT: dict[Seat, Seat] = {"row": "col", "col": "row"}
_AGENTS = ["row_agent", "col_agent"]
_PAYOFF_DIFFERENCES = ("_regret", "_distance", "nash_conv", "cce_gap")
"""The endings of the columns that hold a difference of payoffs, which is scaled with the game but not shifted."""


def row_key(table: pandas.DataFrame) -> pandas.DataFrame:
    """What no two rows may share."""
    return table.reindex(columns=[*_AGENTS, "distribution", "instance", "run"]).assign(game=game_numbers(table))


def agents_of(table: pandas.DataFrame) -> dict[str, int]:
    """Each agent that has rows, in order, with its style."""
    return lineup(table, "agent", {*table["row_agent"].unique(), *table["col_agent"].unique()}, DEFAULT_AGENTS)


def finished_matches(table: pandas.DataFrame) -> pandas.DataFrame:
    """The finished matches, with each game's payoffs moved to -1..1 so that games can be averaged together.

    The column `game` is the same for matches of the same game, and `welfare` becomes the mean over the players.
    """
    key = row_key(table)
    warn_of_repeats(key)
    matches = table.assign(game=key["game"].to_numpy())[table["status"] == "played"].copy()
    # Halving first keeps the largest payoffs from overflowing.
    middle = matches["payoff_max"] / 2 + matches["payoff_min"] / 2
    half_range = matches["payoff_max"] / 2 - matches["payoff_min"] / 2
    scale = half_range.where(half_range > 0, 1)
    for column in matches.columns:
        if column.endswith("_payoff"):
            matches[column] = (matches[column] - middle) / scale
        elif column.endswith(_PAYOFF_DIFFERENCES):
            matches[column] = matches[column] / scale
    if "welfare" in matches:
        matches["welfare"] = (matches["welfare"] / player_counts(matches) - middle) / scale
    sizes = size_names(matches)
    if sizes.nunique() > 1 and sizes.groupby(matches["distribution"].to_numpy()).nunique().max() > 1:
        matches["distribution"] += " " + sizes
    return matches


def finished_matches_to_draw(table: pandas.DataFrame) -> pandas.DataFrame:
    """As `finished_matches`, for a figure, to which a user may give any rows."""
    require_finished_matches(table)
    return finished_matches(table)


def comparable_matches_to_draw(table: pandas.DataFrame) -> pandas.DataFrame:
    """The same, of the `comparable_rows`."""
    require_finished_matches(table)
    matches = finished_matches(comparable_rows(table))
    require(len(matches), "There is no game that all the agents that never failed finished against the same opponents.")
    return matches


def require_finished_matches(table: pandas.DataFrame) -> None:
    """Refuse rows that no figure of learning can draw."""
    require({"row_agent", "payoff_max"} <= set(table.columns), "This figure needs the rows of a learning run.")
    require((table["status"] == "played").any(), "There are no finished matches to draw.")


def common_opponents(table: pandas.DataFrame, seat: Seat) -> list[str]:
    """The opponents that every agent in this seat has met. In one finished run, that is all of them."""
    own, other = f"{seat}_agent", f"{_OTHER_SEAT[seat]}_agent"
    agents_met = table.groupby(other)[own].nunique()
    return [str(opponent) for opponent in agents_met.index[agents_met == table[own].nunique()]]


def has_a_common_opponent(table: pandas.DataFrame, seat: Seat) -> "pandas.Series[bool]":
    """For each row: whether it counts towards the mean of the agent in this seat."""
    return table[f"{_OTHER_SEAT[seat]}_agent"].isin(common_opponents(table, seat))


def comparable_rows(table: pandas.DataFrame) -> pandas.DataFrame:
    """The rows that may be averaged: agents that always played, against common opponents, on games that all finished.

    Otherwise an agent would gain by failing on hard games, or by meeting only easy opponents.
    """
    left_out = [*failing_agents(table), *unsupported_agents(table)]
    rows = table[~table[_AGENTS].isin(left_out).any(axis=1)]
    rows = rows[has_a_common_opponent(rows, "row") | has_a_common_opponent(rows, "col")]
    pairings = len(rows[_AGENTS].drop_duplicates())
    rows = rows[rows["status"] == "played"]
    pairing = rows.groupby(_AGENTS).ngroup()
    pairings_finished = pairing.groupby([game_numbers(rows), rows["run"].to_numpy()]).transform("nunique")
    return rows[pairings_finished == pairings]


def _by_game_in_seat(matches: pandas.DataFrame, measure: str, seat: Seat) -> "pandas.Series[float]":
    # A measure of the whole match, such as nash_conv, has one column. The others have a column for each seat.
    column = f"{seat}_{measure}" if f"{seat}_{measure}" in matches else measure
    means = matches.groupby([*GAME_KEY, f"{seat}_agent", f"{_OTHER_SEAT[seat]}_agent"])[column].mean()
    return means.rename_axis([*GAME_KEY, "agent", "opponent"])


def has_measure(table: pandas.DataFrame, measure: str) -> bool:
    """Whether the table has the measure's columns, which users' own rows need not."""
    return measure in table or {f"row_{measure}", f"col_{measure}"} <= set(table.columns)


def by_game(matches: pandas.DataFrame, measure: str) -> "pandas.Series[float]":
    """An agent's mean against an opponent on each game that it has played in both seats, which weigh the same."""
    return ((_by_game_in_seat(matches, measure, "row") + _by_game_in_seat(matches, measure, "col")) / 2).dropna()


def against_all(matches: pandas.DataFrame, measure: str) -> pandas.DataFrame:
    """The mean over the common opponents, with a row for each game and a column for each agent."""
    means = by_game(matches, measure)
    opponents = set(common_opponents(matches, "row")) & set(common_opponents(matches, "col"))
    is_common = means.index.get_level_values("opponent").isin(opponents)
    return means[is_common].groupby([*GAME_KEY, "agent"]).mean().unstack("agent")


def outcomes(matches: pandas.DataFrame, frozen: bool = False) -> pandas.DataFrame:
    """How many games an agent wins, ties and loses in its matches with an opponent, by those two and distribution."""
    scores = by_game(matches, "frozen_payoff" if frozen else "payoff")
    opponents_scores = scores.swaplevel("agent", "opponent").rename_axis(scores.index.names)
    lead = (scores - opponents_scores.reindex(scores.index)).dropna()
    verdicts = pandas.DataFrame({"wins": lead > TIE, "ties": np.abs(lead) <= TIE, "losses": lead < -TIE})
    return verdicts.groupby(["agent", "opponent", "distribution"]).sum()


def by_distribution(by_pairing: pandas.DataFrame, agent: str, opponent: str) -> pandas.DataFrame:
    """One pair's part of the `outcomes`."""
    return pandas.DataFrame(by_pairing.xs((agent, opponent), level=("agent", "opponent")))
