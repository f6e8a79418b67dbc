"""Games that are played from their tables, many at once. The tally counts the rounds at each profile."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.analysis.maximin import maximin
from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import shared
from gamut.games.game import Game
from gamut.learners.rules.maximin import maximin_2x2
from gamut.learners.stages import Averages, Stage
from gamut.learners.state import (
    LANES,
    OTHER_ACTION,
    OWN_ACTION,
    REWARD,
    Lineup,
    gains_start,
    lane_array,
    pick,
    state_of,
)

MOST_PROFILES_OF_A_COALITION = 1024
"""With more than two players, a maximin strategy is sought against no more profiles of the others than this."""
_ROUNDING_ERROR = 1e-14
_MOST_PAYOFFS_REMEMBERED = 4096


class KernelTables(NamedTuple):
    tally: Floats
    """Indexed [profile in C order, lane]."""
    payoffs: Floats
    """Indexed [player, own action * other_actions + the others' profile, lane]."""
    later_profiles: Ints
    """For each player, the number of profiles of the players after them."""
    profile: Floats
    """Scratch space for the number of each lane's profile."""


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


@shared
def _add_to_profile(state: Floats, profile: Floats, lanes: int, actions: int) -> None:
    """For now, `OTHER_ACTION` gets the profile of the players before this one."""
    for lane in range(lanes):
        state[OTHER_ACTION, lane] = profile[lane]
        profile[lane] = profile[lane] * actions + state[OWN_ACTION, lane]


@shared
def _add_later_players(state: Floats, profile: Floats, lanes: int, actions: int, later_profiles: int) -> None:
    """Make `OTHER_ACTION` the profile of all the others, now that the whole profile is known."""
    for lane in range(lanes):
        earlier = state[OTHER_ACTION, lane]
        later = profile[lane] - (earlier * actions + state[OWN_ACTION, lane]) * later_profiles
        state[OTHER_ACTION, lane] = earlier * later_profiles + later


@shared
def _show_payoffs_in_lane(state: Floats, lane: int, payoffs: Floats, actions: int, other_actions: int) -> None:
    gains = gains_start(actions)
    other = state[OTHER_ACTION, lane]
    for action in range(actions):
        state[gains + action, lane] = pick(payoffs, lane, action * other_actions, other_actions, other)
    state[REWARD, lane] = pick(state, lane, gains, actions, state[OWN_ACTION, lane])


@shared
def _show_payoffs(state: Floats, payoffs: Floats, lanes: int, actions: int, other_actions: int) -> None:
    """Write what each action would have earned, and the reward."""
    # Once told the sizes, the compiler knows every address in the loop. It must be told in this very function.
    if state.shape[1] == LANES and payoffs.shape[1] == LANES and actions == 2 and other_actions == 2:
        for lane in range(LANES):
            _show_payoffs_in_lane(state, lane, payoffs, 2, 2)
    elif actions == 2:
        for lane in range(lanes):
            _show_payoffs_in_lane(state, lane, payoffs, 2, other_actions)
    else:
        for lane in range(lanes):
            _show_payoffs_in_lane(state, lane, payoffs, actions, other_actions)


@shared
def _count(tally: Floats, profile: Floats, lanes: int) -> None:
    if tally.shape == (4, LANES):
        for lane in range(LANES):
            played = profile[lane]
            for candidate in range(4):
                tally[candidate, lane] += 1.0 if played == candidate else 0.0
    else:
        for lane in range(lanes):
            tally[int(profile[lane]), lane] += 1


@shared
def settle_tables(tables: KernelTables, lineup: Lineup, lanes: int) -> None:
    """There are several short loops, since the compiler does not vectorise a loop that writes to many arrays."""
    profile = tables.profile
    for lane in range(lanes):
        profile[lane] = 0.0
    for player in range(len(lineup.players)):
        _add_to_profile(state_of(lineup, player), profile, lanes, lineup.players[player]["actions"])
    for player in range(len(lineup.players)):
        state, record = state_of(lineup, player), lineup.players[player]
        _add_later_players(state, profile, lanes, record["actions"], tables.later_profiles[player])
        _show_payoffs(state, tables.payoffs[player], lanes, record["actions"], record["other_actions"])
    _count(tables.tally, profile, lanes)
