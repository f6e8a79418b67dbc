"""Visiting every basis of a polytope, and the limits on that work."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from gamut.core.arrays import Bools, Objects, sorted_unique
from gamut.core.errors import Unfinished

Found = TypeVar("Found")

Spend = Callable[[float], None]
"""It is told of each piece of work, in operations of about a nanosecond, and may raise to end the search."""

BITS_OF_AN_INTEGER = 63
_MOST_WAITING_BYTES = 500e6
_BYTES_OF_A_PYTHON_INTEGER = 100


class Labels(NamedTuple):
    """Those of several vertices. Both fields are indexed [action, vertex]."""

    supports: Bools
    """The player's own actions that have weight."""
    responses: Bools
    """The opponent's actions that are best responses."""

    @property
    def vertex_count(self) -> int:
        _, vertices = self.supports.shape
        return int(vertices)

    def only(self, chosen: Bools) -> "Labels":
        return Labels(self.supports[:, chosen], self.responses[:, chosen])

    def concatenated(self, other: "Labels") -> "Labels":
        return Labels(np.hstack([self.supports, other.supports]), np.hstack([self.responses, other.responses]))


def label_bits(labels: int) -> Objects:
    """Each label's bit in a basis, in NumPy's own integers if they fit."""
    return np.array([1 << label for label in range(labels)], np.int64 if labels <= BITS_OF_AN_INTEGER else object)


def breadth_first(
    start: Objects, visit: Callable[[Objects], tuple[Found, Objects]], batch_size: int
) -> Iterator[Found]:
    """Call `visit` once on every basis, some at a time. It returns what it found there, and their neighbours.

    A neighbour is at most one step nearer to the start, so only three levels need to be kept.
    """
    basis_bytes = _BYTES_OF_A_PYTHON_INTEGER if start.dtype == object else start.itemsize
    previous, level = start[:0], start
    while len(level):
        reached = []
        waiting_bytes = 0
        for first in range(0, len(level), batch_size):
            found, neighbours = visit(level[first : first + batch_size])
            yield found
            reached.append(sorted_unique(neighbours))
            waiting_bytes += basis_bytes * len(reached[-1])
            if waiting_bytes > _MOST_WAITING_BYTES:
                raise Unfinished("the game has more vertices than memory can hold")
        visited = np.sort(np.concatenate([previous, level]))
        following = sorted_unique(np.concatenate(reached))
        is_new = visited.take(np.searchsorted(visited, following), mode="clip") != following
        previous, level = level, following[is_new]
