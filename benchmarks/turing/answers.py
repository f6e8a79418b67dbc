"""Checking what an entrant has answered. The messages continue the sentence that disqualifies it."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.turing.corpus import Plays
from gamut.benchmarks.turing.datasets import Shape
from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, require

CLIP = 1e-6
"""Ratings are kept this far from 0 and 1, so that one mistake does not make a score infinite."""
_ROUNDING_ERROR = 1e-9
_REAL_KINDS = "biuf"
"""NumPy's letters for booleans, integers and floats."""


def checked_groups(groups: Sequence[ArrayLike], shape: Shape) -> Plays:
    """From each group's actions."""
    players = shape.game.players
    try:
        has_the_shape = [np.shape(group) for group in groups] == [(length, players) for length in shape.rounds]
        actions = np.concatenate(groups)
    except (TypeError, ValueError):
        has_the_shape = False
    wanted = f"for each of {len(shape.rounds)} groups, the actions of {players} players in each round"
    require(has_the_shape, f"its play has the wrong shape. It must give, {wanted}")
    return checked_actions(actions, shape)


def checked_actions(answer: ArrayLike, shape: Shape) -> Plays:
    """From the actions of all groups, end to end."""
    actions = np.asarray(answer)
    is_real = actions.dtype.kind in _REAL_KINDS
    if not (is_real and ((actions >= 0) & (actions < shape.game.actions) & (actions % 1 == 0)).all()):
        raise GamutError(f"it played an action that {shape.game.name} does not have. Actions count from 0")
    return actions.astype(np.int8)


def checked_ratings(answer: ArrayLike, count: int) -> Floats:
    problem = GamutError(f"it must give {count} probabilities in 0..1, one for each data set")
    try:
        ratings = np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        raise problem from None
    if ratings.shape != (count,) or not ((ratings >= 0) & (ratings <= 1)).all():
        raise problem
    return ratings.clip(CLIP, 1 - CLIP)


def checked_estimates(answer: object) -> dict[str, Estimate]:
    """From a number, or a number and the ends of its interval, by each name."""
    require(isinstance(answer, Mapping), "its estimates must be a dict, by the parameters' names")
    estimates = {}
    for name, given in cast(Mapping[object, Any], answer).items():
        problem = GamutError(f"its estimate {name!r} must be a finite number, or a tuple (number, low, high) around it")
        try:
            estimate = Estimate(*map(float, given if isinstance(given, tuple) else (given, math.nan, math.nan)))
        except (TypeError, ValueError):
            raise problem from None
        if not math.isfinite(estimate.value) or estimate.value < estimate.low or estimate.value > estimate.high:
            raise problem
        estimates[str(name)] = estimate
    return estimates


def checked_log_likelihoods(answers: Sequence[float]) -> list[float]:
    problem = GamutError("its log-likelihood must be one finite number, of 0 or less, for a data set")
    try:
        numbers = [float(answer) for answer in answers]
    except (TypeError, ValueError):
        raise problem from None
    if not all(-math.inf < number <= _ROUNDING_ERROR for number in numbers):
        raise problem
    return numbers
