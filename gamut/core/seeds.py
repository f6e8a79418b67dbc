"""Where seeds come from."""

import json
import os

_SEED_BYTES = 6
"""48 bits are all that the random stream uses, and few enough for a spreadsheet to keep whole."""


def hashed_seed(*parts: object) -> int:
    """A seed that depends on every part. Stored games depend on this recipe, so it never changes."""
    import hashlib  # Loading OpenSSL would slow the command that makes one game, which hashes nothing.

    text = json.dumps(parts, sort_keys=True, separators=(",", ":"))
    digest = hashlib.sha256(text.encode()).digest()
    return int.from_bytes(digest[:_SEED_BYTES])


def fresh_seed() -> int:
    """A seed from the operating system's randomness."""
    return int.from_bytes(os.urandom(_SEED_BYTES))
