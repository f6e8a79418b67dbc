"""Checking a data set's folder against its manifest."""

from collections.abc import Iterator
from pathlib import Path

from gamut.datasets.manifest import Entry, Manifest
from gamut.suites.manifest import leads_outside


def faults(folder: Path, contents: Manifest) -> Iterator[str]:
    for place, entry in contents.entries.items():
        if leads_outside(place) or any(map(leads_outside, entry.parts)):
            yield f"{place}: lies outside the folder"
        elif entry.written != entry.instances:
            yield f"{place}: unfinished, with {entry.written:,} of {entry.instances:,} games"
        else:
            yield from _faults_of_arrays(folder, place, entry)


def _faults_of_arrays(folder: Path, place: str, entry: Entry) -> Iterator[str]:
    for name, part in entry.parts.items():
        for array, file in entry.files_in(folder / place / name).items():
            if not file.path.is_file():
                yield f"{place}/{name}/{array}: missing"
            elif not (file.take_over(part.games, part.sha256.get(array, "")) and file.holds_nothing_else()):
                yield f"{place}/{name}/{array}: changed"
