"""Joining several runs' rows for one report, where their settings and entrants allow it."""

import collections
from collections.abc import Hashable, Iterator, Sequence

import pandas

from gamut.benchmarks.report.declaration import Report
from gamut.benchmarks.report.identity import identity_notes
from gamut.benchmarks.report.lineup import FORMER_LABELS
from gamut.benchmarks.report.parts import Part
from gamut.benchmarks.runs.record import EntrantRecord
from gamut.core.errors import GamutError, counted, listing, short_listing
from gamut.core.spelling import either


def merged(parts: Sequence[Part], declaration: Report) -> tuple[pandas.DataFrame, list[str]]:
    """One table of all the rows, and what a reader should know of how they were put together."""
    if len(parts) == 1:
        (part,) = parts
        return part.table, [*part.notes, *identity_notes(part.table)]

    notes = [f"{part.folder}: {note}" for part in parts for note in part.notes]
    notes += _setting_notes(parts, declaration)
    _require_same_entrants(parts)
    notes += _machine_notes(parts)

    table = declaration.join([part.table for part in parts])
    is_repeat = declaration.row_key(table).duplicated()
    if repeats := int(is_repeat.sum()):
        table = table[~is_repeat]
        notes.append(
            f"The runs overlap in {counted(repeats, 'row')}. Each counts once, from the first folder that has it."
        )
    table.attrs = _joined_attrs(parts)
    return table, [*notes, *identity_notes(table)]


def _setting_notes(parts: Sequence[Part], declaration: Report) -> Iterator[str]:
    """A note for each setting that differs, or an error if it may not."""
    for name in dict.fromkeys(name for part in parts for name in part.record.settings):
        values = [part.record.settings.get(name) for part in parts]
        if all(value == values[0] for value in values):
            continue
        each = listing(f"{value} in {part.folder}" for value, part in zip(values, parts, strict=True))
        difference = f"The runs differ in their {name}: {each}."
        if name in declaration.must_agree:
            raise GamutError(f"{difference} Their rows do not compare, so report them apart.")
        yield difference


def _require_same_entrants(parts: Sequence[Part]) -> None:
    first_seen: dict[str, tuple[Part, EntrantRecord]] = {}
    for part in parts:
        for entrant in part.record.entrants:
            first_part, first = first_seen.setdefault(entrant.title, (part, entrant))
            if not first.behaves_like(entrant):
                old = f"{part.folder}/{entrant.label}"
                cure = either(shell=f"--rename {old}=NEW", python=f"rename={{{old!r}: 'NEW'}}")
                raise GamutError(
                    f"The {entrant.title} has other code or options in {part.folder} than in {first_part.folder}. "
                    f"Keep the two apart with {cure}."
                )


def _machine_notes(parts: Sequence[Part]) -> list[str]:
    folders: dict[str, set[str]] = collections.defaultdict(set)
    for part in parts:
        for launch in part.launches:
            machine = ", ".join(launch.environment.get(fact, "unknown") for fact in ("host", "CPU"))
            folders[machine].add(str(part.folder))
    if len(folders) < 2:
        return []
    machines = [f"{listing(sorted(own))} ({machine})" for machine, own in folders.items()]
    return [f"The runs were made on different machines: {short_listing(machines)}."]


def _joined_attrs(parts: Sequence[Part]) -> dict[Hashable, object]:
    """Where the parts differ, the first one's value stands."""
    attrs: dict[Hashable, object] = {}
    former_labels: dict[str, str] = {}
    for part in parts:
        attrs |= {key: value for key, value in part.table.attrs.items() if key not in attrs}
        former_labels = part.table.attrs.get(FORMER_LABELS, {}) | former_labels
    return attrs | {FORMER_LABELS: former_labels}
