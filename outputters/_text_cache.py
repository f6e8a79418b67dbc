"""The texts of numbers that recur. Most structured games have a few hundred different payoffs among millions."""

from collections.abc import Callable

import numpy as np

from gamut.core.arrays import Floats, Ints, Objects, Words

_SLOT_BITS = 16
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)
_MOST_NEW_SHARE = 1 / 16
"""If more of a chunk's numbers are new, looking them up is slower than writing them all."""


def _slots(bits: Words) -> Ints:
    slots: Ints = ((bits * _SCRAMBLER) >> (64 - _SLOT_BITS)).view(np.int64)
    return slots


class TextCache:
    """Each number has one slot, which holds the latest number that was met of those that share it.

    `text_of` writes an array's numbers, each followed by the terminator.
    """

    def __init__(self, text_of: Callable[[Floats], bytes], terminator: bytes) -> None:
        self._text_of = text_of
        self._terminator = terminator
        # Numbers are known by their bits, so that -0.0 is not 0.0.
        self._bits = np.zeros(1 << _SLOT_BITS, dtype=np.uint64)
        self._texts = np.empty(len(self._bits), dtype=object)
        self._texts.fill(text_of(np.zeros(1)))

    def text(self, values: Floats) -> bytes | None:
        """What `text_of` would give, or None if too many of the numbers are new."""
        bits = values.view(np.uint64)
        slots = _slots(bits)
        texts = self._texts.take(slots)
        missed = np.flatnonzero(self._bits.take(slots) != bits)
        if len(missed):
            new_bits, positions = np.unique(bits[missed], return_inverse=True)
            if len(new_bits) > _MOST_NEW_SHARE * len(values):
                return None
            texts[missed] = self._remember(new_bits)[positions]
        return b"".join(texts.tolist())

    def _remember(self, bits: Words) -> Objects:
        *words, _ = self._text_of(bits.view(np.float64)).split(self._terminator)
        texts = np.array([word + self._terminator for word in words], dtype=object)
        slots, one_for_each = np.unique(_slots(bits), return_index=True)
        self._bits[slots], self._texts[slots] = bits[one_for_each], texts[one_for_each]
        return texts
