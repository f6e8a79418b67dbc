"""The random streams of many games, stepped together."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.generation.stream import Stream, polar_pairs


class Streams(Stream):
    """A `Stream` for each of many seeds. Every draw gains a last axis, with an entry for each game.

    Its state is an array, for which most of `Stream`'s methods hold as they are. Those here replace the ones that
    branch on a draw. So code that is written for one game, and that never branches on a draw, makes many.

    Examples
    --------
    >>> Streams(np.array([1, 2])).uniforms(3)[:, 1].tolist() == Stream(2).uniforms(3).tolist()
    True
    """

    __slots__ = ()
    _state: Any

    def __init__(self, seeds: Any) -> None:
        super().__init__(seeds)

    @property
    def game_axis(self) -> tuple[int, ...]:
        return (len(self._state),)

    def long(self, low: int, high: int) -> Any:
        value: Any = (self._signed() << 32) + self._signed()
        # Only as an unsigned number does the least 64-bit integer have an absolute value.
        remainder = np.abs(value).view(np.uint64) % np.uint64(high - low + 1)
        return low + remainder.astype(np.int64)

    def pick(self, names: tuple[str, ...]) -> Any:
        return np.array(names)[self.long(0, len(names) - 1)]

    def first_accepted(self, draw: Callable[[Stream], Any], is_accepted: Callable[[Any], Any]) -> Any:
        drawn = draw(self)
        assert self._spare_gaussian is None, "Drawing again would leave a spare Gaussian in only some of the games."
        rejected = np.flatnonzero(~is_accepted(drawn))
        while len(rejected):
            with self._only(rejected) as streams:
                again = draw(streams)
            drawn[..., rejected] = again
            rejected = rejected[~is_accepted(again)]
        return drawn

    def sorted_distinct(self, count: int, low: float = -100.0, high: float = 100.0) -> Any:
        seeds: Any = self.seed_from_here
        values = np.sort(self.uniforms(count, low, high), axis=0)
        has_tie = (values[1:] == values[:-1]).any(axis=0)
        for game in np.flatnonzero(has_tie):
            alone = Stream(int(seeds[game]))
            values[:, game] = alone.sorted_distinct(count, low, high)
            self._state[game] = alone._state
        return values

    def _fill_pairs(self, firsts: Floats, seconds: Floats) -> None:
        filled = np.zeros(self.game_axis, dtype=np.int64)
        while len(unfinished := np.flatnonzero(filled < len(firsts))):
            # Each try gives at most one pair, so this many tries take no game past the last draw that it needs.
            tries = len(firsts) - int(filled[unfinished].max())
            with self._only(unfinished) as streams:
                for _, states in streams.blocks(tries, 4, keep=4):
                    is_inside, new_firsts, new_seconds = polar_pairs(states)
                    filled_after_try = filled[unfinished] + is_inside.cumsum(axis=0)
                    places = filled_after_try[is_inside] - 1
                    games = np.broadcast_to(unfinished, is_inside.shape)[is_inside]
                    firsts[places, games], seconds[places, games] = new_firsts, new_seconds
                    filled[unfinished] = filled_after_try[-1]

    @contextlib.contextmanager
    def _only(self, games: Ints) -> Iterator["Streams"]:
        """The streams of these games, to draw from while the others stand still."""
        seeds: Any = self.seed_from_here
        streams = Streams(seeds[games])
        yield streams
        self._state[games] = streams._state
