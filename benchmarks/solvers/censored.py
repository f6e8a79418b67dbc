"""Statistics of run times in which an unsolved run counts as longer than any solved one."""

import math
from typing import NamedTuple

import numpy as np
import pandas

from gamut.core.arrays import Floats
from gamut.core.errors import require

_RESOLUTION = 1e-6
_MOST_SIZES = 6
_GAME = ["source", "instance"]


def prepared(table: pandas.DataFrame) -> pandas.DataFrame:
    """The rows whose solver applies to the game, fewest players first, with `size`, `payoffs` and `seconds`.

    `seconds` is infinite for an unsolved run. `group` is the size, unless there are too many to compare one by one.
    """
    needed = {"distribution", "players", "actions", "solver", "status", "cpu_seconds", "cap", *_GAME}
    require(needed <= set(table.columns), "This is not the table of a solver benchmark. Use gamut.results(folder).")
    runs = table[table["status"] != "unsupported"]
    counts = [[*map(int, str(text).split(","))] for text in runs["actions"]]
    payoffs = [n * math.prod(m) ** (n // len(m)) for n, m in zip(map(int, runs["players"]), counts, strict=True)]
    size = runs["players"].astype(str) + "x" + runs["actions"].astype(str)
    return runs.assign(
        size=size,
        group=size if size.nunique() <= _MOST_SIZES else np.where(runs["players"] == 2, "2 players", "3+ players"),
        payoffs=np.array(payoffs, dtype=np.float64),
        seconds=np.where(runs["status"] == "solved", np.maximum(runs["cpu_seconds"], _RESOLUTION), np.inf),
    ).sort_values(["players", "payoffs"], kind="stable")


def quartiles(seconds: Floats) -> Floats:
    """The lower quartile, the median and the upper one. One that depends on an unsolved run is infinite."""
    ordered, places = np.sort(seconds), np.array([0.25, 0.5, 0.75]) * (len(seconds) - 1)
    below, above = ordered[np.floor(places).astype(int)], ordered[np.ceil(places).astype(int)]
    finite = np.isfinite(above)
    below, above = np.where(finite, below, 0), np.where(finite, above, 0)
    return np.where(finite, below + (above - below) * (places % 1), np.inf)


def par10(runs: pandas.DataFrame) -> Floats:
    """Each run's time, or ten times the cap if it is unsolved."""
    return np.where(np.isfinite(runs["seconds"]), runs["cpu_seconds"], 10 * runs["cap"])


def on_common_games(runs: pandas.DataFrame) -> pandas.DataFrame:
    """Seconds, with a column a solver and a row for each game that all of them have run on."""
    return runs.pivot(index=_GAME, columns="solver", values="seconds").dropna()


class Duel(NamedTuple):
    """Shares of the games, each for the first solver and then the second."""

    wins: tuple[float, float]
    timeouts: tuple[float, float]
    unsolved: tuple[float, float]
    rank_correlation: float


def duel(runs: pandas.DataFrame, first: str, second: str) -> tuple[pandas.DataFrame, Duel]:
    from scipy.stats import spearmanr

    both = runs[runs["solver"].isin([first, second])]
    seconds = on_common_games(both).reindex(columns=[first, second]).dropna()
    require(len(seconds), f"{first} and {second} have not run on any game in common.")
    x, y = seconds[first].to_numpy(), seconds[second].to_numpy()
    late = both.pivot(index=_GAME, columns="solver", values="status").loc[seconds.index] == "timeout"
    correlation = float(spearmanr(x, y).statistic) if len(set(x)) > 1 < len(set(y)) else math.nan
    shares = [float(np.mean(each)) for each in (x < y, y < x, late[first], late[second], np.isinf(x), np.isinf(y))]
    return seconds, Duel((shares[0], shares[1]), (shares[2], shares[3]), (shares[4], shares[5]), correlation)
