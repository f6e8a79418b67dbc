"""Turning the counts in a Taikun run's rows into rates. A row is one seed's test, so intervals are over seeds."""

import numpy as np
import pandas

from gamut.analysis.estimates import Estimate, mean_with_t_interval
from gamut.core.arrays import Floats


def _counts_per_game(rows: pandas.DataFrame, column: str) -> Floats:
    return np.asarray(rows[column] / rows["games"], dtype=float)


def percentages(rows: pandas.DataFrame, column: str) -> Floats:
    """For each row, the percentage of its test games that the column counts."""
    return 100 * _counts_per_game(rows, column)


def _clipped(estimate: Estimate, most: float) -> Estimate:
    """A t interval can reach beyond the values that are possible."""
    value, low, high = np.clip(estimate, 0, most).tolist()
    return Estimate(value, low, high)


def percentage(rows: pandas.DataFrame, column: str) -> Estimate:
    """Estimate the percentage of test games in which something happens.

    Parameters
    ----------
    rows : pandas.DataFrame
        One row for each seed.
    column : str
        A column that counts games, such as "agent_wins".

    Returns
    -------
    Estimate
        The mean over the seeds and its 95% t interval, within 0..100.

    Examples
    --------
    >>> percentage(pandas.DataFrame({"games": [4, 4], "draws": [1, 3]}), "draws")
    Estimate(value=50.0, low=0.0, high=100.0)
    """
    return _clipped(mean_with_t_interval(percentages(rows, column)), most=100)


def per_game(rows: pandas.DataFrame, column: str) -> Estimate:
    """Estimate how many times something happens in a test game.

    Parameters
    ----------
    rows : pandas.DataFrame
        One row for each seed.
    column : str
        A column that counts events, such as "lies".

    Returns
    -------
    Estimate
        The mean over the seeds and its 95% t interval, which is never below 0.

    Examples
    --------
    >>> per_game(pandas.DataFrame({"games": [4, 4], "lies": [6, 10]}), "lies").value
    2.0
    """
    return _clipped(mean_with_t_interval(_counts_per_game(rows, column)), most=np.inf)
