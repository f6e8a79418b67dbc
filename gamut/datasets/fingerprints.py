"""Telling games apart by their payoffs, to split them without a leak and to count the duplicates."""

import hashlib
import math
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from gamut.core.arrays import Bools, Floats, Words, sorted_unique
from gamut.games.scaling import scale_each

FINGERPRINT = "<u8"
_FINGERPRINTS = 2**64
_LEVELS = 2**30
"""A power of two, so that no simple fraction of the range lies where rounding could go either way."""
_FINGERPRINTS_A_BUCKET = 1 << 18


def fingerprints(payoffs: Floats) -> Words:
    """64 bits of a hash of each game's size, and of its payoffs scaled to 0..1 and rounded to about nine digits.

    The bits of the payoffs would not do: normalising leaves one game with different last digits for different seeds.
    Stored data sets depend on this recipe, so it never changes.
    """
    count, _, *actions = payoffs.shape
    scaled = payoffs.reshape(count, -1) / 2  # Halving keeps the range from overflowing.
    scale_each(scaled, bounds=(0, _LEVELS), multiplier=None)
    rows = np.empty((count, len(actions) + scaled.shape[1]), dtype="<u4")
    rows[:, : len(actions)] = actions
    rows[:, len(actions) :] = np.rint(scaled, out=scaled)
    digests = [hashlib.sha256(row).digest() for row in rows]
    return np.array(digests, dtype="S8").view(FINGERPRINT)


def are_for_testing(fingerprints: Words, test_share: float) -> Bools:
    return fingerprints < np.uint64(int(test_share * _FINGERPRINTS))


def count_distinct(pieces: Iterable[bytes], total: int, folder: Path) -> int:
    """Of `total` fingerprints, which come in pieces.

    They are dealt out by value to temporary files in the folder, so that each file is small and can be counted alone.
    """
    buckets = max(math.ceil(total / _FINGERPRINTS_A_BUCKET), 1)
    least_of_later = np.array([_FINGERPRINTS * bucket // buckets for bucket in range(1, buckets)], dtype=np.uint64)
    with tempfile.TemporaryDirectory(prefix=".counting-", dir=folder) as place:
        for piece in pieces:
            distinct = sorted_unique(np.frombuffer(piece, dtype=FINGERPRINT))
            for bucket, members in enumerate(np.split(distinct, np.searchsorted(distinct, least_of_later))):
                with open(Path(place, str(bucket)), "ab") as file:
                    file.write(members.tobytes())
        return sum(len(sorted_unique(np.fromfile(file, dtype=FINGERPRINT))) for file in Path(place).iterdir())
