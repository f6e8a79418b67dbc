"""Playing matches to their end, and what is recorded of each."""

import functools
from typing import Any, NamedTuple

import numpy as np
import orjson

from gamut.analysis.maximin import maximin
from gamut.core.arrays import Floats
from gamut.core.checks import positive_count
from gamut.core.errors import require
from gamut.learners.entrant import scaled
from gamut.learners.matches import Batch, Single
from gamut.learners.rules.minimax_q import maximin_2x2

SEATS = ("row", "col")
_WINDOWS = 15


class Length(NamedTuple):
    rounds: int
    scored: int
    """The last rounds, which make the score."""

    @classmethod
    def checked(cls, rounds: int, scored: int | None) -> "Length":
        rounds = positive_count("rounds", rounds)
        scored = max(rounds // 10, 1) if scored is None else positive_count("scored", scored)
        require(scored <= rounds, f"scored must be an integer in 1..{rounds}, the rounds.")
        return cls(rounds, scored)


def window_ends(rounds: int) -> list[int]:
    """The rounds at which the windows of a learning curve end, evenly spaced on a logarithmic scale."""
    return sorted({round(rounds ** (step / _WINDOWS)) for step in range(1, _WINDOWS)} | {rounds})


@functools.lru_cache(256)
def _solved_value(table: bytes, rows: int) -> float:
    return maximin(np.frombuffer(table).reshape(rows, -1))[1]


def _maximin_value(table: Floats) -> float:
    if table.shape == (2, 2):
        return 4 * maximin_2x2(*(table / 4).ravel().tolist())[1]  # Its sums would overflow near the largest double.
    return _solved_value(table.tobytes(), len(table))


def measured(matches: Batch | Single, games: Floats, length: Length) -> dict[str, list[Any]]:
    """Play all the rounds. Returns the columns, with a value for each match."""
    ends, unscored = window_ends(length.rounds), length.rounds - length.scored
    unit, total = scaled(games), np.zeros(games[:, 0].shape)
    earned, played = [np.zeros(games.shape[:2])], 0
    for stop in sorted({*ends, unscored}):
        total += matches.advance(stop - played)
        played = stop
        if stop == unscored:
            before, frozen = total.copy(), matches.policies()
        if stop in ends:
            earned.append((total[:, None] * unit).sum(axis=(2, 3)))
    curves = np.round(np.diff(earned, axis=0) / np.diff([0, *ends])[:, None, None], 4)
    shares, scored_shares = total / length.rounds, (total - before) / length.scored
    frequencies = shares.sum(axis=2), shares.sum(axis=1)
    columns: dict[str, Any] = {
        "nash_conv": 0.0,
        "payoff_min": games.min(axis=(1, 2, 3)),
        "payoff_max": games.max(axis=(1, 2, 3)),
    }
    for player, seat in enumerate(SEATS):
        u = games[:, player]
        own = u.swapaxes(1, 2) if player else u
        values = (own * frequencies[1 - player][:, None]).sum(axis=2)
        payoff = (scored_shares * u).sum(axis=(1, 2))
        columns["nash_conv"] += np.maximum(values.max(axis=1) - (values * frequencies[player]).sum(axis=1), 0)
        columns |= {
            f"{seat}_payoff": payoff,
            f"{seat}_frozen_payoff": (frozen[0][:, :, None] * frozen[1][:, None] * u).sum(axis=(1, 2)),
            f"{seat}_regret": values.max(axis=1) - (shares * u).sum(axis=(1, 2)),
            f"{seat}_maximin_distance": payoff - [*map(_maximin_value, own)],
            f"{seat}_curve": np.array([orjson.dumps(each).decode() for each in curves[:, :, player].T.tolist()]),
        }
    return {name: values.tolist() for name, values in columns.items()}
