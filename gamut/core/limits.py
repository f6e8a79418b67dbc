"""The limit on how many numbers one part of a game may hold."""

import math

from gamut.core.errors import GamutError
from gamut.core.spelling import parameter

DEFAULT_SIZE_LIMIT = 2**28
LARGEST_EXACT_INTEGER = 2**53
"""Doubles hold every integer up to this one."""

_BYTES_PER_NUMBER = 8
_TOO_LONG_TO_SPELL_OUT = 10**18


def bytes_text(count: float) -> str:
    """A number of bytes to three digits, such as `2.15 GB`."""
    for unit in ("bytes", "kB", "MB", "GB", "TB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:.3g} PB"


def count_text(count: int) -> str:
    """A count in full, such as `1,024`, or a huge one as `about 1.2e30`."""
    if count < _TOO_LONG_TO_SPELL_OUT:
        return f"{count:,}"
    exponent = math.floor(math.log10(count))
    first_two_digits = count // 10 ** (exponent - 1)
    return f"about {first_two_digits / 10}e{exponent}"


class TooLarge(GamutError):
    """Something would hold more numbers than the size limit allows."""


def check_size(count: int, what: str, limit: int, cure: str = "") -> None:
    """Refuse `count` numbers before anything allocates them. `cure` replaces the advice to ask for a smaller game."""
    if count <= limit:
        return
    size = f"{count_text(count)} numbers"
    if count < _TOO_LONG_TO_SPELL_OUT:
        size += f" ({bytes_text(_BYTES_PER_NUMBER * count)})"
    cure = f"{cure or 'Ask for a smaller game'}, or raise {parameter('size_limit')}."
    raise TooLarge(f"{what} would hold {size}, above the limit of {limit:,}. {cure}")
