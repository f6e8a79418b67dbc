"""Step functions over random tables.

A game may make tens of thousands of these and read three values of each. So each one only notes where its draws
begin and moves the stream past them; a value is worked out when it is read.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.parameters import Int, Real
from gamut.functions import function
from gamut.generation.declarations import Function
from gamut.generation.settings import Settings
from gamut.generation.stream import magnitudes_from, units_from

_PARAMS = (
    Real("min", -1000, 1000, "the least value", default=-1.0),
    Real("max", -1000, 1000, "the greatest value", default=1.0),
    Int("points", 2, 10000, "the number of steps", default=100),
)
_STREAM_STEPS_PER_VALUE = 2
_STREAM_STEPS_PER_SPLIT = 3
"""A split draws its place, in one step of the stream, and then its value."""


def _draw(p: Settings) -> None:
    p.draw("points", p.stream.long, 2, 10000)
    if "min" in p.given:
        p.context.table_floor = p["min"]
    top = p.draw("max", p.stream.uniform, p.context.table_floor, 1000)
    p.draw("min", p.stream.uniform, -1000, top)


def _check(p: Settings) -> None:
    p.require(p["min"] < p["max"], "{min:name} ({min}) to be below {max:name} ({max})")


class _StepFunction:
    """A function that divides its domain evenly among the entries of a table."""

    def __init__(self, p: Settings, stream_steps: int) -> None:
        self.domain = p.domain
        self.points: int = p["points"]
        self.low: float = p["min"]
        self.high: float = p["max"]
        self.draws = p.stream.ahead()
        """The stream where this table's draws begin. Only copies of it are drawn from."""
        p.stream.skip(stream_steps)

    def __call__(self, x: float) -> float:
        start, end = self.domain
        if x <= start:
            return self.entry(0)
        if x >= end:
            return self.entry(self.points - 1)
        fraction = (x - start) / (end - start)
        return self.entry(min(self.points - 1, int(fraction * self.points)))

    def entry(self, index: int) -> float:
        raise NotImplementedError


class _Uniform(_StepFunction):
    def entry(self, index: int) -> float:
        return self.draws.ahead(_STREAM_STEPS_PER_VALUE * index).uniform(self.low, self.high)


class _Increasing(_StepFunction):
    def entry(self, index: int) -> float:
        """The table is filled by splitting spans at random, left part first. Follow the splits down to one entry."""
        left, low = 0, self.low
        right, high = self.points - 1, self.high
        stream = self.draws.ahead()
        while left < index < right:
            split = stream.integer(left + 1, right - 1)
            value = stream.uniform(low, high)
            if index <= split:
                right, high = split, value
            else:
                splits_on_the_left = split - left - 1
                stream.skip(_STREAM_STEPS_PER_SPLIT * splits_on_the_left)
                left, low = split, value
        return low if index == left else high


class _Concave(_StepFunction):
    table: Floats | None = None

    def entry(self, index: int) -> float:
        if self.table is None:
            _fill_concave([self])
        assert self.table is not None
        return self.table.item(index)


def _fill_concave(functions: Sequence[_Concave]) -> None:
    """Give each function its whole table, since every entry depends on all the slopes."""
    bounds = np.cumsum([0] + [concave.points for concave in functions])
    slopes = _rising_slopes(functions, bounds)
    for concave, (first, end) in zip(functions, pairwise(bounds), strict=True):
        # Taken from the last to the second, the slopes fall, so their running sum is concave.
        heights = np.zeros(concave.points)
        np.cumsum(slopes[first + 1 : end][::-1], out=heights[1:])
        least = heights.min()
        scale = (concave.high - concave.low) / (heights.max() - least)
        concave.table = (heights - least) * scale + concave.low


def _rising_slopes(functions: Sequence[_Concave], bounds: Ints) -> Floats:
    """An increasing table of slopes for each function. They lie end to end in one array, divided at `bounds`.

    The splits are those of `_Increasing`, but all the spans at one depth, in all the tables, are split at once.
    """
    total = bounds[-1]
    slopes = np.empty(total)
    # The draws for each split, in the order of the stream: one decides its place, and the other its value.
    place_draws = np.empty(total, dtype=np.uint32)
    value_draws = np.empty(total)
    for concave, (first, end) in zip(functions, pairwise(bounds), strict=True):
        steepest = concave.high - concave.low
        slopes[first] = -steepest
        slopes[end - 1] = steepest
        blocks = concave.draws.ahead().blocks(concave.points - 2, _STREAM_STEPS_PER_SPLIT, keep=_STREAM_STEPS_PER_SPLIT)
        for positions, (place_states, first_states, second_states) in blocks:
            place_draws[first:end][positions] = magnitudes_from(place_states)
            value_draws[first:end][positions] = units_from(first_states, second_states)

    # These have one entry a span: its two ends, whose slopes are known, and the number of the draw that splits it.
    left = bounds[:-1]
    right = bounds[1:] - 1
    draw = bounds[:-1]
    while True:
        unfilled = np.flatnonzero(right - left > 1)
        if len(unfilled) == 0:
            return slopes
        left, right, draw = left[unfilled], right[unfilled], draw[unfilled]
        offset = place_draws[draw] % (right - left - 1).astype(np.uint32) + 1
        split = left + offset
        low = slopes[left]
        slopes[split] = low + value_draws[draw] * (slopes[right] - low)
        # The left part takes the next offset - 1 draws, and the right part those after them.
        left = np.concatenate([left, split])
        right = np.concatenate([split, right])
        draw = np.concatenate([draw + 1, draw + offset])


def tabulate(functions: Sequence[Function], points: Sequence[float]) -> list[list[float]]:
    """Each function's values at the points. For concave tables this is much faster than one function at a time."""
    concave = [candidate for candidate in functions if isinstance(candidate, _Concave)]
    if concave:
        _fill_concave(concave)
    return [[value_at(x) for x in points] for value_at in functions]


@function("TableFunction", *_PARAMS, draw=_draw, check=_check)
def table(p: Settings) -> Function:
    """A step function whose values are independent and uniform between min and max."""
    return _Uniform(p, _STREAM_STEPS_PER_VALUE * p["points"])


@function("IncreasingTableFunction", *_PARAMS, draw=_draw, check=_check)
def increasing_table(p: Settings) -> Function:
    """A random step function that rises from min to max. Nearby arguments may share a step."""
    return _Increasing(p, _STREAM_STEPS_PER_SPLIT * (p["points"] - 2))


@function("ConcaveTableFunction", *_PARAMS, draw=_draw, check=_check)
def concave_table(p: Settings) -> Function:
    """A random step function over a concave table with values from min to max.

    Read at whole numbers, the steps need not form a concave sequence.
    """
    return _Concave(p, _STREAM_STEPS_PER_SPLIT * (p["points"] - 2))
