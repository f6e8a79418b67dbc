"""Means and shares with their 95% intervals."""

import math
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats

_RESAMPLES = 2000
_RESAMPLES_A_BATCH = 500
_MOST_VALUES_RESAMPLED = 2000
"""With more, the t interval is as good as the bootstrap's, and costs nothing."""


class Estimate(NamedTuple):
    """A value and the ends of its interval. The ends are NaN if there is no interval."""

    value: float
    low: float
    high: float


def mean_with_interval(values: Floats) -> Estimate:
    """The mean and its 95% percentile-bootstrap interval, which is the same every time. One value has no interval."""
    from scipy.stats import bootstrap

    if len(values) == 0:
        return Estimate(math.nan, math.nan, math.nan)
    first = float(values[0])
    if len(values) == 1:
        return Estimate(first, math.nan, math.nan)
    if np.ptp(values) == 0:
        return Estimate(first, first, first)
    if len(values) > _MOST_VALUES_RESAMPLED:
        return mean_with_t_interval(values)
    result = bootstrap(
        (values,),
        np.mean,
        n_resamples=_RESAMPLES,
        batch=_RESAMPLES_A_BATCH,
        method="percentile",
        random_state=np.random.default_rng(0),
    )
    low, high = result.confidence_interval
    return Estimate(float(values.mean()), float(low), float(high))


def share_with_interval(successes: int, count: int) -> Estimate:
    """A percentage with Wilson's 95% interval, which has a width even if all succeed or none does."""
    from scipy.stats import binomtest

    low, high = binomtest(successes, count).proportion_ci(method="wilson")
    return Estimate(100 * successes / count, 100 * float(low), 100 * float(high))


def mean_with_t_interval(values: Floats) -> Estimate:
    """The mean and its 95% t interval. It suits a handful of values, for which the bootstrap's is too narrow."""
    from scipy.stats import t

    count = len(values)
    if count < 2:
        return mean_with_interval(values)
    mean = float(values.mean())
    margin = float(t.ppf(0.975, df=count - 1) * values.std(ddof=1) / count**0.5)
    return Estimate(mean, mean - margin, mean + margin)
