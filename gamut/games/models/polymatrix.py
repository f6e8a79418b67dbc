"""`Polymatrix`: each player gets the sum of a two-player game with each neighbour."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.models.base import MixedProfile, Network
from gamut.games.models.formula import Grid, GridModel


class Polymatrix(GridModel):
    """`matrices[i, j]` is player i's payoff from neighbour j, indexed [i's action, j's action].

    The terms are added in the order of `network.neighbours[i]`, which decides a payoff's last bits. A player who is
    their own neighbour gets the diagonal of `matrices[i, i]`.
    """

    network: Network
    deviation_payoffs_need_table = False
    bounds_need_table = False

    def __init__(self, actions: Sequence[int], network: Network, matrices: Mapping[tuple[int, int], Floats]) -> None:
        self.actions = tuple(actions)
        self.network = network
        self.matrices = matrices

    def definition(self) -> tuple[object, ...]:
        return self.network.neighbours, dict(self.matrices)

    def on_grid(self, grid: Grid) -> Iterator[Floats]:
        for player, neighbours in enumerate(self.network.neighbours):
            terms = (self.matrices[player, other][grid[player], grid[other]] for other in neighbours)
            yield sum(terms, np.zeros(1))

    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]:
        expected = [np.zeros(count) for count in self.actions]
        for player, neighbours in enumerate(self.network.neighbours):
            for other in neighbours:
                matrix = self.matrices[player, other]
                expected[player] += matrix.diagonal() if other == player else matrix @ profile[other]
        return expected

    def player_bounds(self) -> Floats:
        return np.array([self._bounds_of(player) for player in range(len(self.actions))])

    def _bounds_of(self, player: int) -> tuple[float, float]:
        # Given the player's action, each neighbour decides one term alone. A rounded sum never falls when a term
        # rises, so the extreme terms, added in the usual order, give the extreme payoffs to the bit.
        least = np.zeros(self.actions[player])
        greatest = np.zeros(self.actions[player])
        for other in self.network.neighbours[player]:
            matrix = self.matrices[player, other]
            if other == player:
                matrix = matrix.diagonal()[:, None]
            least += matrix.min(axis=1)
            greatest += matrix.max(axis=1)
        return least.min(), greatest.max()
