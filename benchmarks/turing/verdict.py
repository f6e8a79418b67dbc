"""Scores, their uncertainty, and who has won. More iterations add no people, so the session is the unit."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.turing.facts import EMULATED, REFERENCE, LeaderRatings, Roster, Verdict
from gamut.core.arrays import Floats, Ints

CHANCE = math.log(0.5)
"""The score of always saying 0.5."""
SCORE_BOUNDS = -math.inf, 0.0

_OVERALL_LEVEL = 0.05
_FIRST_LOOK = 20
_EQUAL_LOOKS = 11
_LEVEL_OF_EQUAL_LOOKS = 0.004
_RESAMPLES = 2000
_ROUNDING_ERROR = 1e-12

Sessions = Sequence[str] | Ints
"""Each data set's session, by name or number."""


class Look(NamedTuple):
    """A test of whether the winners are clear: after how many iterations, and at which significance level."""

    iterations: int
    level: float


def looks(most_iterations: int) -> Iterator[Look]:
    """Each has twice the iterations of the one before. Their levels add up to 0.05 at most."""
    level_left = _OVERALL_LEVEL - _EQUAL_LOOKS * _LEVEL_OF_EQUAL_LOOKS
    for earlier_looks in itertools.count():
        if earlier_looks < _EQUAL_LOOKS:
            level = _LEVEL_OF_EQUAL_LOOKS
        else:
            level_left /= 2
            level = level_left
        iterations = min(_FIRST_LOOK * 2**earlier_looks, most_iterations)
        yield Look(iterations, level)
        if iterations == most_iterations:
            return


def _numbered(sessions: Sessions) -> Ints:
    _, numbers = np.unique(sessions, return_inverse=True)
    return numbers


def _margin(values: Floats, sessions: Sessions, level: float) -> float:
    """Half the width of a t interval for the mean, with errors clustered by session. One session gives NaN."""
    from scipy.stats import t

    residuals = np.bincount(_numbered(sessions), values - values.mean())
    clusters = len(residuals)
    if clusters < 2:
        return math.nan
    quantile = t.isf(level / 2, clusters - 1)
    return float(quantile * np.sqrt((residuals**2).sum() * clusters / (clusters - 1)) / len(values))


def over_sessions(values: Floats, sessions: Sessions, bounds: tuple[float, float] = (0, 1)) -> Estimate:
    """The mean of one value a data set, with a 95% interval from resampling whole sessions.

    Resampling cannot reach beyond the few sessions that there may be, so the interval is at least the t interval.
    """
    numbers = _numbered(sessions)
    totals = np.bincount(numbers, values)
    counts = np.bincount(numbers)
    drawn = np.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
    resampled_means = totals[drawn].sum(axis=1) / counts[drawn].sum(axis=1)
    low, high = np.quantile(resampled_means, [0.025, 0.975])

    mean = float(values.mean())
    margin = _margin(values, numbers, level=0.05)
    low, high = np.clip([np.minimum(low, mean - margin), np.maximum(high, mean + margin)], *bounds).tolist()
    return Estimate(mean, low, high)


class Means(NamedTuple):
    """Averages over the iterations, as [detector, source, data set]."""

    rating: Floats
    log_score: Floats
    """ln p for the reference, and ln(1 - p) for an emulator."""

    @classmethod
    def of(cls, p_human: Floats) -> "Means":
        """From [detector, iteration, source, data set]."""
        rating = p_human.mean(axis=1)
        log_score = np.empty_like(rating)
        for detector, ratings in enumerate(p_human):  # One at a time, to save memory.
            log_score[detector, REFERENCE] = np.log(ratings[:, REFERENCE]).mean(axis=0)
            log_score[detector, EMULATED] = np.log1p(-ratings[:, EMULATED]).mean(axis=0)
        return cls(rating, log_score)

    @property
    def score(self) -> Floats:
        """As [detector, data set], with the reference weighing as much as all the emulators."""
        score: Floats = (self.log_score[:, REFERENCE] + self.log_score[:, EMULATED].mean(axis=1)) / 2
        return score


class Leaders(NamedTuple):
    """By position among the detectors and among the emulators: the best, and then those that tie with it."""

    detectors: Sequence[int]
    emulators: Sequence[int]

    @property
    def are_clear(self) -> bool:
        return len(self.detectors) == len(self.emulators) == 1


def leaders_of(means: Means, sessions: Sessions, level: float) -> Leaders:
    """If several detectors tie for first place, an emulator wins only when every one of them ranks it first."""
    detectors = _best_and_tied(means.score, sessions, level)
    emulators = []
    for detector in detectors:
        emulators += _best_and_tied(means.rating[detector, EMULATED], sessions, level)
    return Leaders(detectors, list(dict.fromkeys(emulators)))


def _best_and_tied(values: Floats, sessions: Sessions, level: float) -> list[int]:
    """From [entrant, data set]. The tests are two-sided, which allows for the best being chosen by the data."""
    best, *others = np.argsort(-values.mean(axis=1), kind="stable").tolist()
    tied = []
    for other in others:
        lead = values[best] - values[other]
        is_clearly_behind = lead.mean() > _margin(lead, sessions, level) + _ROUNDING_ERROR
        if not is_clearly_behind:
            tied.append(other)
    return [best, *tied]


def places(values: Floats, sessions: Sessions, level: float, first: Sequence[int] = ()) -> list[str]:
    """Each entrant's place, as "3", or as "3=" if others share it. `values` is as [entrant, data set].

    A place goes to the best of the rest, and to those after it up to the first that is clearly behind. If `first` names
    any entrants, they have the first place instead.
    """
    found: dict[int, str] = {}
    while rest := [entrant for entrant in np.argsort(-values.mean(axis=1), kind="stable") if entrant not in found]:
        tied = _best_and_tied(values[rest], sessions, level)
        first_behind = min(set(range(len(rest))) - set(tied), default=len(rest))
        sharing = first if first and not found else rest[:first_behind]
        found |= dict.fromkeys(sharing, f"{len(found) + 1}{'=' if len(sharing) > 1 else ''}")
    return [found[entrant] for entrant in range(len(values))]


def verdict_of(leaders: Leaders, means: Means, roster: Roster, iterations: int) -> Verdict:
    """The leaders by name, with their figures."""
    best_detector, best_emulator = leaders.detectors[0], leaders.emulators[0]
    by_source = means.rating[best_detector].mean(axis=1)
    return Verdict(
        detectors=[roster.detectors[position] for position in leaders.detectors],
        emulators=[roster.emulators[position] for position in leaders.emulators],
        score=over_sessions(means.score[best_detector], roster.sessions, SCORE_BOUNDS),
        ratings=LeaderRatings(float(by_source[EMULATED][best_emulator]), float(by_source[REFERENCE])),
        iterations=iterations,
    )
