"""Long vectors have the same text whether their numbers are looked up or written."""

import numpy as np
import pytest

from gamut.core.parameters import real_text
from gamut.outputters._numbers import CHUNK, terminated
from gamut.outputters._text_cache import TextCache

ODD_NUMBERS = [0.0, -0.0, 1e-300, -2.5e7, 1.0, 5e-324]


@pytest.mark.parametrize(
    ("distinct_by_chunk", "lookups"),
    [([50] * 5, 4), ([1500, 1500, 3000, 4500, 4500], 4), ([50, 50, CHUNK, 50, 50], 2), ([CHUNK] * 5, 1)],
)
def test_recurring_numbers(distinct_by_chunk, lookups, monkeypatch):
    rng = np.random.default_rng(0)
    pool = np.append(ODD_NUMBERS, rng.random(CHUNK))
    values = np.concatenate([rng.choice(pool[:distinct], CHUNK) for distinct in distinct_by_chunk])[:-7]
    column = np.column_stack([values, values])[:, 0]
    calls, text = [], TextCache.text
    monkeypatch.setattr(TextCache, "text", lambda cache, chunk: calls.append(chunk) or text(cache, chunk))

    written = b"".join(terminated(column, integer=False, terminator=b"\t"))
    assert written.decode() == "".join(f"{real_text(value)}\t" for value in values.tolist())
    assert len(calls) == lookups
