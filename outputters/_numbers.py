"""Arrays as text, quickly. orjson finds the shortest digits; values that GAMUT writes with an exponent are mended."""

import functools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import orjson

from gamut.core.arrays import Floats, Ints
from gamut.core.parameters import real_text
from gamut.outputters._text_cache import TextCache

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Characters = NDArray[np.uint8]

CHUNK = 1 << 15
"""Numbers formatted at a time: few enough to stay in the cache, and to need no second copy of a table."""
_FEWEST_FOR_A_CACHE = 4 * CHUNK
_SHORTEST_CACHED = 12
"""Numbers of fewer characters, on average, are quicker to write than to look up."""

_PLAIN_FROM = 1e-3
_PLAIN_BELOW = 1e7
"""GAMUT writes zero and the sizes between these two without an exponent."""
_NULL = b"null"
_SPARSE_NULL_SPACING = 200
"""If nulls lie this many bytes apart on average, NumPy finds them faster than `bytes.split` does."""
_FEWEST_FOR_ARRAYS = 200
"""Fewer exponents than this are quicker to write one by one."""

_POWERS_OF_TEN = range(-324, 309)
_MOST_DIGITS = 17
_LONGEST_EXPONENT = len("E-324,")
# The columns of a number such as -1.2345E-67, when it is laid out at its full width.
_SIGN = 0
_FIRST_DIGIT = 1
_POINT = 2
_FRACTION = slice(_POINT + 1, _POINT + _MOST_DIGITS)
_EXPONENT = slice(_FRACTION.stop, _FRACTION.stop + _LONGEST_EXPONENT)


def json_text(values: Floats | Ints) -> bytes:
    return orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY)


def without_outer_brackets(text: bytes, depth: int = 1) -> bytes:
    """The text of an array, less `depth` brackets at either end."""
    return text[depth:-depth]


def nested_text(values: Floats, integer: bool) -> bytes:
    """The array as `[[1.5,2.0],[3.0,1.0E7]]`, for a writer to replace the punctuation."""
    if integer:
        return json_text(values.astype(np.int64))
    sizes = np.abs(values)
    with_exponent = ((sizes < _PLAIN_FROM) & (sizes > 0)) | (sizes >= _PLAIN_BELOW)
    if not with_exponent.any():
        return json_text(values)

    # orjson writes NaN as null, which marks the gaps to fill.
    text = json_text(np.where(with_exponent, np.nan, values))
    distinct, positions = np.unique(values[with_exponent], return_inverse=True)
    gaps = len(positions)
    pieces = [b""] * (2 * gaps + 1)
    pieces[::2] = _split_at_nulls(text, gaps)
    pieces[1::2] = np.array(_exponent_texts(distinct), dtype=object)[positions].tolist()
    return b"".join(pieces)


def terminated(values: Floats, integer: bool, terminator: bytes = b" ") -> Iterator[bytes]:
    """A vector's numbers, each followed by the terminator: a space or a tab."""

    def text_of(numbers: Floats) -> bytes:
        return _terminated_chunk(numbers, integer, terminator)

    cache = None
    for start in range(0, len(values), CHUNK):
        chunk = values[start : start + CHUNK]
        text = cache.text(chunk) if cache else None
        if text is None:
            cache = None  # If there was one, too many numbers were new to it.
            text = text_of(chunk)
        yield text
        are_long = len(text) > _SHORTEST_CACHED * len(chunk)
        if start == 0 and are_long and len(values) >= _FEWEST_FOR_A_CACHE:
            cache = TextCache(text_of, terminator)


def _terminated_chunk(values: Floats, integer: bool, terminator: bytes) -> bytes:
    characters = np.frombuffer(nested_text(values, integer), dtype=np.uint8, offset=len("["))
    # Each comma is lowered to the terminator. That is several times faster than `bytes.replace`.
    lowering = (characters == ord(",")).view(np.uint8)
    lowering *= ord(",") - ord(terminator)
    replaced = np.subtract(characters, lowering, out=lowering)
    replaced[-1] = ord(terminator)  # This was the closing bracket.
    text: bytes = replaced.tobytes()
    return text


def _split_at_nulls(text: bytes, count: int) -> list[bytes]:
    """`text.split(b"null")`, for a text that has `count` of them."""
    if count * _SPARSE_NULL_SPACING > len(text):
        return text.split(_NULL)
    nulls = np.flatnonzero(np.frombuffer(text, dtype=np.uint8) == ord("n"))
    starts = [0, *(nulls + len(_NULL)).tolist()]
    stops = [*nulls.tolist(), len(text)]
    return [text[start:stop] for start, stop in zip(starts, stops, strict=True)]


def _exponent_texts(values: Floats) -> list[bytes]:
    """Each value in the form -1.2345E-67."""
    if len(values) < _FEWEST_FOR_ARRAYS:
        return [real_text(value).encode() for value in values.tolist()]
    sizes = np.abs(values)
    digits = _significant_digits(sizes)
    powers, exponents = _powers_and_exponents()

    # Each number gets a row of characters. Unused places hold zero bytes, which are deleted at the end.
    rows = np.empty((len(values), _EXPONENT.stop), dtype=np.uint8)
    rows[:, _SIGN] = np.where(values < 0, ord("-"), 0)
    rows[:, _FIRST_DIGIT] = digits[:, 0]
    rows[:, _POINT] = ord(".")
    rows[:, _FRACTION] = digits[:, 1:]
    rows[:, _FRACTION.start] = np.maximum(rows[:, _FRACTION.start], ord("0"))  # It is 1.0E7, and not 1.E7.
    rows[:, _EXPONENT] = exponents[np.searchsorted(powers, sizes, side="right") - 1]
    return rows.tobytes().translate(None, b"\0").removesuffix(b",").split(b",")


def _significant_digits(sizes: Floats) -> "Characters":
    """A row for each positive number, with its shortest digits and then zero bytes."""
    text = without_outer_brackets(json_text(sizes))
    mantissas = re.sub(rb"e[^,]*", b"", text).replace(b".", b"").split(b",")
    digits = np.strings.strip(np.array(mantissas), b"0").astype(f"S{_MOST_DIGITS}")
    return digits.view(np.uint8).reshape(-1, _MOST_DIGITS)


@functools.cache
def _powers_and_exponents() -> tuple[Floats, "Characters"]:
    """The powers of ten, and for each a row with its exponent and a comma, such as `E-67,`."""
    powers = np.array([float(f"1e{power}") for power in _POWERS_OF_TEN])
    exponents = np.array([b"E%d," % power for power in _POWERS_OF_TEN], dtype=f"S{_LONGEST_EXPONENT}")
    return powers, exponents.view(np.uint8).reshape(-1, _LONGEST_EXPONENT)
