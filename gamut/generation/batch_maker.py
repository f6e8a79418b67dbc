"""Making many games of a series into one array, with none of the work that a single `Game` needs."""

import contextlib
import math
from collections.abc import Iterator

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.errors import GamutError, require
from gamut.core.spelling import either
from gamut.games.contents import check_table
from gamut.games.models import Table
from gamut.games.models.layout import MOST_AXES, games_within
from gamut.games.scaling import scale_each
from gamut.generation.build import build, draw_payoffs, warn_of_ignored
from gamut.generation.catalogue import Catalogue
from gamut.generation.configuration import ConfiguredGenerator, Configurer, configure
from gamut.generation.sampling import Series
from gamut.generation.selection import threats_to_guarantees
from gamut.generation.sizes import shape_text
from gamut.generation.stream import Stream
from gamut.generation.streams import Streams

_BLOCK_PAYOFFS = 1 << 16
"""So many are made at a time: few enough to stay in the cache."""
_FEWEST_GAMES_TOGETHER = 16
"""Fewer are faster one at a time."""
_MOST_PLAYERS = MOST_AXES - 2


class _NeedsWholeGames(Exception):
    """These games must be made as `sample` makes them."""


class BatchMaker:
    """Makes any of a series' games, which must all have the size of the one at index `first`."""

    def __init__(self, series: Series, catalogue: Catalogue, first: int = 0) -> None:
        self._series = series
        self._catalogue = catalogue
        self._first = first
        self._configurer = Configurer(series.base, catalogue)
        self.actions = configure(series.spec(first), catalogue).settings.actions
        check_table(self.actions, Table, series.base.size_limit)
        require(len(self.actions) <= _MOST_PLAYERS, f"NumPy has no array for games of over {_MOST_PLAYERS} players.")
        self.warnings: list[str] = []
        """Those of all the games so far, each once."""

    def make(self, indices: range) -> tuple[Floats, Ints]:
        """The payoffs of these games, indexed [game, player, a1, ..., an], and their seeds."""
        payoffs = np.empty((len(indices), len(self.actions), *self.actions))
        seeds = np.empty(len(indices), dtype=np.int64)
        block_games = games_within(_BLOCK_PAYOFFS, self.actions)
        for start in range(0, len(indices), block_games):
            block = slice(start, start + block_games)
            seeds[block] = self._series.seeds(indices[block])
            try:
                self._fill(payoffs[block], seeds[block])
            except (GamutError, _NeedsWholeGames):
                self._fill_from_whole_games(payoffs[block], indices[block])  # This names the game that fails.
        return payoffs, seeds

    def require_one_size(self, indices: range) -> None:
        """Refuse these games now if they differ in size. It draws no payoffs."""
        for index, seed in zip(indices, self._series.seeds(indices).tolist(), strict=True):
            stream = Stream(seed)
            with _naming_the_game(index, seed):
                self._require_size(self._configurer.configure(self._configurer.selector.pick(stream), stream))

    def _fill(self, payoffs: Floats, seeds: Ints) -> None:
        streams = Streams(seeds)
        picks = self._configurer.selector.pick(streams)
        seeds_after_pick = np.asarray(streams.seed_from_here)
        with np.errstate(all="ignore"):
            if isinstance(picks, str):
                payoffs[:] = self._unscaled(picks, seeds_after_pick)
            else:
                for picked in np.unique(picks).tolist():
                    games = np.flatnonzero(picks == picked)
                    payoffs[games] = self._unscaled(picked, seeds_after_pick[games])
        scale_each(payoffs.reshape(len(payoffs), -1), self._series.base.bounds, self._series.base.multiplier)

    def _unscaled(self, picked: str, seeds_after_pick: Ints) -> Floats:
        """One generator's payoffs for these streams, which broadcast to [game, player, a1, ..., an]."""
        draw_tables = self._catalogue.games[picked].draw_tables
        if draw_tables and len(seeds_after_pick) >= _FEWEST_GAMES_TOGETHER:
            generator = self._configured(picked, Streams(seeds_after_pick))
            tables = draw_tables(generator.settings)
        else:
            generator, by_game = self._tables_in_turn(picked, seeds_after_pick)
            tables = np.moveaxis(by_game, 0, -1)
        self._check_guarantees_and_warn(generator)
        # A table's order is that of the axes [an, ..., a1, player].
        return tables.reshape(*self.actions[::-1], len(self.actions), -1).T

    def _tables_in_turn(self, picked: str, seeds_after_pick: Ints) -> tuple[ConfiguredGenerator, Floats]:
        """The last game's generator, and an array [game, profile, player]. One table may stand for all."""
        tables = np.empty((len(seeds_after_pick), math.prod(self.actions), len(self.actions)))
        for table, seed in zip(tables, seeds_after_pick.tolist(), strict=True):
            stream = Stream(seed)
            generator = self._configured(picked, stream)
            table[:] = draw_payoffs(generator).table()
            self._note(generator.settings.context.warnings)
            drew_nothing = stream.seed_from_here == seed
            if drew_nothing and _is_all_built_in(generator):
                return generator, table[np.newaxis]
        return generator, tables

    def _configured(self, picked: str, stream: Stream) -> ConfiguredGenerator:
        generator = self._configurer.configure(picked, stream)
        if generator.settings.actions != self.actions:
            raise _NeedsWholeGames
        return generator

    def _check_guarantees_and_warn(self, generator: ConfiguredGenerator) -> None:
        """What is the same for all of a generator's games."""
        if threats_to_guarantees(generator.selection, generator.users_parameters, self._series.base):
            raise _NeedsWholeGames
        warn_of_ignored(self._series.base, generator)
        self._note(generator.settings.context.warnings)

    def _fill_from_whole_games(self, payoffs: Floats, indices: range) -> None:
        for position, index in enumerate(indices):
            spec = self._series.spec(index)
            with _naming_the_game(index, spec.seed):
                built = build(spec, self._catalogue, self._require_size)
                payoffs[position] = built.game.payoffs
            self._note(built.warnings)

    def _require_size(self, generator: ConfiguredGenerator) -> None:
        actions = generator.settings.actions
        if actions == self.actions:
            return
        alternative = either(shell="gamut suite", python="gamut.sample")
        raise GamutError(
            f"One array holds games of one size, but this {generator.selection.name} has {shape_text(actions)} "
            f"actions, and game {self._first:,} has {shape_text(self.actions)}. Give the parameters that fix the size, "
            f"name only generators that can have it, or use {alternative}."
        )

    def _note(self, warnings: list[str]) -> None:
        self.warnings += [message for message in warnings if message not in self.warnings]


@contextlib.contextmanager
def _naming_the_game(index: int, seed: int) -> Iterator[None]:
    try:
        yield
    except GamutError as error:
        raise GamutError(f"Game {index:,}, with seed {seed}, failed. {error}") from None


def _is_all_built_in(generator: ConfiguredGenerator) -> bool:
    """If not, its games may differ although they draw nothing, since a plugin may have randomness of its own."""
    return all(part.is_built_in for part in (generator.declaration, *generator.settings.context.declarations))
