"""`Table`: payoffs that have no shorter description than their list."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.errors import GamutError
from gamut.games.models.base import Model
from gamut.games.models.layout import profile_index, strides

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_LARGEST_COPIED = 1 << 14
"""Up to this many payoffs, a copy costs next to nothing."""


class Table(Model):
    """Payoffs that have no shorter description than their list, in .nfg order.

    The Table takes over the array that it is given, because a copy would double a large game's memory. Scaling the
    game may overwrite it. To keep an array, pass a copy or a read-only view of it, or use `Table.of`.
    """

    def __init__(self, actions: Sequence[int], payoffs: Floats) -> None:
        self.actions = tuple(actions)
        self._payoffs: Floats | None = np.ascontiguousarray(payoffs, dtype=np.float64).reshape(-1, len(actions))

    @classmethod
    def of(cls, *arrays: "ArrayLike") -> "Table":
        """From one array a player, each indexed [a1, ..., an]."""
        stacked = np.array(arrays, dtype=np.float64)
        return cls(stacked.shape[1:], stacked.ravel(order="F"))

    def definition(self) -> tuple[object, ...]:
        return (self._held(),)

    def at(self, profile: Sequence[int]) -> Floats:
        return np.array(self._held()[profile_index(self.actions, profile)])

    def at_profiles(self, profiles: Ints) -> Floats:
        rows: Ints = np.array(strides(self.actions)) @ profiles
        return self._held().take(rows, axis=0)

    def table(self) -> Floats:
        """The Table's own array. It is read-only from now on, so that it never changes under a reader."""
        payoffs = self._held()
        payoffs.flags.writeable = False
        return payoffs

    def take_table(self) -> Floats:
        """A copy if the array is small or read-only. Otherwise the array itself, and this Table is then used up."""
        payoffs = self._held()
        if payoffs.size <= _LARGEST_COPIED or not payoffs.flags.writeable:
            return payoffs.copy()
        self._payoffs = None
        return payoffs

    def _held(self) -> Floats:
        if self._payoffs is None:
            raise GamutError("This Table has given its payoffs to an earlier game. Make a new Table for each game.")
        return self._payoffs

    def _table_within_limit(self) -> Floats:
        return self.table()  # It exists already, whatever its size.
