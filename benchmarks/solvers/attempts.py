"""A solver benchmark's rows, checked and in the form that its statistics and figures take.

An attempt is one solver's try at one game, and so one row.
"""

import math
import re
import warnings
from collections.abc import Iterator, Mapping

import numpy as np
import pandas

from gamut.benchmarks.report.declaration import ColumnKind, require_known_statuses
from gamut.benchmarks.report.identity import game_numbers, warn_of_repeats
from gamut.benchmarks.report.lineup import lineup
from gamut.benchmarks.solvers.configuration import DEFAULT_ANYTIME_SOLVERS, DEFAULT_SOLVERS
from gamut.benchmarks.solvers.trace_text import first_answer_seconds
from gamut.core.errors import GamutWarning, counted, listing, require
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
SHORTEST_TIME = 1e-6
"""Shorter times are raised to this many seconds, so that every time has a logarithm."""
_MOST_SIZES = 6


def row_key(table: pandas.DataFrame) -> pandas.DataFrame:
    """What no two rows may share."""
    return table[["solver", "distribution", "instance"]].assign(game=game_numbers(table))


def solvers_of(table: pandas.DataFrame) -> dict[str, int]:
    """Each solver that has rows, in order, with its style."""
    defaults = DEFAULT_ANYTIME_SOLVERS if is_anytime(table) else DEFAULT_SOLVERS
    return lineup(table, "solver", table["solver"].unique(), defaults)


def is_anytime(table: pandas.DataFrame) -> bool:
    """Whether any of these rows is from an anytime run."""
    return "trace" in table and bool(table["trace"].notna().any())


def by_size_and_distribution(attempts: pandas.DataFrame) -> Iterator[tuple[str, str, pandas.DataFrame]]:
    """The `prepared` attempts of each size and distribution, with the smallest games first."""
    in_order = attempts.sort_values(["players", "log_payoffs", "size", "distribution"], kind="stable")
    for (size, distribution), own in in_order.groupby(["size", "distribution"], sort=False):
        yield str(size), str(distribution), own


def shared_attempts(attempts: pandas.DataFrame) -> pandas.DataFrame:
    """Those at the games that all of their solvers attempted."""
    solvers_on_its_game = attempts.groupby("game")["solver"].transform("nunique")
    return attempts[solvers_on_its_game == attempts["solver"].nunique()]


def by_players(attempts: pandas.DataFrame) -> "pandas.Series[str]":
    """Many solvers are for two players only, so that is where games divide."""
    return (attempts["players"] == 2).map({True: "2 players", False: "3+ players"})


def prepared(table: pandas.DataFrame) -> pandas.DataFrame:
    """The attempts whose solver applies to the game, fewest players first, with five more columns.

    `game` is the same for attempts at the same game. `size` is like "2x150", and `log_payoffs` is the logarithm of the
    number of payoffs in the game. `group` is the size, unless there are too many sizes to compare one by one. `seconds`
    is the CPU time, and is infinite for an unsolved attempt. The rows of an anytime run keep their trace and tolerance.
    """
    if table.attrs.get(_PREPARED):
        return table
    require(
        set(table.columns) >= set(NEEDED_COLUMNS),
        "This is not the table of a solver benchmark. Use gamut.results(folder).",
    )
    _check_values(table)
    for doubt in filter(None, [on_the_cap(table), on_meanings_of_solved(table)]):
        warnings.warn(doubt, GamutWarning, stacklevel=1)
    table = at_smallest_cap(table)
    key = row_key(table)
    warn_of_repeats(key)

    texts = dict.fromkeys(["distribution", "actions", "solver"], str)
    anytime_columns = [column for column in ("trace", "tolerance") if column in table and is_anytime(table)]
    attempts = table[[*NEEDED_COLUMNS, *anytime_columns]].astype({"players": int, **texts})
    attempts = attempts.assign(game=key["game"].to_numpy())
    attempts = attempts[attempts["status"] != "unsupported"].reset_index(drop=True)
    size = attempts["players"].astype(str) + "x" + attempts["actions"]
    attempts = attempts.assign(
        size=size,
        group=size if size.nunique() <= _MOST_SIZES else by_players(attempts),
        log_payoffs=size.map({text: _log_payoff_count(text) for text in size.unique()}).astype(float),
        seconds=np.where(attempts["status"] == "solved", np.maximum(attempts["cpu_seconds"], SHORTEST_TIME), np.inf),
    ).sort_values(["players", "log_payoffs"], kind="stable")
    attempts.attrs = {**table.attrs, _PREPARED: True}
    return attempts


