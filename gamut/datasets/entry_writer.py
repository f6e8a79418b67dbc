"""Writing one distribution at one size, a chunk of games at a time.

The arrays grow first, and the manifest then records them. So it never claims a row that the arrays lack.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gamut.catalogue import CATALOGUE
from gamut.core.arrays import Floats, Ints
from gamut.core.errors import GamutError, require
from gamut.datasets.fingerprints import are_for_testing, count_distinct, fingerprints
from gamut.datasets.manifest import FINGERPRINTS, PAYOFFS, REGRETS, SEEDS, SOLVED, TEST, Entry, Part, strategies_file
from gamut.datasets.part_files import Files, append_rows, checked_files, count_unsolved, created_files
from gamut.games.models.layout import games_within
from gamut.generation.batch import has_payoffs
from gamut.generation.batch_maker import BatchMaker
from gamut.generation.build import build
from gamut.solvers.batch_solving import DEFAULT_MAX_STEPS, solve_quietly
from gamut.solvers.options import DEFAULT_TOLERANCE
from gamut.suites.definition import Cell

_PAYOFFS_A_CHUNK = 1 << 20
_MOST_GAMES_A_CHUNK = 1 << 13


class EntryWriter:
    """It checks what an earlier run left, and makes the entry forget whatever is missing or changed."""

    def __init__(self, cell: Cell, entry: Entry, folder: Path) -> None:
        self._cell = cell
        self._entry = entry
        self._folder = folder / cell.stem
        self._chunk_size = games_within(_PAYOFFS_A_CHUNK, entry.actions, most=_MOST_GAMES_A_CHUNK)
        self.warnings: list[str] = []
        self.games: dict[str, Files] = {}
        """By part. They are created with the first chunk, so that a distribution that fails at once leaves none."""
        self._labels: dict[str, Files] = {}

        for name, part in entry.parts.items():
            if files := checked_files(self._folder / name, entry.game_files, part.games, part):
                self.games[name] = files
        if self.games.keys() != entry.parts.keys():
            self._warn_of_loss(entry.written, "games")
            entry.parts = {name: Part() for name in entry.parts}
            self.games = {}

        for name, part in entry.parts.items():
            if part.games:
                self._require_same_games(self.games[name], [0, part.games - 1])
            if files := checked_files(self._folder / name, entry.label_files, part.labelled, part):
                self._labels[name] = files
            else:
                self._warn_of_loss(part.labelled, "equilibria")
                part.labelled = 0

    def _warn_of_loss(self, rows: int, what: str) -> None:
        if rows:
            self.warnings.append(f"Some {what} of {self._cell.stem} were missing or changed, and were written again.")

    def _require_same_games(self, files: Files, rows: list[int]) -> None:
        """A plugin may have been edited since, and its new games must not be mixed with the old."""
        for row in rows:
            (seed,), (stored,) = files[SEEDS].read(row, row + 1), files[PAYOFFS].read(row, row + 1)
            game = build(self._cell.series.base.with_seed(int(seed)), CATALOGUE).game
            require(
                has_payoffs(game, stored),
                f"{game.generator} no longer makes the games in {self._folder} of their seeds. Choose another folder.",
            )

    def add_games(self, test_share: float) -> Iterator[int]:
        """Yields the number of games in each chunk, once it is written."""
        entry = self._entry
        maker = BatchMaker(self._cell.series, CATALOGUE)
        for chunk in self._chunks(entry.written, entry.instances):
            try:
                payoffs, seeds = maker.make(chunk)
            except GamutError as error:
                raise GamutError(f"{self._cell.stem}: {error}") from None
            self._append_games(payoffs, seeds, test_share)
            yield len(chunk)
        for name, part in entry.parts.items():
            part.distinct = count_distinct(self.games[name][FINGERPRINTS].pieces(), part.games)
        self.warnings += maker.warnings

    def _append_games(self, payoffs: Floats, seeds: Ints, test_share: float) -> None:
        hashes = fingerprints(payoffs)
        is_test = are_for_testing(hashes, test_share)
        for name, part in self._entry.parts.items():
            if name not in self.games:
                self.games[name] = created_files(self._folder / name, self._entry.game_files, part)
            own = np.flatnonzero(is_test if name == TEST else ~is_test)
            append_rows(self.games[name], {PAYOFFS: payoffs[own], SEEDS: seeds[own], FINGERPRINTS: hashes[own]}, part)
            part.games += len(own)
            part.distinct = None

    def add_labels(self, jobs: int) -> Iterator[int]:
        """Solve the stored games. Yields the number of games in each chunk, once its equilibria are written."""
        for name, part in self._entry.parts.items():
            files = self._labels.get(name) or created_files(self._folder / name, self._entry.label_files, part)
            for chunk in self._chunks(part.labelled, part.games):
                payoffs = self.games[name][PAYOFFS].read(chunk.start, chunk.stop)
                found = solve_quietly(payoffs, DEFAULT_TOLERANCE, DEFAULT_MAX_STEPS, jobs)
                strategies = {strategies_file(player): own for player, own in enumerate(found.profiles)}
                append_rows(files, {**strategies, REGRETS: found.regrets, SOLVED: found.solved}, part)
                part.labelled += len(chunk)
                yield len(chunk)
            part.unsolved = count_unsolved(files)

    def _chunks(self, start: int, stop: int) -> Iterator[range]:
        return (range(first, min(first + self._chunk_size, stop)) for first in range(start, stop, self._chunk_size))
