"""The entries of random concave tables, many tables at a time.

Every entry depends on all of a table's slopes. A game on a large graph has hundreds of millions of those.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.generation.stream import Stream, magnitudes_from, units_from, upcoming_states

STREAM_STEPS_PER_SPLIT = 3
"""A split draws its place, in one step of the stream, and then its value."""

_SLOPES_A_GROUP = 1 << 18
"""Smaller arrays leave threads waiting for each other, and larger ones fall out of the cache."""
_THREADS = 2
_FEWEST_GROUPS_FOR_THREADS = 8


class ConcaveTable(NamedTuple):
    draws: Stream
    points: int
    low: float
    high: float


def concave_entries(tables: Sequence[ConcaveTable], indices: Ints) -> Floats:
    """For each table, its entries at its row of `indices`."""
    entries = np.empty(indices.shape)

    def fill(group: list[int]) -> None:
        with np.errstate(all="ignore"):
            entries[group] = _entries([tables[number] for number in group], indices[group])

    groups = list(_groups_of_like_length(tables))
    if len(groups) < _FEWEST_GROUPS_FOR_THREADS:
        for group in groups:
            fill(group)
    else:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(_THREADS) as threads:
            list(threads.map(fill, groups))
    return entries


def _groups_of_like_length(tables: Sequence[ConcaveTable]) -> Iterator[list[int]]:
    """The tables' numbers, longest first. Each table is padded to the length of its group's first."""
    waiting = sorted(range(len(tables)), key=lambda number: -tables[number].points)
    while waiting:
        size = _SLOPES_A_GROUP // tables[waiting[0]].points
        yield waiting[:size]
        del waiting[:size]


def _entries(tables: Sequence[ConcaveTable], indices: Ints) -> Floats:
    # These are columns, with a row for each table.
    points = np.array([[table.points] for table in tables])
    low = np.array([[table.low] for table in tables])
    high = np.array([[table.high] for table in tables])
    slopes = _rising_slopes([table.draws for table in tables], points.ravel(), steepest=(high - low).ravel())

    # Taken from the last to the second, the slopes fall, so their running sum is concave. It stays 0 over the padding.
    heights = np.zeros(slopes.shape)
    np.cumsum(slopes[:, :0:-1], axis=1, out=heights[:, 1:])
    padding = points.max() - points
    least = heights.min(axis=1, keepdims=True)
    scale = (high - low) / (heights.max(axis=1, keepdims=True) - least)
    entries: Floats = (np.take_along_axis(heights, indices + padding, axis=1) - least) * scale + low
    return entries


def _rising_slopes(streams: Sequence[Stream], points: Ints, steepest: Floats) -> Floats:
    """For each stream, a row of so many increasing slopes, and then zeros.

    The splits are those of an increasing table, but all the spans at one depth, in all the rows, are split at once.
    """
    width = int(points.max())
    # The draws for each split, in the order of the stream: one decides its place, and the other its value.
    place_states, first_states, second_states = upcoming_states(streams, width, STREAM_STEPS_PER_SPLIT)
    place_draws = magnitudes_from(place_states).astype(np.uint32).ravel()
    value_draws = units_from(first_states, second_states).ravel()

    # These have one entry a span: its two ends, whose slopes are known, and the number of the draw that splits it.
    left = draw = np.arange(len(streams)) * width
    right = left + points - 1
    slopes = np.zeros(len(streams) * width)
    slopes[left], slopes[right] = -steepest, steepest
    while len(unfilled := np.flatnonzero(right - left > 1)):
        left, right, draw = left.take(unfilled), right.take(unfilled), draw.take(unfilled)
        offset = (place_draws.take(draw) % (right - left - 1).astype(np.uint32)).astype(np.int64) + 1
        split = left + offset
        low = slopes.take(left)
        slopes[split] = low + value_draws.take(draw) * (slopes.take(right) - low)
        # The left part takes the next offset - 1 draws, and the right part those after them.
        left = np.concatenate([left, split])
        right = np.concatenate([split, right])
        draw = np.concatenate([draw + 1, draw + offset])
    return slopes.reshape(-1, width)
