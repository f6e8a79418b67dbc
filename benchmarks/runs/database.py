"""The one SQLite file of a run's folder: opening it, and its tables other than the rows."""

import contextlib
import functools
import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from gamut.benchmarks.runs import version_1
from gamut.benchmarks.runs.record import BuiltInHistory, EntrantRecord, RunRecord, SourceRecord
from gamut.benchmarks.runs.snapshots import copy_in_memory, next_snapshot, read_snapshot, remove_drafts
from gamut.benchmarks.runs.working_copy import SavedCopy
from gamut.core.errors import GamutError, require
from gamut.core.files import NO_ROOM, require_known_version
from gamut.core.locking import Claim, sole_writer
from gamut.core.spelling import option

FILE = "run.sqlite"
_VERSION = 2
_TABLES = (
    "experiment (name TEXT, layout_version INTEGER)",
    "settings (name TEXT PRIMARY KEY, value TEXT)",
    "sources (kind TEXT, name TEXT PRIMARY KEY, definition TEXT)",
    "entrants (role TEXT, label TEXT, built_in TEXT, options TEXT, checksum TEXT, history TEXT, "
    "PRIMARY KEY (role, label))",
    "facts (name TEXT PRIMARY KEY, value TEXT)",
    # A row for each `Launch`, under the name that version 1 gave the table.
    "sessions (started TEXT, environment TEXT, planned INTEGER, finished INTEGER)",
    # `launch` is the rowid in `sessions`.
    "grids (launch INTEGER, grid TEXT)",
    # Work that an experiment would rather not do again. No result needs it.
    "attachments (name TEXT PRIMARY KEY, content BLOB)",
)

Value = TypeVar("Value")
Result = TypeVar("Result")


class Header(NamedTuple):
    """What a run's file says of itself."""

    experiment: str
    layout_version: int
    record: RunRecord


def read_run(folder: Path, read: Callable[[sqlite3.Connection], Result]) -> Result:
    """Call `read` on the run as it is at one moment. A run of any version is read as it stands."""
    with _failures_explained(folder, sqlite3.Error, OSError):
        if not (folder / FILE).is_file():
            raise no_run(folder)
        return read_snapshot(folder / FILE, read)


def no_run(folder: Path) -> GamutError:
    if folder.is_file():
        return GamutError(f"{folder} is a file. Name the run's folder, which must hold it as {FILE}.")
    return GamutError(f"{folder} holds no run. Name the folder that was given to {option('out')}.")


@contextlib.contextmanager
def connect_for_reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """A copy in memory, so that a slow reader does not depend on a file that the run replaces."""
    with _failures_explained(folder, sqlite3.Error), contextlib.closing(read_run(folder, copy_in_memory)) as database:
        yield database


@contextlib.contextmanager
def connect_for_writing(folder: Path) -> Iterator[tuple[sqlite3.Connection, SavedCopy]]:
    """The run in memory, or an empty database. The file stays as it is until the `SavedCopy` saves."""
    file = folder.absolute() / FILE
    with sole_writer(folder) as claim, _failures_explained(folder, sqlite3.Error):
        with _failures_explained(folder, OSError):
            remove_drafts(file)
        if file.exists():
            require(os.access(file, os.W_OK), f"{folder / FILE} is read-only. Allow writing, or use another folder.")
            database = read_run(folder, copy_in_memory)
        else:
            database = sqlite3.connect(":memory:", check_same_thread=False)
        with contextlib.closing(database):
            yield database, SavedCopy(database, functools.partial(_next_snapshot, folder, file, claim))


@contextlib.contextmanager
def _next_snapshot(folder: Path, file: Path, claim: Claim) -> Iterator[sqlite3.Connection]:
    def require_claim() -> None:
        require(
            claim.is_held(),
            f"Another process has taken over {folder}, or its files were removed, so this one stops. "
            "Run the same command again when nothing else is writing there.",
        )

    try:
        with next_snapshot(file, before_replacing=require_claim) as snapshot:
            yield snapshot
    except (sqlite3.Error, OSError) as error:
        with contextlib.suppress(OSError):
            require_claim()  # A writer that takes over deletes this one's draft, and then that is the cause.
        raise _explained(folder, error) from None


@contextlib.contextmanager
def _failures_explained(folder: Path, *kinds: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kinds as error:
        raise _explained(folder, error) from None


def _explained(folder: Path, error: Exception) -> GamutError:
    if isinstance(error, OSError):
        reason = (error.strerror or str(error)).lower()
        may_be_full = error.errno in NO_ROOM
    else:
        reason = str(error)
        may_be_full = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))
    if may_be_full:
        cure = "The disk may be full. The saved rows are safe. Make room for two copies, and the same command resumes."
    else:
        cure = "Check that it is a run's file, and that you may use it."
    return GamutError(f"Cannot use {folder / FILE}: {reason}. {cure}")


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
        EntrantRecord(role, label, built_in, json.loads(options), checksum, BuiltInHistory.from_text(history))
        for role, label, built_in, options, checksum, history in database.execute(
            "SELECT * FROM entrants ORDER BY rowid"
        )
    ]
    experiment, layout_version = database.execute("SELECT name, layout_version FROM experiment").fetchone()
    return Header(experiment, layout_version, RunRecord(settings, sources, entrants))


def write_header(database: sqlite3.Connection, header: Header) -> None:
    """In the current version, whichever version the file had."""
    for table in _TABLES:
        database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
    record = header.record
    contents: dict[str, list[tuple[object, ...]]] = {
        "experiment": [(header.experiment, header.layout_version)],
        "settings": [(name, json.dumps(value)) for name, value in record.settings.items()],
        "sources": [(source.kind, source.name, source.definition) for source in record.sources],
        "entrants": [_entrant_row(entrant) for entrant in record.entrants],
    }
    for table, rows in contents.items():
        database.execute(f"DELETE FROM {table}")
        for row in rows:
            database.execute(f"INSERT INTO {table} VALUES ({placeholders(len(row))})", [*map(storable, row)])
    database.execute(f"PRAGMA user_version = {_VERSION}")


def _entrant_row(entrant: EntrantRecord) -> tuple[object, ...]:
    options = json.dumps(entrant.options)
    return entrant.role, entrant.label, entrant.built_in, options, entrant.checksum, entrant.history.text


def placeholders(count: int) -> str:
    return ", ".join(["?"] * count)


def storable(value: Value) -> Value | str:
    """A file's name or an error's text may hold bytes that are not text, which SQLite refuses."""
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value
