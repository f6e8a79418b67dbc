"""`GraphModel`: the players are nodes, and each one's payoff depends on their neighbours alone."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.games.models.base import MixedProfile, Network
from gamut.games.models.compact import CompactModel
from gamut.games.models.formula import Grid, GridModel, on_new_axis

MOST_PLAYERS = 10_000
MOST_ARCS = 2**22
"""An arc costs some hundred bytes beside its payoffs, so the size limit alone would not keep a game within memory."""

Arc = tuple[int, int]
"""A player, and a neighbour whom their payoff depends on."""
LocalGrid = Grid | Mapping[int, Ints]
"""A grid that needs to have only one player and their neighbours."""


class GraphModel(GridModel, CompactModel):
    network: Network

    @abstractmethod
    def own_payoffs(self, player: int, grid: LocalGrid) -> Floats:
        """One player's payoffs, in an array that broadcasts to the grid's shape."""

    @abstractmethod
    def own_advantages(self, player: int, profile: MixedProfile) -> Floats:
        """How much more each of one player's actions earns than their likeliest."""

    @abstractmethod
    def losses(self, player: int) -> list[Floats]:
        """The player's matrices or local table, with each payoff as its shortfall from the best reply's.

        These decide the equilibria. What the neighbours do to all of the player's actions alike has gone.
        """

    def definition(self) -> tuple[object, ...]:
        return self.network.neighbours, self.stored_arrays()

    def numbers_of(self, player: int) -> Floats:
        # Every best reply loses 0. Counted each time, those would make any small loss look like one of a crowd.
        return np.unique(np.concatenate([np.zeros(1), *self.losses(player)], axis=None))

    def advantages(self, profile: MixedProfile) -> list[Floats]:
        return [self.own_advantages(player, profile) for player in range(len(self.actions))]

    def on_grid(self, grid: Grid) -> Iterator[Floats]:
        for player in range(len(self.actions)):
            yield self.own_payoffs(player, grid)

    def others(self, player: int) -> list[int]:
        """The other players whom this one depends on, each once, in the order of the neighbours."""
        distinct = dict.fromkeys(self.network.neighbours[player])
        return [other for other in distinct if other != player]

    def local_network(self) -> Network:
        """The graph that the `local_table`s are on: it has no loops, and no arc twice."""
        return self.network._replace(neighbours=[self.others(player) for player in range(len(self.actions))])

    def local_size(self, player: int) -> int:
        """The length of `local_table(player)`."""
        return self.actions[player] * math.prod(self.actions[other] for other in self.others(player))

    def local_table(self, player: int) -> Floats:
        """The player's payoffs with their own action varying fastest, then that of each of `others(player)`."""
        grid: dict[int, Ints] = {}
        shape: tuple[int, ...] = ()
        for member in (player, *self.others(player)):
            count = self.actions[member]
            if count == 1:
                # This player gets no axis, because NumPy allows fewer axes than a node may have neighbours.
                grid[member] = np.array([0])
            else:
                grid[member] = on_new_axis(np.arange(count), shape)
                shape = (count, *shape)
        return np.broadcast_to(self.own_payoffs(player, grid), (1, *shape)).flatten()


def arcs_of(neighbours: Sequence[Sequence[int]]) -> Iterator[Arc]:
    """Node by node, in the order of their neighbours."""
    for node, own_neighbours in enumerate(neighbours):
        for neighbour in own_neighbours:
            yield node, neighbour


def has_one_way_arcs(neighbours: list[list[int]]) -> bool:
    """Whether these lists of neighbours can only be those of a directed graph."""
    arcs = set(arcs_of(neighbours))
    return any((end, start) not in arcs for start, end in arcs)
