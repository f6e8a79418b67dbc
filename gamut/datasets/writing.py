"""Writing a data set a chunk of games at a time, going on from wherever an earlier try stopped.

The arrays grow first, and the manifest then records them. So it never claims a game that the arrays lack.
"""

import itertools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gamut.catalogue import CATALOGUE
from gamut.core.errors import GamutError
from gamut.core.extras import require_installed
from gamut.core.files import make_folder, remove_leftovers, write_failure
from gamut.core.locking import sole_writer
from gamut.core.progress import progress_bar
from gamut.datasets import manifest
from gamut.datasets.array_files import ArrayFile
from gamut.datasets.fingerprints import are_for_testing, count_distinct, fingerprints
from gamut.datasets.manifest import Entry, Manifest, Part
from gamut.datasets.planning import merged
from gamut.games.models import table_size
from gamut.generation.batching import BatchMaker
from gamut.solvers.batch_solving import DEFAULT_MAX_STEPS, DEFAULT_TOLERANCE, solve_quietly
from gamut.suites.definition import Cell, Suite
from gamut.suites.disk_space import require_space

if TYPE_CHECKING:
    from numpy.typing import NDArray

_PAYOFFS_A_CHUNK = 1 << 20
_MOST_GAMES_A_CHUNK = 1 << 13


class DatasetOutcome(NamedTuple):
    entries: dict[str, Entry]
    """The suite's, by their folders."""
    distinct: int
    """Among all of those together."""
    kept: int
    """The games that were there already."""
    warnings: list[str]


def write_dataset(suite: Suite, plan: Manifest, folder: Path, jobs: int) -> DatasetOutcome:
    """`plan` is that of the suite."""
    with sole_writer(folder):
        contents = merged(folder, manifest.read_manifest(folder), plan)
        try:
            return _write(suite, contents, folder, jobs)
        except OSError as error:
            raise write_failure(f"in {folder}", error) from None


def _write(suite: Suite, contents: Manifest, folder: Path, jobs: int) -> DatasetOutcome:
    entries = {cell.stem: contents.entries[cell.stem] for cell in suite.cells}
    if any(entry.has_equilibria for entry in entries.values()):
        require_installed("A data set with equilibria", "numba")
    needed = sum((entry.instances - entry.written) * entry.bytes_a_game for entry in entries.values())
    require_space(folder, needed, "Use fewer --instances, or another disk.")
    remove_leftovers(folder)
    manifest.write_manifest(folder, contents)

    writers = [_EntryWriter(cell, contents, folder, jobs) for cell in suite.cells]
    kept = sum(entry.written for entry in entries.values())
    total = sum(entry.instances for entry in entries.values())
    with progress_bar(total, "games", done=kept) as bar:
        for writer in writers:
            writer.finish(bar.update)

    distinct = sum(part.distinct or 0 for entry in entries.values() for part in entry.parts.values())
    if len(writers) > 1:
        files = [arrays[manifest.FINGERPRINTS] for writer in writers for arrays in writer.files.values()]
        distinct = count_distinct(itertools.chain.from_iterable(file.pieces() for file in files), total, folder)
    warnings = dict.fromkeys(message for writer in writers for message in writer.warnings)
    return DatasetOutcome(entries, distinct, kept, list(warnings))


class _EntryWriter:
    """Writes one distribution at one size. If any of its arrays is missing or changed, all begin afresh."""

    def __init__(self, cell: Cell, contents: Manifest, folder: Path, jobs: int) -> None:
        self._stem = cell.stem
        self._contents = contents
        self._entry = contents.entries[cell.stem]
        self._folder = folder
        self._jobs = jobs
        self._maker = BatchMaker(cell.series, CATALOGUE)
        self.warnings: list[str] = []
        self.files = self._new_files()
        """By part, and then by the name of the array."""

        if not self._take_over_files():
            if self._entry.written:
                self.warnings.append(f"Some of {cell.stem} was missing or changed, so it was written again.")
            self._entry.parts = {name: Part() for name in self._entry.parts}
            self.files = self._new_files()

    def _new_files(self) -> dict[str, dict[str, ArrayFile]]:
        return {name: self._entry.files_in(self._folder / self._stem / name) for name in self._entry.parts}

    def _take_over_files(self) -> bool:
        return all(
            file.take_over(part.games, part.sha256.get(array, ""))
            for name, part in self._entry.parts.items()
            for array, file in self.files[name].items()
        )

    def finish(self, report_progress: Callable[[int], object]) -> None:
        for arrays in self.files.values():
            for file in arrays.values():
                make_folder(file.path.parent)
                file.trim()

        entry = self._entry
        step = max(min(_PAYOFFS_A_CHUNK // table_size(entry.actions), _MOST_GAMES_A_CHUNK), 1)
        for start in range(entry.written, entry.instances, step):
            indices = range(start, min(start + step, entry.instances))
            self._append(self._made(indices))
            manifest.write_manifest(self._folder, self._contents)
            report_progress(len(indices))

        for name, part in entry.parts.items():
            part.distinct = count_distinct(self.files[name][manifest.FINGERPRINTS].pieces(), part.games, self._folder)
        manifest.write_manifest(self._folder, self._contents)
        self.warnings += self._maker.warnings

    def _made(self, indices: range) -> dict[str, "NDArray[Any]"]:
        """These games' rows of each array."""
        try:
            payoffs, seeds = self._maker.make(indices)
        except GamutError as error:
            raise GamutError(f"{self._stem}: {error}") from None
        rows: dict[str, NDArray[Any]] = {
            manifest.PAYOFFS: payoffs,
            manifest.SEEDS: seeds,
            manifest.FINGERPRINTS: fingerprints(payoffs),
        }
        if self._entry.has_equilibria:
            found = solve_quietly(payoffs, DEFAULT_TOLERANCE, DEFAULT_MAX_STEPS, self._jobs)
            rows |= {manifest.strategies_file(player): own for player, own in enumerate(found.profiles)}
            rows |= {manifest.REGRETS: found.regrets, manifest.SOLVED: found.solved}
        return rows

    def _append(self, rows: dict[str, "NDArray[Any]"]) -> None:
        is_test = are_for_testing(rows[manifest.FINGERPRINTS], self._contents.test_share)
        for name, part in self._entry.parts.items():
            games = np.flatnonzero(is_test if name == manifest.TEST else ~is_test)
            for array, file in self.files[name].items():
                file.append(rows[array][games])
                part.sha256[array] = file.checksum
            part.games += len(games)
            part.distinct = None
            if self._entry.has_equilibria:
                part.unsolved += int((~rows[manifest.SOLVED][games]).sum())
