"""Statistics of solving times in which an unsolved attempt counts as longer than any solved one.

An attempt is one solver's try at one game, and so one row of a solver benchmark.
"""

import math
from typing import NamedTuple

import numpy as np
import pandas

from gamut.core.arrays import Floats
from gamut.core.errors import require

GAME_KEY = ["source", "instance"]
"""The columns that identify a game."""

_NEEDED_COLUMNS = {"distribution", "players", "actions", "solver", "status", "cpu_seconds", "cap", *GAME_KEY}
_SHORTEST_TIME = 1e-6
"""Shorter times are raised to this many seconds, so that every time has a logarithm."""
_MOST_SIZES = 6


def _payoff_count(players: int, actions: str) -> int:
    """`actions` is either one count that all the players share, or a count for each with commas between."""
    counts = [int(count) for count in actions.split(",")]
    if len(counts) == 1:
        counts *= players
    return players * math.prod(counts)


def prepared(table: pandas.DataFrame) -> pandas.DataFrame:
    """The attempts whose solver applies to the game, fewest players first, with four more columns.

    `size` is like "2x150", and `payoffs` is the number of payoffs in the game. `group` is the size, unless there are
    too many sizes to compare one by one. `seconds` is the CPU time, and is infinite for an unsolved attempt.
    """
    require(
        set(table.columns) >= _NEEDED_COLUMNS, "This is not the table of a solver benchmark. Use gamut.results(folder)."
    )
    attempts = table[table["status"] != "unsupported"]
    payoff_counts = [
        _payoff_count(int(players), str(actions))
        for players, actions in zip(attempts["players"], attempts["actions"], strict=True)
    ]
    size = attempts["players"].astype(str) + "x" + attempts["actions"].astype(str)
    by_players = np.where(attempts["players"] == 2, "2 players", "3+ players")
    solved = attempts["status"] == "solved"
    attempts = attempts.assign(
        size=size,
        group=size if size.nunique() <= _MOST_SIZES else by_players,
        payoffs=np.array(payoff_counts, dtype=np.float64),
        seconds=np.where(solved, np.maximum(attempts["cpu_seconds"], _SHORTEST_TIME), np.inf),
    )
    return attempts.sort_values(["players", "payoffs"], kind="stable")


def quartiles(seconds: Floats) -> Floats:
    """The lower quartile, the median and the upper quartile. One that depends on an unsolved attempt is infinite."""
    ordered = np.sort(seconds)
    ranks = np.array([0.25, 0.5, 0.75]) * (len(seconds) - 1)
    below = ordered[np.floor(ranks).astype(int)]
    above = ordered[np.ceil(ranks).astype(int)]
    # Interpolating towards infinity would give NaN, so zeros stand in until the last step.
    finite = np.isfinite(above)
    below = np.where(finite, below, 0)
    above = np.where(finite, above, 0)
    return np.where(finite, below + (above - below) * (ranks % 1), np.inf)


def par10(attempts: pandas.DataFrame) -> Floats:
    """Each attempt's time, or ten times the cap if it is unsolved."""
    return np.where(np.isfinite(attempts["seconds"]), attempts["cpu_seconds"], 10 * attempts["cap"])


def on_common_games(attempts: pandas.DataFrame) -> pandas.DataFrame:
    """The seconds, with a column for each solver and a row for each game that all of them have attempted."""
    return attempts.pivot(index=GAME_KEY, columns="solver", values="seconds").dropna()


class DuelSide(NamedTuple):
    """How one of the two solvers in a duel did.

    Attributes
    ----------
    solver : str
        Its name.
    seconds : numpy.ndarray
        Its time on each game, which is infinite if it did not solve the game.
    wins : float
        The share of the games that it solved sooner than the other solver, or alone.
    timeouts : float
        The share on which it reached the cap.
    unsolved : float
        The share that it did not solve, for that reason or any other.

    Examples
    --------
    >>> side = DuelSide("mine", np.array([0.1, np.inf]), wins=0.5, timeouts=0.0, unsolved=0.5)
    >>> side.unsolved - side.timeouts  # The share on which it failed before the cap.
    0.5
    """

    solver: str
    seconds: Floats
    wins: float
    timeouts: float
    unsolved: float


class Duel(NamedTuple):
    """Two solvers compared on the games that both have attempted."""

    games: int
    first: DuelSide
    second: DuelSide
    rank_correlation: float


def _rank_correlation(x: Floats, y: Floats) -> float:
    """Spearman's, which is undefined if all the values on one side are equal."""
    from scipy.stats import spearmanr

    if len(set(x)) == 1 or len(set(y)) == 1:
        return math.nan
    return float(spearmanr(x, y).statistic)


def duel(attempts: pandas.DataFrame, first: str, second: str) -> Duel:
    """Compare two solvers, game by game."""
    of_both = attempts[attempts["solver"].isin([first, second])]
    seconds = on_common_games(of_both).reindex(columns=[first, second]).dropna()
    require(len(seconds), f"{first} and {second} have not run on any game in common.")
    statuses = of_both.pivot(index=GAME_KEY, columns="solver", values="status").loc[seconds.index]

    def side(solver: str, rival: str) -> DuelSide:
        own_seconds = seconds[solver].to_numpy()
        return DuelSide(
            solver,
            own_seconds,
            wins=float(np.mean(own_seconds < seconds[rival].to_numpy())),
            timeouts=float(np.mean(statuses[solver] == "timeout")),
            unsolved=float(np.mean(np.isinf(own_seconds))),
        )

    correlation = _rank_correlation(seconds[first].to_numpy(), seconds[second].to_numpy())
    return Duel(len(seconds), side(first, second), side(second, first), correlation)
