"""Arrays as text, quickly. orjson finds the shortest digits; values that GAMUT writes with an exponent are mended."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
import orjson

from gamut.core.arrays import Floats, Ints
from gamut.core.parameters import real_text

CHUNK = 1 << 15
"""Numbers formatted at a time: few enough to stay in the cache, and to need no second copy of a table."""
_FEWEST_FOR_ARRAYS = 200
_LEAST_POWER, _GREATEST_POWER = -324, 308


def json_text(values: Floats | Ints) -> bytes:
    return orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY)


def nested_text(values: Floats, integer: bool) -> bytes:
    """The array as `[[1.5,2.0],[3.0,1.0E7]]`, for a writer to replace the punctuation."""
    if integer:
        return json_text(values.astype(np.int64))
    sizes = np.abs(values)
    with_exponent = ((sizes < 1e-3) & (sizes > 0)) | (sizes >= 1e7)
    if not with_exponent.any():
        return json_text(values)
    # orjson writes NaN as null, which marks the gaps to fill.
    text = json_text(np.where(with_exponent, np.nan, values))
    distinct, positions = np.unique(values[with_exponent], return_inverse=True)
    pieces = [b""] * (2 * len(positions) + 1)
    pieces[::2] = _between_nulls(text, len(positions))
    pieces[1::2] = np.array(_exponent_texts(distinct), dtype=object)[positions].tolist()
    return b"".join(pieces)


def _between_nulls(text: bytes, count: int) -> list[bytes]:
    if count * 200 > len(text):
        return text.split(b"null")
    # NumPy scans a long text ten times faster than `split` does.
    nulls = np.flatnonzero(np.frombuffer(text, dtype=np.uint8) == ord("n")).tolist()
    return [text[start + 4 : end] for start, end in zip([-4, *nulls], [*nulls, len(text)], strict=True)]


@cache
def _powers() -> tuple[Floats, "np.ndarray[tuple[int, ...], np.dtype[np.uint8]]"]:
    """The powers of ten, and each one's exponent as text."""
    powers = range(_LEAST_POWER, _GREATEST_POWER + 1)
    texts = np.array([b"E%d," % power for power in powers], dtype="S6")
    return np.array([float(f"1e{power}") for power in powers]), texts.view(np.uint8).reshape(len(powers), -1)


def _exponent_texts(values: Floats) -> list[bytes]:
    if len(values) < _FEWEST_FOR_ARRAYS:
        return [real_text(value).encode() for value in values.tolist()]
    sizes = np.abs(values)
    mantissas = re.sub(rb"e[^,]*", b"", json_text(sizes)[1:-1]).replace(b".", b"").split(b",")
    digits = np.strings.strip(np.array(mantissas), b"0").astype("S17").view(np.uint8).reshape(-1, 17)
    powers, exponents = _powers()
    # One row a number, padded with zero bytes: sign, digit, point, further digits, exponent and a comma.
    rows = np.empty((len(values), 25), dtype=np.uint8)
    rows[:, 0] = np.where(values < 0, ord("-"), 0)
    rows[:, 1], rows[:, 2], rows[:, 3:19] = digits[:, 0], ord("."), digits[:, 1:]
    rows[:, 3] = np.maximum(rows[:, 3], ord("0"))
    rows[:, 19:] = exponents[np.searchsorted(powers, sizes, side="right") - 1]
    return rows.tobytes().translate(None, b"\0").split(b",")[:-1]


def terminated(values: Floats, integer: bool, terminator: bytes = b" ") -> Iterator[bytes]:
    """A vector's numbers, each followed by the terminator: a space or a tab."""
    for start in range(0, len(values), CHUNK):
        text = np.frombuffer(nested_text(values[start : start + CHUNK], integer), dtype=np.uint8)[1:]
        # Vector arithmetic is several times faster than bytes.replace when every twentieth byte changes.
        separated = (text == ord(",")).view(np.uint8)
        separated *= ord(",") - ord(terminator)
        np.subtract(text, separated, out=separated)
        separated[-1] = ord(terminator)
        yield separated.tobytes()
