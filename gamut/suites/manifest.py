"""A suite's folder: suite.json says what belongs in it, and manifest.jsonl has one line for each finished game."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from gamut.core.errors import GamutError
from gamut.core.files import output, require_known_version

PLAN, MANIFEST = "suite.json", "manifest.jsonl"
_VERSION = 1

Entry = dict[str, Any]
Plan = dict[str, dict[str, Any]]
"""By the stem of each cell's files: its `ending`, its number of `instances`, and the `command` of the first."""


def file_name(stem: str, ending: str, index: int) -> str:
    return f"{stem}-{index:04}{ending}"


def checksum(path: Path) -> str | None:
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def read_plan(folder: Path) -> Plan:
    if not (folder / PLAN).exists():
        return {}
    try:
        stored = json.loads((folder / PLAN).read_bytes())
        version = stored["version"]
        require_known_version(version, _VERSION, folder)
        return {
            stem: {"ending": str(cell["ending"]), "instances": int(cell["instances"]), "command": cell["command"]}
            for stem, cell in stored["cells"].items()
        }
    except GamutError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError):
        raise GamutError(f"{folder / PLAN} is damaged. Delete it, and run the suite again to restore it.") from None


def write_plan(folder: Path, plan: Plan) -> None:
    with output(folder / PLAN) as file:
        file.write(json.dumps({"version": _VERSION, "cells": plan}, indent=1).encode() + b"\n")


def read_manifest(folder: Path) -> dict[str, Entry]:
    """The entries by file. A line that a crash cut short is passed over, so its game counts as missing."""
    entries = {}
    for line in (folder / MANIFEST).read_bytes().splitlines() if (folder / MANIFEST).exists() else ():
        try:
            entry = json.loads(line)
        except ValueError:
            continue
        if isinstance(entry, dict) and all(isinstance(entry.get(key), str) for key in ("file", "sha256", "command")):
            entries[entry["file"]] = entry
    return entries


def manifest_line(entry: Entry) -> bytes:
    return json.dumps(entry).encode() + b"\n"


def write_manifest(folder: Path, entries: Iterable[Entry]) -> None:
    """In order of file name, so that the result does not depend on which worker finished first."""
    with output(folder / MANIFEST) as file:
        file.writelines(map(manifest_line, sorted(entries, key=lambda entry: entry["file"])))


def faults(folder: Path, plan: Plan) -> Iterator[str | None]:
    """For each game that belongs in the folder, what is wrong with it, or None."""
    entries = read_manifest(folder)
    planned = (file_name(stem, cell["ending"], i) for stem, cell in plan.items() for i in range(cell["instances"]))
    for name in dict.fromkeys([*planned, *entries]):
        if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
            yield f"{name}: lies outside the folder"
        elif name not in entries:
            yield f"{name}: not in the manifest"
        elif not (folder / name).is_file():
            yield f"{name}: missing"
        else:
            yield None if checksum(folder / name) == entries[name]["sha256"] else f"{name}: changed"


def strays(folder: Path) -> list[str]:
    """Files among the games that the manifest does not know, which a glob would take for some of them."""
    entries = read_manifest(folder)
    found = (path.relative_to(folder).as_posix() for path in folder.glob("*/[!.]*"))
    return sorted(name for name in found if name not in entries)
