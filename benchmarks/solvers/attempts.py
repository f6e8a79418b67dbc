"""A solver benchmark's rows, checked and in the form that its statistics and figures take.

An attempt is one solver's try at one game, and so one row.
"""

import math
import re
from collections.abc import Mapping

import numpy as np
import pandas

from gamut.benchmarks.report.declaration import ColumnKind
from gamut.benchmarks.report.identity import game_numbers, require_no_repeats
from gamut.benchmarks.report.lineup import lineup
from gamut.benchmarks.solvers.configuration import DEFAULT_SOLVERS
from gamut.core.errors import GamutError, listing, require
from gamut.solvers.solution import STATUSES

NEEDED_COLUMNS: Mapping[str, ColumnKind] = {
    "distribution": "text",
    "players": "number",
    "actions": "text",
    "instance": "text",
    "solver": "text",
    "status": "text",
    "cpu_seconds": "number or empty",
    "cap": "number",
}
_PREPARED = "prepared attempts"
"""The key of `attrs` that spares a report from preparing the same rows for each figure."""
_SHORTEST_TIME = 1e-6
"""Shorter times are raised to this many seconds, so that every time has a logarithm."""
_MOST_SIZES = 6


def row_key(table: pandas.DataFrame) -> pandas.DataFrame:
    """What no two rows may share."""
    return table[["solver", "distribution", "instance"]].assign(game=game_numbers(table))


def solvers_of(table: pandas.DataFrame) -> dict[str, int]:
    """Each solver that has rows, in order, with its style."""
    return lineup(table, "solver", table["solver"].unique(), DEFAULT_SOLVERS)


def by_players(attempts: pandas.DataFrame) -> "pandas.Series[str]":
    """Many solvers are for two players only, so that is where games divide."""
    return (attempts["players"] == 2).map({True: "2 players", False: "3+ players"})


def prepared(table: pandas.DataFrame) -> pandas.DataFrame:
    """The attempts whose solver applies to the game, fewest players first, with five more columns.

    `game` is the same for attempts at the same game. `size` is like "2x150", and `payoffs` is the number of payoffs in
    the game. `group` is the size, unless there are too many sizes to compare one by one. `seconds` is the CPU time, and
    is infinite for an unsolved attempt.
    """
    if table.attrs.get(_PREPARED):
        return table
    require(
        set(table.columns) >= set(NEEDED_COLUMNS),
        "This is not the table of a solver benchmark. Use gamut.results(folder).",
    )
    _check_values(table)
    key = row_key(table)
    require_no_repeats(key)

    texts = dict.fromkeys(["distribution", "actions", "solver"], str)
    attempts = table[list(NEEDED_COLUMNS)].astype({"players": int, **texts}).assign(game=key["game"].to_numpy())
    attempts = attempts[attempts["status"] != "unsupported"].reset_index(drop=True)
    size = attempts["players"].astype(str) + "x" + attempts["actions"]
    attempts = attempts.assign(
        size=size,
        group=size if size.nunique() <= _MOST_SIZES else by_players(attempts),
        payoffs=size.map({text: _payoff_count(text) for text in size.unique()}).astype(float),
        seconds=np.where(attempts["status"] == "solved", np.maximum(attempts["cpu_seconds"], _SHORTEST_TIME), np.inf),
    ).sort_values(["players", "payoffs"], kind="stable")
    attempts.attrs = {**table.attrs, _PREPARED: True}
    return attempts


def _payoff_count(size: str) -> int:
    """After the x is either one count that all the players share, or a count for each with commas between."""
    require(re.fullmatch(r"\d+x\d+(,\d+)*", size), f"{size} is no size. Give the actions as 5, or as 2,3,4.")
    players, _, actions = size.partition("x")
    counts = [int(count) for count in actions.split(",")]
    if len(counts) == 1:
        counts *= int(players)
    return int(players) * math.prod(counts)


def _check_values(table: pandas.DataFrame) -> None:
    if unknown := sorted(map(str, set(table["status"].unique()) - set(STATUSES))):
        raise GamutError(f"{unknown[0]!r} is no status of a solver. Use {listing(STATUSES, 'or')}.")
    require((table["cap"] > 0).all(), "The cap must be a positive number of seconds in every row.")
    solved_times = table["cpu_seconds"][table["status"] == "solved"]
    require((solved_times >= 0).all(), "A solved row has no cpu_seconds, or a negative one. Give it its time.")
    if caps := distinct_values(table, "cap"):
        raise GamutError(
            f"These rows have the caps {caps}, so their timeouts do not compare. Select the rows of one cap, or give "
            "them to gamut.report, which judges all by the smallest."
        )
    if tolerances := distinct_values(table, "tolerance"):
        raise GamutError(f"These rows have the tolerances {tolerances}, so 'solved' differs in them. Keep to one.")


def distinct_values(table: pandas.DataFrame, column: str) -> str:
    """A listing of the column's values if it has several, and otherwise nothing."""
    values = sorted(table[column].dropna().unique()) if column in table else []
    texts = [f"{value:g}" if isinstance(value, float) else str(value) for value in values]
    return listing(texts) if len(texts) > 1 else ""


def at_smallest_cap(table: pandas.DataFrame) -> pandas.DataFrame:
    """The rows as they would have been if all had run under the smallest of their caps."""
    cap = table["cap"].min()
    is_too_slow = (table["cap"] > cap) & (table["cpu_seconds"] > cap)
    return table.assign(
        cap=cap,
        status=table["status"].mask(is_too_slow, "timeout"),
        cpu_seconds=table["cpu_seconds"].mask(is_too_slow, cap),
    )