def _log_payoff_count(size: str) -> float:
    """A compact game may have more payoffs than a double can count."""
    counts = action_counts(size)
    return math.log(max(len(counts) * math.prod(counts), 1))


def action_counts(size: str) -> list[int]:
    """After the x is either one count that all the players share, or a count for each with commas between."""
    require(re.fullmatch(r"\d+x\d+(,\d+)*", size), f"{size} is no size. Give the actions as 5, or as 2,3,4.")
    players, _, actions = size.partition("x")
    counts = [int(count) for count in actions.split(",")]
    if len(counts) == 1:
        counts *= int(players)
    return counts


def _check_values(table: pandas.DataFrame) -> None:
    require_known_statuses(table, STATUSES, "solver")
    require((table["cap"] > 0).all(), "The cap must be a positive number of seconds in every row.")
    solved_times = table["cpu_seconds"][table["status"] == "solved"]
    require((solved_times >= 0).all(), "A solved row has no cpu_seconds, or a negative one. Give it its time.")


def distinct_values(table: pandas.DataFrame, column: str) -> str:
    """A listing of the column's values if it has several, and otherwise nothing."""
    values = sorted(table[column].dropna().unique()) if column in table else []
    texts = [f"{value:g}" if isinstance(value, float) else str(value) for value in values]
    return listing(texts) if len(texts) > 1 else ""


def on_meanings_of_solved(table: pandas.DataFrame) -> str:
    """A sentence, if the rows have several concepts or tolerances."""
    for column in ("concept", "tolerance"):
        if values := distinct_values(table, column):
            return f"These rows have the {column}s {values}, so 'solved' differs in them. Keep to one."
    return ""


def concept_of(table: pandas.DataFrame) -> str:
    """That of the first row that names one."""
    return str(next(iter(table["concept"].dropna()), "nash")) if "concept" in table else "nash"


def _is_too_slow(table: pandas.DataFrame) -> "pandas.Series[bool]":
    """A failure within its own cap keeps its status, unless a smaller cap would have stopped it first."""
    cap = table["cap"].min()
    return table["cpu_seconds"].gt(cap) & (table["cap"].gt(cap) | table["status"].eq("solved"))


def at_smallest_cap(table: pandas.DataFrame) -> pandas.DataFrame:
    """The rows as they would have been if all had been stopped at the smallest of their caps."""
    cap, is_too_slow = table["cap"].min(), _is_too_slow(table)
    status = table["status"].astype(str).mask(is_too_slow, "timeout")
    if is_anytime(table) and is_too_slow.any():
        first_answers = table["trace"].map(first_answer_seconds, na_action="ignore")
        status = status.mask(is_too_slow & (first_answers <= cap), "approximate")
    return table.assign(cap=cap, status=status, cpu_seconds=table["cpu_seconds"].mask(is_too_slow, cap))


def on_the_cap(table: pandas.DataFrame) -> str:
    """What `at_smallest_cap` changes, if anything."""
    count = int((_is_too_slow(table) & (table["status"] == "solved")).sum())
    outcome = "unsolved ones" if is_anytime(table) else "timeouts"
    change = f"which turns {counted(count, 'solved attempt')} into {outcome}"
    if caps := distinct_values(table, "cap"):
        return f"The rows have caps of {caps} s. All are judged by the smallest, {change}."
    return f"Some times are over the cap of {table['cap'].min():g} s. All are judged by it, {change}." if count else ""
