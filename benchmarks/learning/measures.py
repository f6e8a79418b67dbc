"""Playing matches to their end, and what is recorded of each."""

import functools
from typing import NamedTuple

import numpy as np
import orjson

from gamut.analysis.maximin import maximin
from gamut.core.arrays import Floats
from gamut.core.checks import positive_count
from gamut.core.errors import require
from gamut.learners.entrant import scaled
from gamut.learners.matches import MatchBatch, SingleMatch, seen_by
from gamut.learners.rules.maximin import maximin_2x2

SEATS = ("row", "col")
_CURVE_WINDOWS = 15
_CURVE_DECIMALS = 4


class MatchLength(NamedTuple):
    """How long a match is."""

    rounds: int
    scored: int
    """How many of the last rounds make the score."""

    @classmethod
    def checked(cls, rounds: int, scored: int | None) -> "MatchLength":
        """A length from a user's numbers. By default the last tenth of the rounds is scored."""
        rounds = positive_count("rounds", rounds)
        scored = max(rounds // 10, 1) if scored is None else positive_count("scored", scored)
        require(scored <= rounds, f"scored must be an integer in 1..{rounds}, the rounds.")
        return cls(rounds, scored)


def window_ends(rounds: int) -> list[int]:
    """The rounds at which the windows of a learning curve end, evenly spaced on a logarithmic scale."""
    earlier_ends = {round(rounds ** (window / _CURVE_WINDOWS)) for window in range(1, _CURVE_WINDOWS)}
    return sorted(earlier_ends | {rounds})


class _Record(NamedTuple):
    """What is kept of matches that have been played to their end."""

    shares: Floats
    """The share of all rounds in which each profile was played, indexed [match, row, column]."""
    scored_shares: Floats
    """The same, of the scored rounds."""
    frozen_policies: list[Floats]
    """Each player's policy as the scored rounds began, indexed [match, action]."""
    curves: Floats
    """The mean payoff in each window, with the game scaled to -1..1, indexed [window, match, player]."""


def _play_to_end(matches: MatchBatch | SingleMatch, games: Floats, length: MatchLength) -> _Record:
    """Play all the rounds, pausing where a window ends and where the scored rounds begin."""
    ends = window_ends(length.rounds)
    unscored = length.rounds - length.scored
    scaled_games = scaled(games)
    match_count, players, rows, columns = games.shape

    counts = np.zeros((match_count, rows, columns))
    earned_so_far = [np.zeros((match_count, players))]
    played = 0
    for pause in sorted({*ends, unscored}):
        counts += matches.advance(pause - played)
        played = pause
        if pause == unscored:
            unscored_counts = counts.copy()
            frozen_policies = matches.policies()
        if pause in ends:
            earned_so_far.append((counts[:, None] * scaled_games).sum(axis=(2, 3)))

    window_lengths = np.diff([0, *ends])
    curves = np.diff(earned_so_far, axis=0) / window_lengths[:, None, None]
    return _Record(
        shares=counts / length.rounds,
        scored_shares=(counts - unscored_counts) / length.scored,
        frozen_policies=frozen_policies,
        curves=np.round(curves, _CURVE_DECIMALS),
    )


@functools.lru_cache(256)
def _cached_maximin_value(table_bytes: bytes, rows: int) -> float:
    _, value = maximin(np.frombuffer(table_bytes).reshape(rows, -1))
    return value


def _maximin_value(table: Floats) -> float:
    """What a player can guarantee with payoffs indexed [own action, other's action]."""
    if table.shape == (2, 2):
        # The formula adds up four payoffs, which could overflow near the largest double unless they are quartered.
        _, quarter_value = maximin_2x2(*(table / 4).ravel().tolist())
        return 4 * quarter_value
    return _cached_maximin_value(table.tobytes(), len(table))


def _mean_payoffs(shares: Floats, payoffs: Floats) -> Floats:
    """The mean payoff in each match, if its profiles have those shares. Both are indexed [match, row, column]."""
    means: Floats = (shares * payoffs).sum(axis=(1, 2))
    return means


def play_and_measure(
    matches: MatchBatch | SingleMatch, games: Floats, length: MatchLength
) -> dict[str, list[float | str]]:
    """Play all the rounds, and return the columns of the results, each with a value for every match.

    `games` is indexed [match, player, row, column].
    """
    record = _play_to_end(matches, games, length)
    frequencies = record.shares.sum(axis=2), record.shares.sum(axis=1)
    row_policies, col_policies = record.frozen_policies
    frozen_shares = row_policies[:, :, None] * col_policies[:, None, :]

    columns = {
        "nash_conv": np.zeros(len(games)),
        "payoff_min": games.min(axis=(1, 2, 3)),
        "payoff_max": games.max(axis=(1, 2, 3)),
    }
    for player, seat in enumerate(SEATS):
        payoffs = games[:, player]
        own_tables = seen_by(player, payoffs)

        # What each action earns against the other player's frequencies over the whole match.
        action_payoffs = (own_tables * frequencies[1 - player][:, None]).sum(axis=2)
        best_response_payoff = action_payoffs.max(axis=1)
        frequencies_payoff = (action_payoffs * frequencies[player]).sum(axis=1)
        columns["nash_conv"] += np.maximum(best_response_payoff - frequencies_payoff, 0)

        score = _mean_payoffs(record.scored_shares, payoffs)
        curves = record.curves[:, :, player].T.tolist()
        columns[f"{seat}_payoff"] = score
        columns[f"{seat}_frozen_payoff"] = _mean_payoffs(frozen_shares, payoffs)
        columns[f"{seat}_regret"] = best_response_payoff - _mean_payoffs(record.shares, payoffs)
        columns[f"{seat}_maximin_distance"] = score - [_maximin_value(table) for table in own_tables]
        columns[f"{seat}_curve"] = np.array([orjson.dumps(curve).decode() for curve in curves])
    return {name: values.tolist() for name, values in columns.items()}
