"""Writing a data set, going on from wherever an earlier try stopped: first all its games, and then their equilibria."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from gamut.core.extras import require_installed
from gamut.core.files import remove_leftovers, write_failure
from gamut.core.locking import sole_writer
from gamut.core.progress import progress_bar
from gamut.datasets.entry_writer import EntryWriter
from gamut.datasets.fingerprints import count_distinct
from gamut.datasets.manifest import FINGERPRINTS, Entry, Manifest, read_manifest, write_manifest
from gamut.datasets.planning import merged
from gamut.suites.definition import Suite
from gamut.suites.disk_space import require_space


class DatasetOutcome(NamedTuple):
    entries: dict[str, Entry]
    """The suite's, by their stems."""
    distinct: int
    """Among all of those together."""
    kept: int
    """The games that were there already."""
    warnings: list[str]


def write_dataset(suite: Suite, plan: Manifest, folder: Path, jobs: int) -> DatasetOutcome:
    """`plan` is that of the suite."""
    with sole_writer(folder):
        manifest = merged(folder, read_manifest(folder), plan)
        try:
            return _write(suite, manifest, folder, jobs)
        except OSError as error:
            raise write_failure(error.filename or f"in {folder}", error) from None


def _write(suite: Suite, manifest: Manifest, folder: Path, jobs: int) -> DatasetOutcome:
    entries = {cell.stem: manifest.entries[cell.stem] for cell in suite.cells}
    to_solve = {stem: entry for stem, entry in entries.items() if entry.has_equilibria}
    if to_solve:
        require_installed("A data set with equilibria", "numba")
    needed = sum(entry.missing_bytes for entry in entries.values())
    require_space(folder, needed, "Use fewer --instances, or another disk.")
    remove_leftovers(folder)
    writers = {cell.stem: EntryWriter(cell, entries[cell.stem], folder) for cell in suite.cells}

    def record(chunks_by_entry: Iterable[Iterator[int]], total: int, unit: str, done: int) -> None:
        write_manifest(folder, manifest)
        with progress_bar(total, unit, done) as bar:
            for games in itertools.chain.from_iterable(chunks_by_entry):
                write_manifest(folder, manifest)
                bar.update(games)
        write_manifest(folder, manifest)

    total = sum(entry.instances for entry in entries.values())
    kept = sum(entry.written for entry in entries.values())
    record((writer.add_games(manifest.test_share) for writer in writers.values()), total, "games", kept)
    if to_solve:
        to_label = sum(entry.instances for entry in to_solve.values())
        labelled = sum(entry.labelled for entry in to_solve.values())
        record((writers[stem].add_labels(jobs) for stem in to_solve), to_label, "equilibria", labelled)

    parts = [files for writer in writers.values() for files in writer.games.values()]
    distinct = count_distinct(itertools.chain.from_iterable(files[FINGERPRINTS].pieces() for files in parts), total)
    warnings = dict.fromkeys(message for writer in writers.values() for message in writer.warnings)
    return DatasetOutcome(entries, distinct, kept, list(warnings))
