"""Step functions over random tables.

A game may make tens of thousands of these and read three values of each. So each one only notes where its draws
begin and moves the stream past them; a value is worked out when it is read.
"""

from collections.abc import Sequence

import numpy as np

from gamut.core.arrays import Floats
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
_STEPS_A_SPLIT = 3


def _draw(p: Settings) -> None:
    p.draw("points", p.stream.long, 2, 10000)
    if "min" in p.given:
        p.context.table_floor = p["min"]
    top = p.draw("max", p.stream.uniform, p.context.table_floor, 1000)
    p.draw("min", p.stream.uniform, -1000, top)


def _check(p: Settings) -> None:
    p.require(p["min"] < p["max"], "-min ({min}) below -max ({max})")


class _Steps:
    def __init__(self, p: Settings, steps: int) -> None:
        self.domain, self.points = p.domain, p["points"]
        self.low: float = p["min"]
        self.high: float = p["max"]
        self.start = p.stream.ahead()
        p.stream.skip(steps)

    def __call__(self, x: float) -> float:
        start, end = self.domain
        if x <= start:
            return self.entry(0)
        if x >= end:
            return self.entry(self.points - 1)
        return self.entry(min(self.points - 1, int(((x - start) / (end - start)) * self.points)))

    def entry(self, index: int) -> float:
        raise NotImplementedError


class _Uniform(_Steps):
    def entry(self, index: int) -> float:
        return self.start.ahead(2 * index).uniform(self.low, self.high)


class _Increasing(_Steps):
    def entry(self, index: int) -> float:
        """The table is filled by splitting spans at random, left part first. Follow the splits down to one entry."""
        left, right, low, high = 0, self.points - 1, self.low, self.high
        stream = self.start.ahead()
        while left < index < right:
            split = stream.integer(left + 1, right - 1)
            value = stream.uniform(low, high)
            if index <= split:
                right, high = split, value
            else:
                stream.skip(_STEPS_A_SPLIT * (split - left - 1))
                left, low = split, value
        return low if index == left else high


class _Concave(_Steps):
    table: Floats | None = None

    def entry(self, index: int) -> float:
        if self.table is None:
            _fill_concave([self])
        assert self.table is not None
        return self.table.item(index)


def _fill_concave(functions: Sequence[_Concave]) -> None:
    """Every entry depends on all the slopes, so fill them whole: side by side, one level of splits at a time."""
    bounds = np.cumsum([0, *(each.points for each in functions)])
    slopes, units, magnitudes = np.empty(bounds[-1]), np.empty(bounds[-1]), np.empty(bounds[-1], dtype=np.uint32)
    for each, first, end in zip(functions, bounds, bounds[1:], strict=False):
        slopes[first], slopes[end - 1] = -(each.high - each.low), each.high - each.low
        for positions, states in each.start.ahead().blocks(each.points - 2, _STEPS_A_SPLIT, keep=_STEPS_A_SPLIT):
            magnitudes[first:end][positions] = magnitudes_from(states[0])
            units[first:end][positions] = units_from(states[1], states[2])
    left, right, draw = bounds[:-1], bounds[1:] - 1, bounds[:-1]
    while len(open_spans := np.flatnonzero(right - left > 1)):
        left, right, draw = left[open_spans], right[open_spans], draw[open_spans]
        offset = magnitudes[draw] % (right - left - 1).astype(np.uint32) + 1
        split, low = left + offset, slopes[left]
        slopes[split] = low + units[draw] * (slopes[right] - low)
        left, right = np.concatenate([left, split]), np.concatenate([split, right])
        draw = np.concatenate([draw + 1, draw + offset])
    for each, first, end in zip(functions, bounds, bounds[1:], strict=False):
        heights = np.zeros(each.points)
        np.cumsum(slopes[first:end][:0:-1], out=heights[1:])
        least = heights.min()
        each.table = (heights - least) * ((each.high - each.low) / (heights.max() - least)) + each.low


def tabulate(functions: Sequence[Function], points: Sequence[float]) -> list[list[float]]:
    """Each function's values at the points. For concave tables this is much faster than one function at a time."""
    if concave := [each for each in functions if isinstance(each, _Concave)]:
        _fill_concave(concave)
    return [[each(x) for x in points] for each in functions]


@function("TableFunction", *_PARAMS, draw=_draw, check=_check)
def table(p: Settings) -> Function:
    """A step function whose values are independent and uniform between min and max."""
    return _Uniform(p, 2 * p["points"])


@function("IncreasingTableFunction", *_PARAMS, draw=_draw, check=_check)
def increasing_table(p: Settings) -> Function:
    """A random step function that rises from min to max. Nearby arguments may share a step."""
    return _Increasing(p, _STEPS_A_SPLIT * (p["points"] - 2))


@function("ConcaveTableFunction", *_PARAMS, draw=_draw, check=_check)
def concave_table(p: Settings) -> Function:
    """A random step function over a concave table with values from min to max.

    Read at whole numbers, the steps need not form a concave sequence.
    """
    return _Concave(p, _STEPS_A_SPLIT * (p["points"] - 2))
