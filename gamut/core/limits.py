"""The limit on how many numbers one part of a game may hold."""

import math

from gamut.core.errors import GamutError
from gamut.core.spelling import parameter

DEFAULT_SIZE_LIMIT = 2**28


def bytes_text(count: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB", "TB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:.3g} PB"


def count_text(count: int) -> str:
    if count < 10**18:
        return f"{count:,}"
    power = math.floor(math.log10(count))
    return f"about {count * 10 // 10**power / 10}e{power}"


def check_size(count: int, what: str, limit: int) -> None:
    """Refuse `count` numbers before anything allocates them."""
    if count <= limit:
        return
    size = f"{count_text(count)} numbers"
    if count < 10**18:
        size += f" ({bytes_text(8 * count)})"
    cure = f"Ask for a smaller game, or raise {parameter('size_limit')}."
    raise GamutError(f"{what} would hold {size}, above the limit of {limit:,}. {cure}")
