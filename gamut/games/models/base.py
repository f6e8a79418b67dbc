"""`Model`: the questions that every way of holding payoffs can answer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.limits import DEFAULT_SIZE_LIMIT, check_size
from gamut.games.models.layout import average_over_others, table_size

MixedProfile = Sequence[Floats]
"""One mixed strategy a player: the probabilities of their actions, which add up to 1."""


class Network(NamedTuple):
    """The graph that a game is built on."""

    neighbours: list[list[int]]
    directed: bool
    attributes: dict[str, object]


class Model(ABC):
    """A game's payoffs before scaling.

    A model gives its payoffs at chosen profiles, and its whole table. The other answers follow from the table, unless
    it is a `CompactModel`.
    """

    actions: tuple[int, ...]
    """Each player's number of actions."""
    network: Network | None = None

    @abstractmethod
    def definition(self) -> tuple[object, ...]:
        """What decides the payoffs. Two models of one class and size are equal if their definitions are."""

    @abstractmethod
    def at_profiles(self, profiles: Ints) -> Floats:
        """A new C-ordered (profiles, players) array of the payoffs at a (players, profiles) array of actions."""

    @abstractmethod
    def table(self) -> Floats:
        """The whole table, to be read and not changed. The caller sees to it that it is within the size limit."""

    def take_table(self) -> Floats:
        """The whole table, which becomes the caller's to change. Only a `Table` has one of its own to give up."""
        return self.table()

    def at(self, profile: Sequence[int]) -> Floats:
        """Every player's payoff at one profile, in a new array."""
        return self.at_profiles(np.array(profile, dtype=np.int64)[:, None]).reshape(-1)

    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]:
        """One array a player: each action's expected payoff against the others' mixed strategies."""
        columns = self._table_within_limit().T
        return [average_over_others(payoffs, player, profile) for player, payoffs in enumerate(columns)]

    def player_bounds(self) -> Floats:
        """A new (players, 2) array of each player's least and greatest payoff. Both are exact."""
        return np.array([(payoffs.min(), payoffs.max()) for payoffs in self._table_within_limit().T])

    def bounds(self) -> tuple[float, float]:
        """The least and the greatest payoff of any player. Both are exact."""
        bounds = self.player_bounds()
        return float(bounds.min()), float(bounds.max())

    def _table_within_limit(self) -> Floats:
        check_size(table_size(self.actions), "The payoff table", DEFAULT_SIZE_LIMIT)
        return self.table()
