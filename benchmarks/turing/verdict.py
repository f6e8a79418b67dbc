"""Scores, their uncertainty, and who has won. More iterations add no people, so the session is the unit."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.analysis.estimates import Estimate
from gamut.core.arrays import Floats, Ints

_FIRST_LOOK = 20
_EVEN_LOOKS, _LEVEL = 11, 0.004
_RESAMPLES = 2000
CHANCE = math.log(0.5)
SCORES = -math.inf, 0.0


def looks(most: int) -> Iterator[tuple[int, float]]:
    """The iterations after which the winners are tested, and each test's level. The levels add up to 0.05 at most."""
    for look in itertools.count():
        level = _LEVEL if look < _EVEN_LOOKS else (0.05 - _EVEN_LOOKS * _LEVEL) / 2 ** (look - _EVEN_LOOKS + 1)
        yield min(_FIRST_LOOK << look, most), level
        if _FIRST_LOOK << look >= most:
            return


def _margin(values: Floats, sessions: Ints, level: float) -> float:
    """Half the width of a t interval for the mean, with errors clustered by session. One session gives NaN."""
    from scipy.stats import t

    residuals = np.bincount(np.unique(sessions, return_inverse=True)[1], values - values.mean())
    if (groups := len(residuals)) < 2:
        return np.nan
    return float(t.isf(level / 2, groups - 1) * np.sqrt((residuals**2).sum() * groups / (groups - 1)) / len(values))


def over_sessions(values: Floats, sessions: Ints, bounds: tuple[float, float] = (0, 1)) -> Estimate:
    """The mean of one value a data set, with a 95% interval from resampling whole sessions.

    Resampling cannot reach beyond the few sessions that there may be, so the interval is at least the t interval.
    """
    sessions = np.unique(sessions, return_inverse=True)[1]
    totals, counts, mean = np.bincount(sessions, values), np.bincount(sessions), float(values.mean())
    drawn = np.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
    low, high = np.quantile(totals[drawn].sum(axis=1) / counts[drawn].sum(axis=1), [0.025, 0.975])
    margin = _margin(values, sessions, 0.05)
    return Estimate(mean, *np.clip([np.minimum(low, mean - margin), np.maximum(high, mean + margin)], *bounds).tolist())


def _clearly_positive(values: Floats, sessions: Ints, level: float) -> bool:
    """Two-sided, which allows for the leader being chosen by the data."""
    return bool(values.mean() > _margin(values, sessions, level) + 1e-12)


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


def record(found: Verdict, means: Means, sessions: Ints, roster: dict[str, Any]) -> dict[str, Any]:
    """The verdict as a run keeps it: by name, with the leaders' figures."""
    judge, best = found.detectors[0], found.emulators[0] + 1
    return {
        "detectors": [roster["detectors"][each] for each in found.detectors],
        "emulators": [roster["sources"][each + 1] for each in found.emulators],
        "score": over_sessions(means.score[judge], sessions, SCORES),
        "ratings": means.rating[judge, [best, 0]].mean(axis=1).tolist(),
    }
