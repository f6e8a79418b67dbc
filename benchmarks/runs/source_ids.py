"""The column that says where a row's game came from in the same way in every run. It is derived, and not stored."""

import collections
import hashlib
from collections.abc import Iterable, Sequence

from gamut.benchmarks.runs.layout import Layout
from gamut.benchmarks.runs.record import SourceRecord
from gamut.benchmarks.runs.sources import GAME_COLUMNS
from gamut.benchmarks.runs.store import Store
from gamut.generation.sampling import canonical_definition

SOURCE_ID = "source_id"
_DIGITS = 16


def _content(source: SourceRecord) -> str:
    if source.kind == "series":
        return canonical_definition(source.definition)
    return source.name if source.kind == "memory" else source.definition


def source_ids(sources: Sequence[SourceRecord]) -> dict[str, str]:
    """By source: a checksum of the series' flags or the game's content, which its name and path do not change.

    Examples
    --------
    >>> ours, theirs = SourceRecord("file", "/a/x.nfg", "sha256 1f"), SourceRecord("file", "/b/y.nfg", "sha256 1f")
    >>> source_ids([ours])["/a/x.nfg"] == source_ids([theirs])["/b/y.nfg"]
    True
    """
    copies: collections.Counter[str] = collections.Counter()
    ids = {}
    for source in sources:
        content = _content(source)
        # A run that was given the same file twice has rows for both, which must stay apart.
        copies[content] += 1
        digest = hashlib.sha256(f"{content} {copies[content]}".encode()).hexdigest()
        # The letter keeps a spreadsheet from reading it as a number.
        ids[source.name] = f"s{digest[:_DIGITS]}"
    return ids


def has_sources(layout: Layout) -> bool:
    """Whether the experiment's rows are of games."""
    return GAME_COLUMNS.keys() <= layout.columns.keys()


def with_source_ids(store: Store) -> tuple[list[str], Iterable[Sequence[object]]]:
    """The names of a run's columns, and its rows, with this column last if they are of games."""
    names = list(store.layout.columns)
    if not has_sources(store.layout):
        return names, store.rows()
    ids, source = source_ids(store.record.sources), names.index("source")
    return [*names, SOURCE_ID], ((*row, ids.get(row[source])) for row in store.rows())
