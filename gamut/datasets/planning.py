"""From a suite to the manifest of its data set, refusing what cannot be written before anything is."""

import dataclasses
from pathlib import Path

from gamut.catalogue import CATALOGUE
from gamut.core.command_line import command_text
from gamut.core.errors import GamutError, require
from gamut.core.limits import bytes_text
from gamut.datasets.manifest import TEST, TRAIN, Entry, Manifest, Part
from gamut.generation.batching import BatchMaker
from gamut.suites.definition import Cell, Suite

_SIZES_CHECKED = 200


def planned(suite: Suite, test_share: float, solves: bool) -> Manifest:
    """The manifest of a new folder."""
    parts = [TRAIN, TEST] if test_share else [TRAIN]
    entries = {}
    for cell in suite.cells:
        actions = _one_size(cell, suite.instances)
        command = command_text(cell.series.common_tokens)
        empty_parts = {name: Part() for name in parts}
        entries[cell.stem] = Entry(command, suite.seed, actions, suite.instances, solves, empty_parts)
    return Manifest(test_share, entries)


def _one_size(cell: Cell, instances: int) -> tuple[int, ...]:
    try:
        maker = BatchMaker(cell.series, CATALOGUE)
        maker.require_one_size(range(min(instances, _SIZES_CHECKED)))
    except GamutError as error:
        raise GamutError(f"{cell.stem}: {error}") from None
    return maker.actions


def describe(plan: Manifest) -> str:
    games = sum(entry.instances for entry in plan.entries.values())
    size = sum(entry.instances * entry.bytes_a_game for entry in plan.entries.values())
    return f"{games:,} games as arrays: {bytes_text(size)} on disk"


def merged(folder: Path, stored: Manifest | None, plan: Manifest) -> Manifest:
    """What the folder holds, extended by the plan. The two must agree on the distributions that they share."""
    stored = stored or Manifest(plan.test_share, {})
    require(
        stored.test_share == plan.test_share,
        f"{folder} is split with --test-share {stored.test_share!r}. Give the same, or choose another folder.",
    )
    entries = dict(stored.entries)
    for place, wanted in plan.entries.items():
        if place in entries:
            entries[place] = _extended(entries[place], wanted, folder / place)
        else:
            # Some could outlast the writing, and pass for a part of this data set.
            has_files = any((folder / place).rglob("*.npy"))
            require(not has_files, f"{folder / place} holds arrays that no manifest lists. Choose another folder.")
            entries[place] = wanted
    return Manifest(plan.test_share, entries)


def _extended(stored: Entry, wanted: Entry, place: Path) -> Entry:
    require(
        (stored.command, stored.seed, stored.actions) == (wanted.command, wanted.seed, wanted.actions),
        f"{place} holds the games of another seed or other parameters. Use the same settings, or another folder.",
    )
    # Equilibria are found as the games are made, so adding them begins afresh.
    begins_afresh = (wanted.has_equilibria and not stored.has_equilibria) or stored.parts.keys() != wanted.parts.keys()
    return dataclasses.replace(
        wanted,
        instances=max(stored.instances, wanted.instances),
        has_equilibria=stored.has_equilibria or wanted.has_equilibria,
        parts=wanted.parts if begins_afresh else stored.parts,
    )
