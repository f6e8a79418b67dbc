"""Means and shares with their 95% intervals."""

import math
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats

_RESAMPLES = 2000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def mean_with_interval(values: Floats) -> Estimate:
    """The mean and its 95% percentile-bootstrap interval, which is the same every time. One value has none."""
    from scipy.stats import bootstrap

    if len(values) < 2:
        return Estimate(float(values[0]) if len(values) else math.nan, math.nan, math.nan)
    if np.ptp(values) == 0:
        return Estimate(*[float(values[0])] * 3)
    batch, rng = max(10**7 // len(values), 1), np.random.default_rng(0)
    result = bootstrap((values,), np.mean, n_resamples=_RESAMPLES, batch=batch, method="percentile", random_state=rng)
    return Estimate(float(values.mean()), *map(float, result.confidence_interval))


def share_with_interval(successes: int, count: int) -> Estimate:
    """A percentage with Wilson's 95% interval, which has a width even for all or none."""
    from scipy.stats import binomtest

    low, high = binomtest(successes, count).proportion_ci(method="wilson")
    return Estimate(100 * successes / count, 100 * float(low), 100 * float(high))


def mean_with_t_interval(values: Floats) -> Estimate:
    """For a handful of values, such as seeds, where a bootstrap's interval is too narrow."""
    from scipy.stats import t

    if len(values) < 2:
        return mean_with_interval(values)
    mean, margin = float(values.mean()), float(t.ppf(0.975, len(values) - 1) * values.std(ddof=1) / len(values) ** 0.5)
    return Estimate(mean, mean - margin, mean + margin)
