"""`Graphical`: each player's payoff depends on their own action and on their neighbours'."""

import functools
from collections.abc import Sequence

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models.base import MixedProfile, Network
from gamut.games.models.layout import average_over_others, strides
from gamut.games.models.on_graph import GraphModel, LocalGrid


class Graphical(GraphModel):
    """`tables[i]` lists player i's payoffs with their own action varying fastest, then each neighbour's in order."""

    kind = "graphical"

    def __init__(self, actions: Sequence[int], network: Network, tables: Sequence[Floats]) -> None:
        self.actions = tuple(actions)
        self.network = network
        self.tables = tables

    def stored_arrays(self) -> list[Floats]:
        return list(self.tables)

    def losses(self, player: int) -> list[Floats]:
        by_own_action = self.local_table(player).reshape(-1, self.actions[player])
        return [(by_own_action.max(axis=1, keepdims=True) - by_own_action).ravel()]

    def own_payoffs(self, player: int, grid: LocalGrid) -> Floats:
        positions: Ints | int = 0
        for member, step in self._steps[player]:
            positions = positions + grid[member] * step
        return self.tables[player][positions]

    def local_table(self, player: int) -> Floats:
        """This is `tables[player]`, unless the player is their own neighbour or has a neighbour twice.

        That table then also has entries in which one player plays two actions at once, and they are left out here.
        """
        if self.others(player) == self.network.neighbours[player]:
            return self.tables[player]
        return super().local_table(player)

    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]:
        return [self._averaged(self.local_table(player), player, profile) for player in range(len(self.actions))]

    def own_advantages(self, player: int, profile: MixedProfile) -> Floats:
        by_own_action = self.local_table(player).reshape(-1, self.actions[player])
        differences = by_own_action - by_own_action[:, profile[player].argmax(), None]
        return self._averaged(differences.ravel(), player, profile)

    def player_bounds(self) -> Floats:
        tables = (self.local_table(player) for player in range(len(self.actions)))
        return np.array([(table.min(), table.max()) for table in tables])

    def _averaged(self, local_table: Floats, player: int, profile: MixedProfile) -> Floats:
        local_profile = [profile[member] for member in (player, *self.others(player))]
        return average_over_others(local_table, 0, local_profile)

    @functools.cached_property
    def _steps(self) -> list[list[tuple[int, int]]]:
        """For each player's table, the players that it depends on, each with the stride of their action."""
        steps = []
        for player, neighbours in enumerate(self.network.neighbours):
            members = [player, *neighbours]
            member_strides = strides([self.actions[member] for member in members])
            # In player order the partial sums grow one axis at a time, which is the cheapest way to broadcast.
            steps.append(sorted(zip(members, member_strides, strict=True)))
        return steps
