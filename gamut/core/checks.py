"""Checks of the numbers that users give to functions and commands."""

import math
from numbers import Integral, Real

from gamut.core.errors import require


def positive_number(name: str, value: float) -> float:
    require(isinstance(value, Real) and 0 < value < math.inf, f"{name} must be a positive number, not {value!r}.")
    return float(value)


def positive_count(name: str, value: int) -> int:
    valid = isinstance(value, Integral) and not isinstance(value, bool) and 0 < value < 2**53
    require(valid, f"{name} must be a positive integer, not {value!r}.")
    return int(value)


def checked_seed(seed: int | None) -> int:
    require(
        seed is None or (isinstance(seed, Integral) and 0 <= seed < 2**63),
        f"seed must be an integer in 0..2^63-1, not {seed!r}.",
    )
    return int(seed or 0)
