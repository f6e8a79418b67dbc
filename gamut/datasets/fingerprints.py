"""Telling games apart by their payoffs, to split them without a leak and to count the duplicates.

The payoffs' own bits would not do, since normalising leaves one game with different last digits for different seeds.
Stored data sets depend on this recipe, so it never changes.
"""

import hashlib
import math
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from gamut.core.arrays import Bools, Floats, Words, sorted_unique
from gamut.games.scaling import scale_each

if TYPE_CHECKING:
    from numpy.typing import NDArray

FINGERPRINT = "<u8"
_HALF_BITS = 32
# The levels are powers of two, so that no simple fraction of the range lies where rounding could go either way.
_FINE_LEVELS = 2**30
_COARSE_LEVELS = 2**10
_FINGERPRINTS_A_BUCKET = 1 << 17


def fingerprints(payoffs: Floats) -> Words:
    """Two hashes of each game's size, and of its payoffs scaled to 0..1.

    For the upper half they are rounded to about nine digits, which tells games apart. For the lower half they are
    rounded to about three, which keeps near copies together.
    """
    count, _, *actions = payoffs.shape
    scaled = payoffs.reshape(count, -1) / 2  # Halving keeps the range from overflowing.
    scale_each(scaled, bounds=(0, _FINE_LEVELS), multiplier=None)
    fine = np.rint(scaled, out=scaled).astype("<u4")
    step = _FINE_LEVELS // _COARSE_LEVELS
    coarse = ((fine + step // 2) // step).astype("<u2")
    size = np.array(actions, dtype="<u4").tobytes()
    return (_hashes(size, fine) << np.uint64(_HALF_BITS)) | _hashes(size, coarse)


def _hashes(size: bytes, games: "NDArray[np.integer]") -> Words:
    """The first 32 bits of each row's."""
    digests = [hashlib.sha256(size + game.tobytes()).digest() for game in games]
    return np.array(digests, dtype="S4").view("<u4").astype(np.uint64)


def are_for_testing(fingerprints: Words, test_share: float) -> Bools:
    lower_halves: Words = fingerprints % np.uint64(2**_HALF_BITS)
    return lower_halves < int(test_share * 2**_HALF_BITS)


def count_distinct(pieces: Iterable[bytes], total: int) -> int:
    """Of `total` fingerprints, which come in pieces.

    They are dealt out by value to temporary files, so that each file is small and can be counted alone.
    """
    buckets = max(math.ceil(total / _FINGERPRINTS_A_BUCKET), 1)
    borders = np.array([2**64 * bucket // buckets for bucket in range(1, buckets)], dtype=np.uint64)
    with tempfile.TemporaryDirectory(prefix="gamut-") as scratch:
        for piece in pieces:
            distinct = sorted_unique(np.frombuffer(piece, dtype=FINGERPRINT))
            for bucket, members in enumerate(np.split(distinct, np.searchsorted(distinct, borders))):
                with open(Path(scratch, str(bucket)), "ab") as file:
                    file.write(members.tobytes())
        return sum(len(sorted_unique(np.fromfile(file, dtype=FINGERPRINT))) for file in Path(scratch).iterdir())
