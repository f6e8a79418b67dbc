"""Where seeds come from."""

import hashlib
import json
import os


def hashed_seed(*parts: object) -> int:
    """48 bits that depend on every part. Stored games depend on this recipe, so it never changes."""
    text = json.dumps(parts, sort_keys=True, separators=(",", ":"))
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:6])


def fresh_seed() -> int:
    """48 bits: all that the stream uses, and few enough for a spreadsheet to keep whole."""
    return int.from_bytes(os.urandom(6))
