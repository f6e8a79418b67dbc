"""Games that are played from their tables, many at once. The tally counts the rounds at each profile."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from gamut.analysis.maximin import maximin
from gamut.core.arrays import Floats
from gamut.games.game import Game
from gamut.learners.rules.maximin import maximin_2x2
from gamut.learners.stages import Averages, Stage
from gamut.learners.stages.table_rounds import KernelTables
from gamut.learners.state import (
    lane_array,
)

MOST_PROFILES_OF_A_COALITION = 1024
"""With more than two players, a maximin strategy is sought against no more profiles of the others than this."""
_ROUNDING_ERROR = 1e-14
_MOST_PAYOFFS_REMEMBERED = 4096


class Tables(Stage):
    """`payoffs` is indexed [match, player, a1, ..., an]. `games` are the same as objects, if there are any."""

    def __init__(self, payoffs: Floats, games: Sequence[Game] = ()) -> None:
        self.payoffs = np.ascontiguousarray(payoffs, dtype=float)
        self._games = games
        self.actions = self.payoffs.shape[2:]
        by_match = self.payoffs.reshape(len(payoffs), -1)
        self.low, self.high = by_match.min(axis=1), by_match.max(axis=1)

    @classmethod
    def of(cls, games: Sequence[Game]) -> "Tables":
        return cls(np.stack([game.payoffs for game in games]), games)

    @property
    def tables(self) -> "Tables":
        return self

    def game(self, match: int) -> Game:
        return self._games[match] if self._games else Game(self.payoffs[match])

    @functools.cached_property
    def _scaled(self) -> Floats:
        by_match = self.payoffs.reshape(self.matches, -1)
        scaled: Floats = (by_match - self.middle[:, None]) / self.half_range[:, None]
        return scaled.reshape(self.payoffs.shape)

    @functools.cached_property
    def _own_tables(self) -> list[Floats]:
        return [seen_by(player, self.payoffs[:, player]) for player in range(len(self.actions))]

    def for_kernel(self, sees_scaled: Sequence[bool]) -> KernelTables:
        players, profiles = len(self.actions), math.prod(self.actions)
        payoffs = lane_array(players * profiles, self.matches).reshape(players, profiles, self.matches)
        for player, is_scaled in enumerate(sees_scaled):
            shown = self._scaled if is_scaled else self.payoffs
            payoffs[player] = seen_by(player, shown[:, player]).reshape(self.matches, profiles).T
        later_profiles = np.array([math.prod(self.actions[player + 1 :]) for player in range(players)])
        return KernelTables(lane_array(profiles, self.matches), payoffs, later_profiles, lane_array(1, self.matches)[0])

    def scaled_earnings(self, tally: Floats) -> Floats:
        return self._weighted_sums(self._scaled, tally)

    def averages(self, tally: Floats, rounds: int) -> Averages:
        shares = tally / rounds
        frequencies, action_payoffs = [], []
        for player, own_table in enumerate(self._own_tables):
            seen = seen_by(player, shares.reshape(self.matches, *self.actions))
            frequencies.append(seen.sum(axis=2))
            action_payoffs.append(_against(own_table, seen.sum(axis=1)))
        return Averages(self._weighted_sums(self.payoffs, shares), frequencies, action_payoffs)

    def deviation_payoffs(self, strategies: Sequence[Floats]) -> list[Floats]:
        return [
            _against(own_table, _joint([*strategies[:player], *strategies[player + 1 :]]))
            for player, own_table in enumerate(self._own_tables)
        ]

    def expected_payoffs(self, strategies: Sequence[Floats]) -> Floats:
        return self._weighted_sums(self.payoffs, _joint(strategies))

    def optimal_shares(self, tally: Floats, rounds: int) -> Floats:
        # The mean over the players cannot overflow, as their sum could.
        welfare = (self.payoffs / len(self.actions)).sum(axis=1).reshape(tally.shape)
        rounding = _ROUNDING_ERROR * np.maximum(np.abs(self.low), np.abs(self.high))
        is_optimal = welfare >= (welfare.max(axis=1) - rounding)[:, None]
        shares: Floats = (tally * is_optimal).sum(axis=1) / rounds
        return shares

    def maximin_values(self) -> Floats:
        values = super().maximin_values()
        for player, own_tables in enumerate(self._own_tables):
            _, _, other_actions = own_tables.shape
            if len(self.actions) == 2 or other_actions <= MOST_PROFILES_OF_A_COALITION:
                values[:, player] = [_maximin_value(table) for table in own_tables]
        return values

    def _weighted_sums(self, payoffs: Floats, weights: Floats) -> Floats:
        """Each player's payoffs, summed with weights that are indexed [match, profile]."""
        sums: Floats = (payoffs.reshape(self.matches, len(self.actions), -1) * weights[:, None]).sum(axis=2)
        return sums


def seen_by(player: int, tables: Floats) -> Floats:
    """Tables indexed [match, a1, ..., an], as a player sees them: [match, own action, the others' profile]."""
    own_first = np.moveaxis(tables, 1 + player, 1)
    return own_first.reshape(*own_first.shape[:2], -1)


def _against(own_tables: Floats, others: Floats) -> Floats:
    """Each action's mean payoff, if the others' profiles have these shares."""
    payoffs: Floats = (own_tables * others[:, None]).sum(axis=2)
    return payoffs


def _joint(strategies: Sequence[Floats]) -> Floats:
    """The probability of each profile of independent players, indexed [match, profile]."""
    joint, *others = strategies
    for strategy in others:
        joint = (joint[:, :, None] * strategy[:, None, :]).reshape(len(joint), -1)
    return joint


def _maximin_value(table: Floats) -> float:
    if table.shape == (2, 2):
        # The formula adds up four payoffs, which could overflow near the largest double unless they are quartered.
        _, quarter_value = maximin_2x2(*(table / 4).ravel().tolist())
        return 4 * quarter_value
    if table.size <= _MOST_PAYOFFS_REMEMBERED:
        return _small_maximin_value(table.tobytes(), len(table))
    return _large_maximin_value(table.tobytes(), len(table))


def _maximin_value_of_bytes(table_bytes: bytes, rows: int) -> float:
    _, value = maximin(np.frombuffer(table_bytes).reshape(rows, -1))
    return value


# Every pairing plays the same games, and a linear program can take longer than a match.
_small_maximin_value = functools.lru_cache(4096)(_maximin_value_of_bytes)
_large_maximin_value = functools.lru_cache(256)(_maximin_value_of_bytes)
