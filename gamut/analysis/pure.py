"""Best responses and equilibria in pure actions."""

import math
from typing import TypeVar

import numpy as np

from gamut.core.arrays import Bools, Floats, Ints

Array = TypeVar("Array", Floats, Bools, Ints)


def best_responses(own_payoffs: Floats, player: int, strict: bool = False) -> Bools:
    """Mark the pure profiles at which the player's action is a best response or, if `strict`, the only one."""
    is_best: Bools = own_payoffs == own_payoffs.max(axis=player, keepdims=True)
    if strict:
        is_best &= is_best.sum(axis=player, keepdims=True) == 1
    return is_best


def pure_equilibria(payoffs: Floats, strict: bool = False) -> Bools:
    """Mark the pure profiles that are Nash equilibria or, if `strict`, strict ones."""
    is_equilibrium = np.ones(payoffs.shape[1:], dtype=bool)
    for player, own_payoffs in enumerate(payoffs):
        is_equilibrium &= best_responses(own_payoffs, player, strict)
    return is_equilibrium


def by_action(table: Array, player: int) -> Array:
    """Rearrange a table to have a row for each of the player's actions and a column for each profile of the others."""
    others = [axis for axis in range(table.ndim) if axis != player]
    return table.transpose(player, *others).reshape(table.shape[player], -1)


def profile_numbers(actions: tuple[int, ...]) -> list[Ints]:
    """For each player: the number of each profile in C order, as `by_action` arranges it."""
    numbers: Ints = np.arange(math.prod(actions), dtype=np.int64).reshape(actions)
    return [by_action(numbers, player) for player in range(len(actions))]
