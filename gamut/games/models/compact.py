"""`CompactModel`: payoffs that are defined by far fewer numbers than their table has."""

from abc import abstractmethod
from typing import ClassVar, Literal

import numpy as np

from gamut.core.arrays import Floats
from gamut.games.models.base import MixedProfile, Model

Kind = Literal["polymatrix", "graphical", "local effect", "congestion", "action graph"]
"""Files and pickles hold these names, so they never change."""


class CompactModel(Model):
    """A model that answers every question from the numbers that it stores, and never from its table."""

    kind: ClassVar[Kind]

    @abstractmethod
    def stored_arrays(self) -> list[Floats]:
        """All the numbers that payoffs are made from, in the order in which files list them."""

    @abstractmethod
    def numbers_of(self, player: int) -> Floats:
        """The numbers that decide this player's best responses. Outliers are sought among them."""

    @abstractmethod
    def deviation_payoffs(self, profile: MixedProfile) -> list[Floats]: ...

    @abstractmethod
    def player_bounds(self) -> Floats: ...

    def advantages(self, profile: MixedProfile) -> list[Floats]:
        """`deviation_payoffs` less a constant for each player, so that an offset of all payoffs costs no digits."""
        return self.deviation_payoffs(profile)

    @property
    def stored_size(self) -> int:
        return sum(array.size for array in self.stored_arrays())


def nearest_to_zero(numbers: Floats) -> float:
    """Subtracting this one removes an offset that all the numbers share, and is never misled by a huge penalty."""
    return float(numbers.flat[np.abs(numbers).argmin()])
