"""The one SQLite file of a run's folder: opening it, and its tables other than the rows."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from gamut.benchmarks.runs import version_1
from gamut.benchmarks.runs.record import EntrantRecord, RunRecord, SourceRecord
from gamut.core.errors import GamutError, require
from gamut.core.files import require_known_version
from gamut.core.locking import sole_writer
from gamut.core.spelling import option

FILE = "run.sqlite"
_VERSION = 2
_BUSY_SECONDS = 30
_TABLES = (
    "experiment (name TEXT, layout_version INTEGER)",
    "settings (name TEXT PRIMARY KEY, value TEXT)",
    "sources (kind TEXT, name TEXT PRIMARY KEY, definition TEXT)",
    "entrants (role TEXT, label TEXT, built_in TEXT, options TEXT, checksum TEXT, PRIMARY KEY (role, label))",
    "facts (name TEXT PRIMARY KEY, value TEXT)",
    # A row for each `Launch`, under the name that version 1 gave the table.
    "sessions (started TEXT, environment TEXT, planned INTEGER, finished INTEGER)",
)

Value = TypeVar("Value")


class Header(NamedTuple):
    """What a run's file says of itself."""

    experiment: str
    layout_version: int
    record: RunRecord


@contextlib.contextmanager
def connect_for_writing(folder: Path) -> Iterator[sqlite3.Connection]:
    with sole_writer(folder), _connected(folder, "rwc") as database:
        read_header(database, folder)  # A file that is not ours is refused before anything changes it.
        # With a write-ahead log a commit needs no wait for the disk, and a report can be made while the run goes on.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
        try:
            yield database
        finally:
            # Back to one file, which can be copied alone and read from a read-only place.
            with contextlib.suppress(sqlite3.Error):
                database.rollback()
                database.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE;")


@contextlib.contextmanager
def connect_for_reading(folder: Path) -> Iterator[tuple[sqlite3.Connection, Header]]:
    """A run of any version is read as it stands. Only a writer upgrades it."""
    no_run = f"{folder} holds no run. Name the folder that was given to {option('out')}."
    require((folder / FILE).is_file(), no_run)
    # Not read-only, so that SQLite can recover what a killed writer left. It falls back to that where it must.
    with _connected(folder, "rw") as database:
        database.execute("BEGIN")  # Every query then sees the run at one moment, though it may be going on.
        header = read_header(database, folder)
        if header is None:
            raise GamutError(no_run)
        yield database, header


@contextlib.contextmanager
def _connected(folder: Path, mode: str) -> Iterator[sqlite3.Connection]:
    try:
        address = f"{(folder / FILE).absolute().as_uri()}?mode={mode}"
        with contextlib.closing(sqlite3.connect(address, uri=True, timeout=_BUSY_SECONDS)) as database:
            yield database
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            cure = "The disk may be full. The finished rows are safe: free some space, and run the same command again."
        else:
            cure = "Check that it is a run's file, and that you may use it."
        raise GamutError(f"Cannot use {folder / FILE}: {error}. {cure}") from None


def read_header(database: sqlite3.Connection, folder: Path) -> Header | None:
    """None for a file that is new, or that a crash left before its first commit."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    require_known_version(version, _VERSION, folder)
    if version == 0:
        (tables,) = database.execute("SELECT count(*) FROM sqlite_master").fetchone()
        require(tables == 0, f"{folder / FILE} belongs to another program. Choose another folder.")
        return None

    stored = database.execute("SELECT name, value FROM settings ORDER BY rowid")
    settings = {name: json.loads(value) for name, value in stored}
    if version == 1:
        return Header(str(settings.get("experiment")), layout_version=1, record=version_1.record_from(settings))

    sources = [
        SourceRecord(kind, name, definition)
        for kind, name, definition in database.execute("SELECT * FROM sources ORDER BY rowid")
    ]
    entrants = [
        EntrantRecord(role, label, built_in, json.loads(options), checksum)
        for role, label, built_in, options, checksum in database.execute("SELECT * FROM entrants ORDER BY rowid")
    ]
    experiment, layout_version = database.execute("SELECT name, layout_version FROM experiment").fetchone()
    return Header(experiment, layout_version, RunRecord(settings, sources, entrants))


def write_header(database: sqlite3.Connection, header: Header) -> None:
    """Within the caller's transaction, and in the current version, whichever version the file had."""
    for table in _TABLES:
        database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
    record = header.record
    contents: dict[str, list[tuple[object, ...]]] = {
        "experiment": [(header.experiment, header.layout_version)],
        "settings": [(name, json.dumps(value)) for name, value in record.settings.items()],
        "sources": [(source.kind, source.name, source.definition) for source in record.sources],
        "entrants": [
            (entrant.role, entrant.label, entrant.built_in, json.dumps(entrant.options), entrant.checksum)
            for entrant in record.entrants
        ],
    }
    for table, rows in contents.items():
        database.execute(f"DELETE FROM {table}")
        for row in rows:
            database.execute(f"INSERT INTO {table} VALUES ({placeholders(len(row))})", [*map(storable, row)])
    database.execute(f"PRAGMA user_version = {_VERSION}")


def placeholders(count: int) -> str:
    return ", ".join(["?"] * count)


def storable(value: Value) -> Value | str:
    """A file's name or an error's text may hold bytes that are not text, which SQLite refuses."""
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value
