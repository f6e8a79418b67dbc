"""The limit on how many numbers one part of a game may hold."""

from gamut.core.errors import GamutError

DEFAULT_SIZE_LIMIT = 2**28


def bytes_text(count: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB", "TB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:.3g} PB"


def check_size(count: int, what: str, limit: int) -> None:
    """Refuse `count` numbers before anything allocates them."""
    if count <= limit:
        return
    digits = str(count)
    if len(digits) > 19:
        size = f"about {digits[0]}.{digits[1]}e{len(digits) - 1} numbers"
    else:
        size = f"{count:,} numbers ({bytes_text(8 * count)})"
    raise GamutError(
        f"{what} would hold {size}, above the limit of {limit:,}. Ask for a smaller game, or raise -size_limit."
    )
