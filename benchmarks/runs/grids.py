"""`Grid`: the rows that a launch sets out to have, in a form that a later reader can count."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class Grid(NamedTuple):
    """One row for each combination of its columns' values.

    Attributes
    ----------
    among : mapping
        The values of each text column.
    below : mapping
        For each integer column, the number of its values, which count from 0.

    Examples
    --------
    >>> Grid(among={"solver": ["auto", "mine"]}, below={"instance": 10}).size
    20
    """

    among: Mapping[str, Sequence[str]]
    below: Mapping[str, int]

    @property
    def size(self) -> int:
        return math.prod(map(len, self.among.values())) * math.prod(self.below.values())

    def without(self, labels: Collection[str], columns: Collection[str]) -> "Grid":
        """Less the rows that have one of these labels in one of these columns."""
        among = {
            column: [value for value in values if column not in columns or value not in labels]
            for column, values in self.among.items()
        }
        return Grid(among, self.below)
