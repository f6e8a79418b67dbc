"""Checking a data set's folder against its manifest. Nothing here changes the folder."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gamut.datasets.array_files import ArrayFile
from gamut.datasets.fingerprints import FINGERPRINT, are_for_testing, count_distinct
from gamut.datasets.manifest import FINGERPRINTS, TEST, Entry, Manifest
from gamut.datasets.part_files import Files, count_unsolved
from gamut.suites.manifest import leads_outside


def faults(folder: Path, manifest: Manifest) -> Iterator[str]:
    for stem, entry in manifest.entries.items():
        if leads_outside(stem) or any(map(leads_outside, entry.parts)):
            yield f"{stem}: lies outside the folder"
        elif entry.written != entry.instances:
            yield f"{stem}: unfinished, with {entry.written:,} of {entry.instances:,} games"
        elif entry.has_equilibria and entry.labelled != entry.instances:
            yield f"{stem}: unfinished, with {entry.labelled:,} of {entry.instances:,} equilibria"
        else:
            for name in entry.parts:
                yield from _faults_of_part(folder, f"{stem}/{name}", entry, name, manifest.test_share)


def shortfalls(stored: Manifest, plan: Manifest) -> Iterator[str]:
    """What the plan has, and the folder was never asked for."""
    for stem, wanted in plan.entries.items():
        entry = stored.entries.get(stem)
        if entry is None:
            yield f"{stem}: not in the manifest"
        elif entry.instances < wanted.instances:
            yield f"{stem}: has only {entry.instances:,} games"
        elif wanted.has_equilibria and not entry.has_equilibria:
            yield f"{stem}: has no equilibria"


def _faults_of_part(folder: Path, subfolder: str, entry: Entry, part_name: str, test_share: float) -> Iterator[str]:
    part = entry.parts[part_name]
    row_types = entry.game_files | entry.label_files
    files: Files = {}
    for name, row_type in row_types.items():
        path = folder / subfolder / name
        file = ArrayFile.checked(path, row_type, part.games, part.sha256.get(name))
        if file and file.holds_nothing_else():
            files[name] = file
        else:
            yield f"{subfolder}/{name}: {'changed' if path.exists() else 'missing'}"
    if files.keys() != row_types.keys():
        return

    sides = (are_for_testing(np.frombuffer(piece, FINGERPRINT), test_share) for piece in files[FINGERPRINTS].pieces())
    if any((is_test != (part_name == TEST)).any() for is_test in sides):
        yield f"{subfolder}: holds games that belong on the other side"
    distinct = count_distinct(files[FINGERPRINTS].pieces(), part.games)
    unsolved = count_unsolved(files) if entry.has_equilibria else 0
    if (distinct, unsolved) != (part.distinct, part.unsolved):
        yield f"{subfolder}: the manifest miscounts its distinct or its unsolved games"
