"""`Graphical`: each player's payoff depends on their own action and on their neighbours'."""

import functools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models.base import MixedProfile, Network
from gamut.games.models.formula import Grid, GridModel
from gamut.games.models.layout import average_over_others, profiles_between, strides


class Graphical(GridModel):
    """`tables[i]` lists player i's payoffs with their own action varying fastest, then each neighbour's in order."""

    network: Network
    deviation_payoffs_need_table = False
    bounds_need_table = False

    def __init__(self, actions: Sequence[int], network: Network, tables: Sequence[Floats]) -> None:
        self.actions = tuple(actions)
        self.network = network
        self.tables = tables

    def definition(self) -> tuple[object, ...]:
        return self.network.neighbours, self.tables

    def on_grid(self, grid: Grid) -> Iterator[Floats]:
        for player, table in enumerate(self.tables):
            yield table[self._positions(player, grid)]

    def others(self, player: int) -> list[int]:
        """The other players whom this one depends on, each once, in the order of the neighbours."""
        distinct = dict.fromkeys(self.network.neighbours[player])
        return [other for other in distinct if other != player]

    def local_table(self, player: int) -> Floats:
        """The player's payoffs with their own action varying fastest, then that of each of `others(player)`.

        This is `tables[player]`, unless the player is their own neighbour or has a neighbour twice. That table then
        also has entries in which one player plays two actions at once, and they are left out here.
        """
        others = self.others(player)
        if others == self.network.neighbours[player]:
            return self.tables[player]
        members = [player, *others]
        counts = [self.actions[member] for member in members]
        grid = dict(zip(members, profiles_between(counts, 0, math.prod(counts)), strict=True))
        return self.tables[player][self._positions(player, grid)]

    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]:
        expected = []
        for player in range(len(self.actions)):
            local_profile = [profile[member] for member in (player, *self.others(player))]
            expected.append(average_over_others(self.local_table(player), 0, local_profile))
        return expected

    def player_bounds(self) -> Floats:
        tables = (self.local_table(player) for player in range(len(self.actions)))
        return np.array([(table.min(), table.max()) for table in tables])

    def _positions(self, player: int, grid: Grid | dict[int, Ints]) -> Ints | int:
        """Where the grid's profiles lie in `tables[player]`."""
        positions: Ints | int = 0
        for member, step in self._steps[player]:
            positions = positions + grid[member] * step
        return positions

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
