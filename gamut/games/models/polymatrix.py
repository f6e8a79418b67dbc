"""`Polymatrix`: each player gets the sum of a two-player game with each neighbour."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.models.base import MixedProfile, Network
from gamut.games.models.on_graph import Arc, GraphModel, LocalGrid, arcs_of


class Polymatrix(GraphModel):
    """`matrices[i, j]` is player i's payoff from neighbour j, indexed [i's action, j's action].

    The terms are added in the order of `network.neighbours[i]`, which decides a payoff's last bits. A player who is
    their own neighbour gets the diagonal of `matrices[i, i]`.
    """

    kind = "polymatrix"

    def __init__(self, actions: Sequence[int], network: Network, matrices: Mapping[Arc, Floats]) -> None:
        self.actions = tuple(actions)
        self.network = network
        self.matrices = matrices

    def stored_arrays(self) -> list[Floats]:
        return [self.matrices[arc] for arc in arcs_of(self.network.neighbours)]

    def matrices_of(self, player: int) -> Iterator[tuple[int, Floats]]:
        """Each neighbour, with the player's payoffs from them. Those from the player themselves are one column."""
        for other in self.network.neighbours[player]:
            matrix = self.matrices[player, other]
            yield other, matrix.diagonal()[:, None] if other == player else matrix

    def losses(self, player: int) -> list[Floats]:
        return [matrix.max(axis=0) - matrix for _, matrix in self.matrices_of(player)]

    def own_payoffs(self, player: int, grid: LocalGrid) -> Floats:
        terms = (self.matrices[player, other][grid[player], grid[other]] for other in self.network.neighbours[player])
        return sum(terms, np.zeros(1))

    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]:
        expected = [np.zeros(count) for count in self.actions]
        for player, own in enumerate(expected):
            for other, matrix in self.matrices_of(player):
                own += expected_from(matrix, (player, other), profile)
        return expected

    def own_advantages(self, player: int, profile: MixedProfile) -> Floats:
        advantages = np.zeros(self.actions[player])
        likeliest = profile[player].argmax()
        for other, matrix in self.matrices_of(player):
            advantages += expected_from(matrix - matrix[likeliest], (player, other), profile)
        return advantages

    def player_bounds(self) -> Floats:
        return np.array([self._bounds_of(player) for player in range(len(self.actions))])

    def _bounds_of(self, player: int) -> tuple[float, float]:
        # Given the player's action, each neighbour decides one term alone. A rounded sum never falls when a term
        # rises, so the extreme terms, added in the usual order, give the extreme payoffs to the bit.
        least = np.zeros(self.actions[player])
        greatest = np.zeros(self.actions[player])
        for _, matrix in self.matrices_of(player):
            least += matrix.min(axis=1)
            greatest += matrix.max(axis=1)
        return least.min(), greatest.max()


def expected_from(matrix: Floats, arc: Arc, profile: MixedProfile) -> Floats:
    """Each own action's expected payoff from one of `matrices_of`."""
    player, other = arc
    return matrix[:, 0] if other == player else matrix @ profile[other]
