"""Where seeds come from."""

import json
import os

import numpy as np

from gamut.core.arrays import Ints

_SEED_BYTES = 6
"""48 bits are all that the random stream uses, and few enough for a spreadsheet to keep whole."""


def hashed_seed(*parts: object) -> int:
    """A seed that depends on every part. Stored games depend on this recipe, so it never changes."""
    import hashlib  # Loading OpenSSL would slow the command that makes one game, which hashes nothing.

    digest = hashlib.sha256(_as_json(parts)).digest()
    return int.from_bytes(digest[:_SEED_BYTES])


def hashed_seeds(parts: tuple[object, ...], indices: range) -> Ints:
    """`hashed_seed(*parts, index)` for each index. What their texts begin with is hashed only once."""
    import hashlib

    beginning = hashlib.sha256(_as_json(parts).removesuffix(b"]") + b",")
    digests = []
    for index in indices:
        whole = beginning.copy()
        whole.update(b"%d]" % index)
        digests.append(whole.digest())
    first_words = np.array(digests, dtype="S8").view(">u8")
    seeds: Ints = (first_words >> (64 - 8 * _SEED_BYTES)).astype(np.int64)
    return seeds


def _as_json(parts: tuple[object, ...]) -> bytes:
    return json.dumps(parts, sort_keys=True, separators=(",", ":")).encode()


def fresh_seed() -> int:
    """A seed from the operating system's randomness."""
    return int.from_bytes(os.urandom(_SEED_BYTES))
