"""A game as each player sees it: a row for each own action, and a column for each thing that the others can do.

In a public goods game only the sum of the others' actions matters, so a group of any size has a small table.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.errors import GamutError
from gamut.games.contents import Contents
from gamut.games.models import Formula, table_size
from gamut.games.models.formula import Grid

MOST_PAYOFFS = 2**22
_PROFILES_SAMPLED = 5000


class OwnPayoffs(NamedTuple):
    """The kernels take this whole. A profile's column for a player is `weights[player] @ profile`."""

    payoffs: Floats
    """Indexed [player, own action, column]. A player with fewer actions or columns than another has zeros there."""
    weights: Ints
    actions: Ints
    columns: Ints

    @property
    def is_by_sum(self) -> bool:
        """Whether a column is the sum of the others' actions. For a pair it always is."""
        return bool((self.weights + np.eye(len(self.actions)) == 1).all())

    def of_player(self, player: int) -> Floats:
        """Indexed [own action, column]."""
        return self.payoffs[player, : self.actions[player], : self.columns[player]]

    def at(self, profiles: Ints) -> Floats:
        """Both the profiles and their payoffs are indexed [profile, player]."""
        payoffs: Floats = self.payoffs[np.arange(len(self.actions)), profiles, profiles @ self.weights.T]
        return payoffs

    def as_formula(self) -> Formula:
        def payoffs(grid: Grid) -> Iterator[Floats]:
            for table, weights, own in zip(self.payoffs, self.weights, grid, strict=True):
                yield table[own, sum(weight * other for weight, other in zip(weights, grid, strict=True))]

        return Formula(self.actions.tolist(), payoffs)


def _from_tables(tables: Sequence[Floats], weights: Ints) -> OwnPayoffs:
    actions, columns = np.array([table.shape for table in tables], dtype=np.int64).T.copy()
    payoffs = np.zeros((len(tables), actions.max(), columns.max()))
    for player, table in enumerate(tables):
        payoffs[player, : actions[player], : columns[player]] = table
    return OwnPayoffs(payoffs, weights, actions, columns)


def from_sums(tables: Sequence[Floats]) -> OwnPayoffs:
    """From a table for each player, indexed [own action, sum of the others' actions]."""
    return _from_tables(tables, weights=1 - np.eye(len(tables), dtype=np.int64))


def own_payoffs(game: Contents, may_use_sums: bool) -> OwnPayoffs:
    """By sums where that gives the same payoffs, and otherwise with a column for each profile of the others."""
    actions = game.model.actions
    sums = sum(actions) - len(actions) + 1
    if may_use_sums and len(actions) * max(actions) * sums <= MOST_PAYOFFS:
        by_sum = from_sums([_table_by_sum(game, player) for player in range(len(actions))])
        profiles = _profiles_to_check(actions)
        if np.allclose(by_sum.at(profiles), game.at_profiles(profiles.T), rtol=1e-12, atol=0):
            return by_sum
    if table_size(actions) > MOST_PAYOFFS:
        raise GamutError(
            f"it is too large. A game may have {MOST_PAYOFFS:,} payoffs: one for each player and profile or, if only "
            "the sum of the others' actions matters, for each player, action and sum. Use fewer players or actions."
        )
    return _by_profile(game)


def _table_by_sum(game: Contents, player: int) -> Floats:
    """Each sum is made by filling up the first of the others, then the second, and so on."""
    actions = np.array(game.model.actions)
    highest = actions - 1
    highest[player] = 0
    sums = np.arange(highest.sum() + 1)
    before = np.cumsum(highest) - highest
    profiles = np.clip(sums[:, None] - before, 0, highest)
    rows = []
    for own in range(actions[player]):
        profiles[:, player] = own
        rows.append(game.at_profiles(profiles.T)[:, player])
    return np.array(rows)


def _profiles_to_check(actions: Sequence[int]) -> Ints:
    """All of them, or in a game that is too large for that, a sample that has low, high and even ones too."""
    if table_size(actions) <= MOST_PAYOFFS:
        return np.indices(actions).reshape(len(actions), -1).T
    rng = np.random.default_rng(0)
    lowest, highest = np.sort(rng.random((2, _PROFILES_SAMPLED, 1)), axis=0)
    shares = rng.uniform(lowest, highest, (_PROFILES_SAMPLED, len(actions)))
    return (shares * actions).astype(np.int64)


def _by_profile(game: Contents) -> OwnPayoffs:
    """The others' profiles are in the order of counting, in which the last player's action changes fastest."""
    actions = game.model.actions
    players = len(actions)
    payoffs = game.table().T.reshape((players, *actions), order="F")
    tables = [np.moveaxis(payoffs[player], player, 0).reshape(actions[player], -1) for player in range(players)]
    weights = np.zeros((players, players), dtype=np.int64)
    for player in range(players):
        others = [other for other in range(players) if other != player]
        for position, other in enumerate(others):
            weights[player, other] = math.prod(actions[later] for later in others[position + 1 :])
    return _from_tables(tables, weights)
