"""Stage games: the games that matches repeat, as the kernel plays them and as their play is measured.

The kernel keeps a *tally* of the rounds, which is an array indexed [match, ...] whose size does not grow with them.
Only its stage knows what the entries mean. All of them are sums over rounds, so tallies can be subtracted and divided.
"""

import abc
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.game import Game

if TYPE_CHECKING:
    from gamut.learners.stages.tables import Tables


class Averages(NamedTuple):
    """What some rounds come to, in the game's own units. Each list has an array [match, action] for each player."""

    payoffs: Floats
    """Indexed [match, player]."""
    frequencies: list[Floats]
    action_payoffs: list[Floats]
    """What each action would have earned."""


class KernelStage(Protocol):
    """A stage as a named tuple of arrays, for which `kernel.settle` has an implementation."""

    @property
    def tally(self) -> Floats:
        """Indexed [entry, lane]."""


class Stage(abc.ABC):
    """The games of some matches, which are all of one size."""

    actions: tuple[int, ...]
    low: Floats
    high: Floats
    """The least and the greatest payoff of each match's game."""

    @property
    def tables(self) -> "Tables | None":
        """The stage itself, if it has tables."""
        return None

    @property
    def matches(self) -> int:
        return len(self.low)

    @property
    def middle(self) -> Floats:
        # Halving first keeps the widest range of doubles from overflowing.
        return self.low / 2 + self.high / 2

    @property
    def half_range(self) -> Floats:
        """It is 1 for a game whose payoffs are all equal. Payoffs are *scaled* to -1..1 with this and `middle`."""
        half_range = self.high / 2 - self.low / 2
        return np.where(half_range > 0, half_range, 1.0)

    @abc.abstractmethod
    def game(self, match: int) -> Game: ...

    @abc.abstractmethod
    def for_kernel(self, sees_scaled: Sequence[bool]) -> KernelStage:
        """With an empty tally. Each player is shown scaled payoffs, or else the game's own."""

    @abc.abstractmethod
    def scaled_earnings(self, tally: Floats) -> Floats:
        """The sum of the scaled payoffs over the tallied rounds, indexed [match, player]."""

    @abc.abstractmethod
    def averages(self, tally: Floats, rounds: int) -> Averages:
        """Those of the tallied rounds, of which there are so many."""

    @abc.abstractmethod
    def deviation_payoffs(self, strategies: Sequence[Floats]) -> list[Floats]:
        """Each action's expected payoff against the others' mixed strategies. All are indexed [match, action]."""

    @abc.abstractmethod
    def expected_payoffs(self, strategies: Sequence[Floats]) -> Floats:
        """Indexed [match, player]. They are NaN if any strategy is."""

    def optimal_shares(self, tally: Floats, rounds: int) -> Floats:
        """The share of the tallied rounds at a profile of the greatest welfare, or NaN if that is not known."""
        return np.full(self.matches, np.nan)

    def maximin_values(self) -> Floats:
        """What each player can guarantee against all the others together, indexed [match, player], or NaN."""
        return np.full((self.matches, len(self.actions)), np.nan)
