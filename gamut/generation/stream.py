"""GAMUT's random stream: a 48-bit linear congruential generator, one draw at a time or in blocks.

Each step of the generator gives a new state, and a draw is made from the top bits of one or more states. The methods
that make single draws repeat the step's formula, because a call would cost as much as the draw.

Blocks hold each state in the top 48 bits of a uint64, so that NumPy's wrapping arithmetic does the reduction.
"""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from gamut.core.arrays import Floats, Ints, Words

_MULTIPLIER = 0x5DEECE66D
_INCREMENT = 11
_MASK = (1 << 48) - 1
_WORD_SHIFT = 16
"""How far a state is shifted up to fill the top of a 64-bit word."""
_UNIT = 2.0**-53
"""The gap between uniform numbers. Each has 53 bits: the top 26 of one state, and then the top 27 of the next."""
_BLOCK_STEPS = 1 << 15
_FEWEST_FOR_A_BLOCK = 24
"""Fewer draws than this are faster one at a time."""


@cache
def _jumps() -> tuple[Words, Words]:
    """Factors and offsets such that k steps take the word w to factors[k]*w + offsets[k], for k = 0.._BLOCK_STEPS."""
    factors = np.full(_BLOCK_STEPS + 1, _MULTIPLIER, dtype=np.uint64)
    factors[0] = 1
    np.cumprod(factors, out=factors)
    offsets = np.zeros_like(factors)
    np.cumsum(factors[:-1] * np.uint64(_INCREMENT << _WORD_SHIFT), out=offsets[1:])
    return factors, offsets


@cache
def _jumps_by_draw(steps: int, keep: int) -> tuple[Words, Words]:
    """The factors and offsets for the first `keep` steps of draws of `steps` steps, indexed [step, draw]."""
    draws = _BLOCK_STEPS // steps

    def by_draw(by_step: Words) -> Words:
        rows = by_step[1 : draws * steps + 1].reshape(draws, steps)
        return np.ascontiguousarray(rows.T[:keep])

    factors, offsets = _jumps()
    return by_draw(factors), by_draw(offsets)


def units_from(first: Words, second: Words) -> Floats:
    """The uniform numbers on [0, 1) that pairs of consecutive states give."""
    bits = ((first >> (64 - 26)) << 27) | (second >> (64 - 27))
    units: Floats = bits.view(np.int64).astype(np.float64)  # NumPy converts signed integers faster.
    units *= _UNIT
    return units


def magnitudes_from(states: Words) -> Ints:
    """The absolute 32-bit integers that states give, which `Stream.integer` reduces to its range."""
    signed: Ints = states.view(np.int64) >> 32
    return np.abs(signed)


def _polar_pairs(states: Words) -> tuple[Floats, Floats]:
    """Two normal numbers for each try of four steps whose point (x, y) falls inside the unit circle."""
    x = 2 * units_from(states[0], states[1]) - 1
    y = 2 * units_from(states[2], states[3]) - 1
    square = x * x + y * y
    accepted = np.flatnonzero((square > 0) & (square < 1))
    square = square[accepted]
    factor = np.sqrt(-2 * np.log(square) / square)
    return x[accepted] * factor, y[accepted] * factor


