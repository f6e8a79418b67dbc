"""Checking what an entrant has answered. The messages continue the sentence that disqualifies it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gamut.benchmarks.turing.corpus import Plays
from gamut.benchmarks.turing.datasets import Shape
from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, require

CLIP = 1e-6
"""Ratings are kept this far from 0 and 1, so that one mistake does not make a score infinite."""
_REAL_KINDS = "biuf"
"""NumPy's letters for booleans, integers and floats."""


def checked_pairs(pairs: Sequence[ArrayLike], shape: Shape) -> Plays:
    """From each pair's actions."""
    try:
        has_the_shape = [np.shape(pair) for pair in pairs] == [(length, 2) for length in shape.rounds]
        actions = np.concatenate(pairs)
    except (TypeError, ValueError):
        has_the_shape = False
    wanted = f"for each of {len(shape.rounds)} pairs, one [row action, column action] a round"
    require(has_the_shape, f"its play has the wrong shape. It must give, {wanted}")
    return checked_actions(actions, shape)


def checked_actions(answer: ArrayLike, shape: Shape) -> Plays:
    """From the actions of all pairs, end to end."""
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
