"""Step functions over random tables.

A game may make tens of thousands of these and read three values of each. So each one only notes where its draws
begin and moves the stream past them; a value is worked out when it is read.
"""

from collections.abc import Sequence

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.parameters import Int, Real
from gamut.functions import function
from gamut.functions._concave import STREAM_STEPS_PER_SPLIT, ConcaveTable, concave_entries
from gamut.generation.declarations import Function
from gamut.generation.settings import Settings

_PARAMS = (
    Real("min", -1000, 1000, "the least value", default=-1.0),
    Real("max", -1000, 1000, "the greatest value", default=1.0),
    Int("points", 2, 10000, "the number of steps", default=100),
)
_STREAM_STEPS_PER_VALUE = 2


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
        return self.entry(self.index_at(x))

    def index_at(self, x: float) -> int:
        start, end = self.domain
        if x <= start:
            return 0
        if x >= end:
            return self.points - 1
        fraction = (x - start) / (end - start)
        return min(self.points - 1, int(fraction * self.points))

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
                stream.skip(STREAM_STEPS_PER_SPLIT * splits_on_the_left)
                left, low = split, value
        return low if index == left else high


class _Concave(_StepFunction):
    _entries: Floats | None = None

    @property
    def table(self) -> ConcaveTable:
        return ConcaveTable(self.draws, self.points, self.low, self.high)

    def entry(self, index: int) -> float:
        if self._entries is None:
            self._entries = concave_entries([self.table], np.arange(self.points)[np.newaxis])
        return self._entries.item(index)


def tabulate(functions: Sequence[Function], points: Sequence[float]) -> Floats:
    """Each function's values at the points. For concave tables this is much faster than one function at a time."""
    values = np.empty((len(functions), len(points)))
    concave: dict[int, _Concave] = {}
    for row, value_at in enumerate(functions):
        if isinstance(value_at, _Concave):
            concave[row] = value_at
        else:
            values[row] = [value_at(x) for x in points]
    if concave:
        indices = np.array([[steps.index_at(x) for x in points] for steps in concave.values()])
        values[list(concave)] = concave_entries([steps.table for steps in concave.values()], indices)
    return values


@function("TableFunction", *_PARAMS, draw=_draw, check=_check)
def table(p: Settings) -> Function:
    """A step function whose values are independent and uniform between min and max."""
    return _Uniform(p, _STREAM_STEPS_PER_VALUE * p["points"])


@function("IncreasingTableFunction", *_PARAMS, draw=_draw, check=_check)
def increasing_table(p: Settings) -> Function:
    """A random step function that rises from min to max. Nearby arguments may share a step."""
    return _Increasing(p, STREAM_STEPS_PER_SPLIT * (p["points"] - 2))


@function("ConcaveTableFunction", *_PARAMS, draw=_draw, check=_check)
def concave_table(p: Settings) -> Function:
    """A random step function over a concave table with values from min to max.

    Read at whole numbers, the steps need not form a concave sequence.
    """
    return _Concave(p, STREAM_STEPS_PER_SPLIT * (p["points"] - 2))
