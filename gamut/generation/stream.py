"""GAMUT's random stream: a 48-bit linear congruential generator, one draw at a time or in blocks.

Each step of the generator gives a new state, and a draw is made from the top bits of one or more states. The methods
that make single draws repeat the step's formula, because a call would cost as much as the draw. `Streams` inherits
them, so their arithmetic must also hold for an array of states.

Blocks hold each state in the top 48 bits of a uint64, so that NumPy's wrapping arithmetic does the reduction.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

import numpy as np

from gamut.core.arrays import Bools, Floats, Ints, Words

Drawn = TypeVar("Drawn")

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


def polar_pairs(states: Words) -> tuple[Bools, Floats, Floats]:
    """Mark the tries of four steps whose point (x, y) falls inside the unit circle. Each gives two normal numbers."""
    x = 2 * units_from(states[0], states[1]) - 1
    y = 2 * units_from(states[2], states[3]) - 1
    square = x * x + y * y
    is_inside = (square > 0) & (square < 1)
    inside = np.flatnonzero(is_inside)
    square = square.take(inside)
    factor = np.sqrt(-2 * np.log(square) / square)
    return is_inside, x.take(inside) * factor, y.take(inside) * factor


class Stream:
    """The draws of one game."""

    __slots__ = ("_spare_gaussian", "_state")

    def __init__(self, seed: int) -> None:
        self._state = (seed ^ _MULTIPLIER) & _MASK
        self._spare_gaussian: Floats | None = None

    @property
    def game_axis(self) -> tuple[int, ...]:
        """What the shape of every draw ends in. That is nothing here, and the number of games in `Streams`."""
        return ()

    @property
    def seed_from_here(self) -> int:
        """The seed of a stream that begins where this one stands. It undoes the scrambling that a seed gets."""
        return self._state ^ _MULTIPLIER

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
        is_power_of_two = bound & (bound - 1) == 0
        if is_power_of_two:
            return (bound * self._bits(31)) >> 31
        # A value in the last, incomplete stretch of `bound` numbers would favour small results, so it is drawn again.
        complete = (1 << 31) // bound * bound
        return self.first_accepted(lambda stream: stream._bits(31), lambda value: value < complete) % bound

    def first_accepted(self, draw: Callable[["Stream"], Drawn], is_accepted: Callable[[Drawn], Any]) -> Drawn:
        """Draw from this stream again and again, until the result is accepted."""
        while True:
            drawn = draw(self)
            if is_accepted(drawn):
                return drawn

    def pick(self, names: tuple[str, ...]) -> str:
        return names[self.long(0, len(names) - 1)]

    def skip(self, steps: int) -> None:
        """Move on by that many steps without making their draws."""
        factors, offsets = _jumps()
        while steps > 0:
            jump = min(steps, _BLOCK_STEPS)
            factor, offset = factors.item(jump) & _MASK, offsets.item(jump) >> _WORD_SHIFT
            self._state = (self._state * factor + offset) & _MASK
            steps -= jump

    def ahead(self, steps: int = 0) -> "Stream":
        """A copy that stands `steps` further on. This stream does not move."""
        copy = type(self)(self.seed_from_here)
        copy.skip(steps)
        return copy

    def blocks(self, count: int, steps: int, keep: int) -> Iterator[tuple[slice, Words]]:
        """Take `count` draws of `steps` steps each, a block at a time.

        Yields the draws' positions and a (keep, draws) array of the states after each one's first `keep` steps.
        """
        per_block = _BLOCK_STEPS // steps
        factors, offsets = _jumps_by_draw(steps, keep)
        if self.game_axis:
            factors, offsets = factors[..., np.newaxis], offsets[..., np.newaxis]
        for start in range(0, count, per_block):
            size = min(per_block, count - start)
            states = factors[:, :size] * (np.uint64(self._state) << _WORD_SHIFT)
            states += offsets[:, :size]
            self.skip(size * steps)
            yield slice(start, start + size), states

    def uniforms(self, count: int, low: float = 0.0, high: float = 1.0, every: int = 1) -> Floats:
        """`count` uniform draws. With `every` = k, each is followed by k - 1 draws that are thrown away."""
        if 0 < count < _FEWEST_FOR_A_BLOCK and every == 1:
            return np.array([self.uniform(low, high) for _ in range(count)])
        values = np.empty((count, *self.game_axis))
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
        values = np.empty((count + 1, *self.game_axis))
        start = 0
        if count and self._spare_gaussian is not None:
            values[0] = self._spare_gaussian
            self._spare_gaussian = None
            start = 1
        end = start + 2 * math.ceil((count - start) / 2)
        self._fill_pairs(values[start:end:2], values[start + 1 : end : 2])
        if end > count:
            self._spare_gaussian = values[count].copy()
        return values[:count]

    def _fill_pairs(self, firsts: Floats, seconds: Floats) -> None:
        filled = 0
        while filled < len(firsts):
            # Each try gives at most one pair, so this many tries never run past the last draw that is needed.
            for _, states in self.blocks(len(firsts) - filled, 4, keep=4):
                _, new_firsts, new_seconds = polar_pairs(states)
                places = slice(filled, filled + len(new_firsts))
                firsts[places], seconds[places] = new_firsts, new_seconds
                filled = places.stop


def upcoming_states(streams: Sequence[Stream], count: int, steps: int) -> Words:
    """The states of each stream's next draws of `steps` steps, indexed [step, stream, draw]. No stream moves.

    The draws must fit in one block.
    """
    factors, offsets = _jumps_by_draw(steps, keep=steps)
    words = np.array([[stream._state << _WORD_SHIFT] for stream in streams], dtype=np.uint64)
    states: Words = factors[:, np.newaxis, :count] * words
    states += offsets[:, np.newaxis, :count]
    return states