class Stream:
    """The draws of one game."""

    __slots__ = ("_spare_gaussian", "_state")

    def __init__(self, seed: int) -> None:
        self._state = (seed ^ _MULTIPLIER) & _MASK
        self._spare_gaussian: float | None = None

    def _bits(self, count: int) -> int:
        """Take a step, and return that many of the state's top bits."""
        self._state = state = (self._state * _MULTIPLIER + _INCREMENT) & _MASK
        return state >> (48 - count)

    def _signed(self) -> int:
        """Take a step, and return the state's top 32 bits as a signed integer."""
        self._state = state = (self._state * _MULTIPLIER + _INCREMENT) & _MASK
        return ((state >> 16) ^ 0x80000000) - 0x80000000

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        first = (self._state * _MULTIPLIER + _INCREMENT) & _MASK
        self._state = second = (first * _MULTIPLIER + _INCREMENT) & _MASK
        bits = ((first >> (48 - 26)) << 27) + (second >> (48 - 27))
        return low + bits * _UNIT * (high - low)

    def integer(self, low: int, high: int) -> int:
        """An integer in low..high from one step."""
        return low + abs(self._signed()) % (high - low + 1)

    def long(self, low: int, high: int) -> int:
        """An integer in low..high from two steps. Not interchangeable with `integer`."""
        value = (self._signed() << 32) + self._signed()
        if value < -(1 << 63):
            value += 1 << 64  # The sum wraps round, as a 64-bit integer would.
        return low + abs(value) % (high - low + 1)

    def boolean(self) -> bool:
        return self.long(0, 1) == 1

    def below(self, bound: int) -> int:
        """An unbiased integer in 0..bound-1."""
        value = self._bits(31)
        is_power_of_two = bound & (bound - 1) == 0
        if is_power_of_two:
            return (bound * value) >> 31
        # A value in the last, incomplete stretch of `bound` numbers would favour small results, so it is drawn again.
        while value - value % bound + bound - 1 >= 1 << 31:
            value = self._bits(31)
        return value % bound

    def pick(self, names: tuple[str, ...]) -> str:
        return names[self.long(0, len(names) - 1)]

    def skip(self, steps: int) -> None:
        """Move on by that many steps without making their draws."""
        factors, offsets = _jumps()
        while steps > 0:
            jump = min(steps, _BLOCK_STEPS)
            self._state = (self._state * factors.item(jump) + (offsets.item(jump) >> _WORD_SHIFT)) & _MASK
            steps -= jump

    def ahead(self, steps: int = 0) -> "Stream":
        """A copy that stands `steps` further on. This stream does not move."""
        copy = Stream(self._state ^ _MULTIPLIER)  # This undoes the scrambling that a seed gets.
        copy.skip(steps)
        return copy

    def blocks(self, count: int, steps: int, keep: int) -> Iterator[tuple[slice, Words]]:
        """Take `count` draws of `steps` steps each, a block at a time.

        Yields the draws' positions and a (keep, draws) array of the states after each one's first `keep` steps.
        """
        per_block = _BLOCK_STEPS // steps
        factors, offsets = _jumps_by_draw(steps, keep)
        for start in range(0, count, per_block):
            size = min(per_block, count - start)
            states = factors[:, :size] * np.uint64(self._state << _WORD_SHIFT)
            states += offsets[:, :size]
            self.skip(size * steps)
            yield slice(start, start + size), states

    def uniforms(self, count: int, low: float = 0.0, high: float = 1.0, every: int = 1) -> Floats:
        """`count` uniform draws. With `every` = k, each is followed by k - 1 draws that are thrown away."""
        if count < _FEWEST_FOR_A_BLOCK and every == 1:
            return np.array([self.uniform(low, high) for _ in range(count)])
        values = np.empty(count)
        for positions, states in self.blocks(count, 2 * every, keep=2):
            values[positions] = low + units_from(states[0], states[1]) * (high - low)
        return values

    def sorted_distinct(self, count: int, low: float = -100.0, high: float = 100.0) -> list[float]:
        """Uniform draws until `count` different ones have been seen, in ascending order."""
        seen: set[float] = set()
        while len(seen) < count:
            seen.add(self.uniform(low, high))
        return sorted(seen)

    def gaussians(self, count: int) -> Floats:
        """Standard normal draws by the polar method, which makes them in pairs: an odd one out waits for later."""
        values = np.empty(count + 1)
        filled = 0
        if count and self._spare_gaussian is not None:
            values[0] = self._spare_gaussian
            self._spare_gaussian = None
            filled = 1
        while filled < count:
            # Each try gives at most one pair, so this many tries never run past the last draw that is needed.
            tries = math.ceil((count - filled) / 2)
            for _, states in self.blocks(tries, 4, keep=4):
                firsts, seconds = _polar_pairs(states)
                end = filled + 2 * len(firsts)
                values[filled:end:2] = firsts
                values[filled + 1 : end : 2] = seconds
                filled = end
        if filled > count:
            self._spare_gaussian = float(values[count])
        return values[:count]
