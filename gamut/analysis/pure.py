"""Best replies and equilibria in pure actions."""

from typing import TypeVar

import numpy as np

from gamut.core.arrays import Bools, Floats

Array = TypeVar("Array", Floats, Bools)


def best_replies(own: Floats, player: int, strict: bool = False) -> Bools:
    """The profiles at which the player's action is a best reply or, if `strict`, the only one."""
    best: Bools = own == own.max(axis=player, keepdims=True)
    if strict:
        best &= best.sum(axis=player, keepdims=True) == 1
    return best


def pure_equilibria(u: Floats, strict: bool = False) -> Bools:
    stable = np.ones(u.shape[1:], dtype=bool)
    for player, own in enumerate(u):
        stable &= best_replies(own, player, strict)
    return stable


def by_action(own: Array, player: int) -> Array:
    """One row for each of the player's actions, and one column for each profile of the others."""
    return np.moveaxis(own, player, 0).reshape(own.shape[player], -1)
