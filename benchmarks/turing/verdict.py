"""Scores, their uncertainty, and who has won. More iterations add no people, so the session is the unit."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.report.tables import Estimate
from gamut.core.arrays import Floats, Ints

_FIRST_LOOK = 20
_EVEN_LOOKS, _LEVEL = 11, 0.004
_RESAMPLES = 2000


def looks(most: int) -> Iterator[tuple[int, float]]:
    """The iterations after which the winners are tested, and each test's level. The levels add up to 0.05 at most."""
    for look in itertools.count():
        level = _LEVEL if look < _EVEN_LOOKS else (0.05 - _EVEN_LOOKS * _LEVEL) / 2 ** (look - _EVEN_LOOKS + 1)
        yield min(_FIRST_LOOK << look, most), level
        if _FIRST_LOOK << look >= most:
            return


def over_sessions(values: Floats, sessions: Ints) -> Estimate:
    """The mean of one value a data set, with a 95% interval from resampling whole sessions. One session gives none."""
    from scipy.stats import norm, t

    sessions = np.unique(sessions, return_inverse=True)[1]
    totals, counts = np.bincount(sessions, values), np.bincount(sessions)
    if len(counts) < 2:
        return Estimate(float(values.mean()), np.nan, np.nan)
    drawn = np.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
    means = totals[drawn].sum(axis=1) / counts[drawn].sum(axis=1)
    # Hesterberg's expanded percentiles, since with few sessions the plain ones are far too narrow.
    tail = norm.cdf(t.ppf(0.025, len(counts) - 1) * np.sqrt(len(counts) / (len(counts) - 1)))
    return Estimate(float(values.mean()), *np.quantile(means, [tail, 1 - tail]).tolist())


def _clearly_positive(values: Floats, sessions: Ints, level: float) -> bool:
    """A two-sided t test with errors clustered by session. Two sides allow for the leader being chosen by the data."""
    from scipy.stats import t

    residuals = np.bincount(np.unique(sessions, return_inverse=True)[1], values - values.mean())
    groups = len(residuals)
    if groups < 2:
        return False
    error = np.sqrt((residuals**2).sum() * groups / (groups - 1)) / len(values)
    return bool(values.mean() > max(t.isf(level / 2, groups - 1) * error, 1e-12))


def _leaders(values: Floats, sessions: Ints, level: float) -> list[int]:
    """The best row, and then those that it does not clearly beat."""
    best, *others = np.argsort(-values.mean(axis=1), kind="stable").tolist()
    return [best, *(each for each in others if not _clearly_positive(values[best] - values[each], sessions, level))]


class Means(NamedTuple):
    """Averages over the iterations, as [detector, source, data set]. Source 0 is the people."""

    rating: Floats
    log_score: Floats
    """ln p for the people, and ln(1 - p) for an emulator."""

    @classmethod
    def of(cls, ratings: Floats) -> "Means":
        """From [detector, iteration, source, data set]."""
        logs = [np.vstack([np.log(each[:, 0]).mean(axis=0), np.log1p(-each[:, 1:]).mean(axis=0)]) for each in ratings]
        return cls(ratings.mean(axis=1), np.array(logs))

    @property
    def score(self) -> Floats:
        """As [detector, data set], with the people weighing as much as all the emulators."""
        score: Floats = (self.log_score[:, 0] + self.log_score[:, 1:].mean(axis=1)) / 2
        return score


class Verdict(NamedTuple):
    """The leader first, and then those that tie with it."""

    detectors: Sequence[int]
    emulators: Sequence[int]

    @property
    def clear(self) -> bool:
        return len(self.detectors) == len(self.emulators) == 1


def verdict(means: Means, sessions: Ints, level: float) -> Verdict:
    """While detectors tie, an emulator wins only if it does so before each of them."""
    detectors = _leaders(means.score, sessions, level)
    emulators = [each for judge in detectors for each in _leaders(means.rating[judge, 1:], sessions, level)]
    return Verdict(detectors, list(dict.fromkeys(emulators)))
