"""The games that a run already has rows of, and the distributions that its rows call them."""

import sqlite3
from pathlib import Path
from typing import NamedTuple

from gamut.benchmarks.runs.database import read_header, read_run
from gamut.benchmarks.runs.record import SourceRecord
from gamut.core.errors import GamutError
from gamut.core.files import PathLike, path_text


class SourceRow(NamedTuple):
    """A source, as one of its rows describes it."""

    source: str
    distribution: str
    players: int
    actions: str
    command: str | None


class StoredGames(NamedTuple):
    """`sources` has those that have no rows yet too."""

    sources: list[SourceRecord]
    games: list[SourceRow]


def stored_games(out: PathLike | None) -> StoredGames:
    """Empty if there is no run yet, or if opening it will say what is wrong."""
    nothing = StoredGames([], [])
    if out is None:
        return nothing
    folder = Path(path_text(out))

    def read(database: sqlite3.Connection) -> StoredGames:
        header = read_header(database, folder)
        if header is None:
            return nothing
        first_rows = "SELECT min(rowid) FROM rows GROUP BY source"
        rows = database.execute(f"SELECT {', '.join(SourceRow._fields)} FROM rows WHERE rowid IN ({first_rows})")
        return StoredGames(list(header.record.sources), [SourceRow(*row) for row in rows])

    try:
        return read_run(folder, read)
    except GamutError:
        return nothing
