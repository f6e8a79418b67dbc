"""A suite's folder: suite.json says what belongs in it, and manifest.jsonl has one line for each finished game."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Required, TypedDict

from gamut.core.errors import GamutError
from gamut.core.files import output, require_known_version

PLAN = "suite.json"
MANIFEST = "manifest.jsonl"
_VERSION = 1


class ManifestEntry(TypedDict, total=False):
    """One line of the manifest. Until its game is made, only the file, distribution and instance are known."""

    file: Required[str]
    distribution: str
    instance: int
    generator: str | None
    players: int
    actions: tuple[int, ...]
    seed: int | None
    command: str | None
    sha256: str | None
    properties: dict[str, bool | None]


class PlannedCell(NamedTuple):
    ending: str
    instances: int
    command: str
    """That of the first instance."""


FolderPlan = dict[str, PlannedCell]
"""By the stem of each cell's files."""


def file_name(stem: str, ending: str, index: int) -> str:
    return f"{stem}-{index:04}{ending}"


def checksum(path: Path) -> str | None:
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def read_plan(folder: Path) -> FolderPlan:
    if not (folder / PLAN).exists():
        return {}
    try:
        stored = json.loads((folder / PLAN).read_bytes())
        require_known_version(stored["version"], _VERSION, folder)
        return {
            stem: PlannedCell(str(cell["ending"]), int(cell["instances"]), str(cell["command"]))
            for stem, cell in stored["cells"].items()
        }
    except GamutError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError):
        raise GamutError(f"{folder / PLAN} is damaged. Delete it, and run the suite again to restore it.") from None


def write_plan(folder: Path, plan: FolderPlan) -> None:
    cells = {stem: cell._asdict() for stem, cell in plan.items()}
    with output(folder / PLAN) as file:
        file.write(json.dumps({"version": _VERSION, "cells": cells}, indent=1).encode() + b"\n")


def read_manifest(folder: Path) -> dict[str, ManifestEntry]:
    """The entries by file. A line that a crash cut short is passed over, so its game counts as missing."""
    if not (folder / MANIFEST).exists():
        return {}
    entries = {}
    for line in (folder / MANIFEST).read_bytes().splitlines():
        try:
            entry = json.loads(line)
        except ValueError:
            continue
        if _is_whole(entry):
            entries[entry["file"]] = entry
    return entries


def _is_whole(entry: object) -> bool:
    return isinstance(entry, dict) and all(isinstance(entry.get(key), str) for key in ("file", "sha256", "command"))


def manifest_line(entry: ManifestEntry) -> bytes:
    return json.dumps(entry).encode() + b"\n"


def write_manifest(folder: Path, entries: Iterable[ManifestEntry]) -> None:
    """In order of file name, so that the result does not depend on which worker finished first."""
    with output(folder / MANIFEST) as file:
        for entry in sorted(entries, key=lambda entry: entry["file"]):
            file.write(manifest_line(entry))


def leads_outside(name: str) -> bool:
    """Whether a name in a manifest is that of something outside its folder."""
    return PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts


def faults(folder: Path, plan: FolderPlan) -> Iterator[str | None]:
    """For each game that belongs in the folder, what is wrong with it, or None."""
    entries = read_manifest(folder)
    planned = [file_name(stem, cell.ending, index) for stem, cell in plan.items() for index in range(cell.instances)]
    unplanned = entries.keys() - set(planned)
    for name in [*planned, *sorted(unplanned)]:
        if leads_outside(name):
            yield f"{name}: lies outside the folder"
        elif name not in entries:
            yield f"{name}: not in the manifest"
        elif not (folder / name).is_file():
            yield f"{name}: missing"
        elif checksum(folder / name) != entries[name]["sha256"]:
            yield f"{name}: changed"
        else:
            yield None


def strays(folder: Path) -> list[str]:
    """Files among the games that the manifest does not know, which a glob would take for some of them."""
    entries = read_manifest(folder)
    found = (path.relative_to(folder).as_posix() for path in folder.glob("*/[!.]*"))
    return sorted(name for name in found if name not in entries)
