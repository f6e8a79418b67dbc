"""Outliers: payoffs so far from the others that a share of the whole range means nothing, such as a huge penalty.

A crowd is a good part of one player's payoffs that lie close to one of them. If the player's range is over a thousand
times that of the tightest crowd and its surroundings, then those are the ordinary payoffs.
"""

import math
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Bools, Floats

_SAMPLE_SIZE = 2000
_GOLDEN_RATIO = (1 + 5**0.5) / 2
_CENTRES = np.linspace(0, 1, 9)
"""The quantiles at which a crowd is looked for."""
_CROWD_SHARE = 0.2
_SURROUNDINGS = 20
"""In radii of the crowd."""
_LEAST_RATIO = 1e3
"""Of the whole range to the ordinary one."""
_LEAST_RATIO_IF_CHANCE_IS_POSSIBLE = 2e4
_LEAST_RATIO_IF_CHANCE_IS_LIKELY = 1e5
"""It is well below the inverse of the default tolerance, at which any profile would pass."""
_ROUNDING = 1e-13
"""Payoffs that differ by this share of their size are taken for equal."""
_LARGEST_ROUNDING_ERROR = 1e-3
"""Payoffs that differ by more are taken at their word, however large an offset they share."""


class Spread(NamedTuple):
    """How far one player's payoffs lie apart. A range beyond the largest double is infinite."""

    whole_range: float
    ordinary_range: float
    """The range without the outliers."""
    centre: float
    """One of the ordinary payoffs."""

    @property
    def has_outliers(self) -> bool:
        return self.ordinary_range < self.whole_range

    @property
    def outlier_ratio(self) -> float:
        return self.whole_range / self.ordinary_range if self.has_outliers else 1.0


def spreads_of(payoffs: Floats) -> list[Spread]:
    """Each player's spread."""
    with np.errstate(over="ignore"):
        return [_spread(own_payoffs) for own_payoffs in payoffs]


def may_have_outliers(games: Floats) -> Bools:
    """Mark those of the games, indexed [game, player, a1, ..., an], for which `spreads_of` must be asked.

    In the others, each player's different payoffs all lie well apart, or none are tied and no crowd of them is tight.
    """
    count, players, *actions = games.shape
    profiles = math.prod(actions)
    if not 1 < profiles <= _SAMPLE_SIZE:
        return np.full(count, profiles > 1)
    ascending = np.sort(games.reshape(count, players, profiles))
    least, greatest = ascending[..., :1], ascending[..., -1:]
    crowd = math.ceil(_CROWD_SHARE * (profiles - 1))
    with np.errstate(over="ignore"):
        wide = (greatest - least) / _LEAST_RATIO
        gaps = np.diff(ascending)
        are_apart = ((gaps == 0) | (gaps > wide)).all(axis=-1)
        are_untied = (gaps > _ROUNDING * np.maximum(greatest, -least)).all(axis=-1)
        are_uncrowded = (ascending[..., crowd:] - ascending[..., :-crowd] > wide).all(axis=-1)
    return np.asarray(~(are_apart | (are_untied & are_uncrowded)).all(axis=-1))


def outlier_ratio(spreads: list[Spread]) -> float:
    """The most that outliers multiply a player's range by. It is 1 in a game that has none."""
    return max(spread.outlier_ratio for spread in spreads)


def spread_within(parts: Floats, terms: int, whole_range: float) -> Spread:
    """The spread of a player whose payoffs have that range, and whose gains are sums of so many of these numbers."""
    of_parts = _spread(parts)
    ordinary_range = terms * of_parts.ordinary_range
    has_outliers = 0 < _LEAST_RATIO * ordinary_range < whole_range
    return Spread(whole_range, ordinary_range if has_outliers else whole_range, of_parts.centre)


def _spread(own_payoffs: Floats) -> Spread:
    least = float(own_payoffs.min())
    whole_range = float(own_payoffs.max()) - least
    sample = np.sort(_sample(own_payoffs))
    distinct = sample[np.append(True, sample[1:] != sample[:-1])]
    no_outliers = Spread(whole_range, whole_range, least)
    if len(distinct) == 1 or np.diff(distinct).min() * _LEAST_RATIO > whole_range:
        return no_outliers

    # One penalty may fill most of the table, and many different ones may outnumber a few small integers.
    radius, centre = min(_tightest_crowd(sample), _tightest_crowd(distinct))
    if math.isinf(radius):
        return no_outliers
    ordinary = distinct[np.abs(distinct - centre) <= _SURROUNDINGS * radius]
    ordinary_range = float(np.ptp(ordinary))
    if whole_range <= ordinary_range * _least_ratio(ordinary, whole_range):
        return no_outliers
    return Spread(whole_range, ordinary_range, centre)


def _least_ratio(ordinary: Floats, whole_range: float) -> float:
    """Two or three payoffs may be close by chance. That is unlikely if they are tiny, or huge, beside the range."""
    magnitude = float(np.abs(ordinary).max())
    is_of_another_magnitude = not whole_range / _LEAST_RATIO < magnitude < whole_range * _LEAST_RATIO
    if len(ordinary) == 2:
        return _LEAST_RATIO_IF_CHANCE_IS_POSSIBLE if is_of_another_magnitude else _LEAST_RATIO_IF_CHANCE_IS_LIKELY
    if len(ordinary) == 3 and not is_of_another_magnitude:
        return _LEAST_RATIO_IF_CHANCE_IS_POSSIBLE
    return _LEAST_RATIO


def _sample(own_payoffs: Floats) -> Floats:
    """All of a small table. A large one is read at irregular steps, since even ones could keep to a few actions."""
    if own_payoffs.size <= _SAMPLE_SIZE:
        return own_payoffs.ravel()
    positions = (np.arange(_SAMPLE_SIZE) * _GOLDEN_RATIO % 1 * own_payoffs.size).astype(np.intp)
    return own_payoffs[np.unravel_index(positions, own_payoffs.shape)]


def _tightest_crowd(ascending: Floats) -> tuple[float, float]:
    """Its radius and its centre. Payoffs that equal the centre, or do so but for rounding, are not counted."""
    centres = ascending[(_CENTRES * (len(ascending) - 1)).round().astype(np.intp), np.newaxis]
    distances = np.abs(ascending - centres)
    is_tied = distances <= np.minimum(_ROUNDING * np.abs(centres), _LARGEST_ROUNDING_ERROR)
    distances[is_tied] = math.inf
    distances.sort(axis=1)
    others = len(ascending) - is_tied.sum(axis=1)
    crowds = np.ceil(_CROWD_SHARE * others).astype(np.intp)
    radii = distances[np.arange(len(centres)), crowds - 1]
    tightest = radii.argmin()
    return float(radii[tightest]), centres[tightest].item()
