"""A run's folder: one SQLite file with its settings, its sessions and one row a result."""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gamut.core.errors import GamutError, require
from gamut.core.files import require_known_version
from gamut.core.locking import sole_writer

FILE = "run.sqlite"
_VERSION = 1
_BUSY_SECONDS = 30

Row = dict[str, Any]


class Layout(NamedTuple):
    """An experiment's rows. `columns` gives each one's SQL type, and no two rows agree on all of `key`."""

    kind: str
    columns: dict[str, str]
    key: tuple[str, ...]
    order: tuple[str, ...]
    """How rows are sorted for reading, so that the order does not depend on which worker finished first."""
    unpacked: Callable[["Store"], Any] | None = None
    """Where a stored row packs many results: makes the pandas table of those."""


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(_quoted, names))


class Store:
    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder, self._database = folder, database

    @property
    def settings(self) -> dict[str, Any]:
        stored = self._database.execute("SELECT name, value FROM settings ORDER BY rowid")
        return {name: json.loads(value) for name, value in stored}

    @property
    def facts(self) -> dict[str, Any]:
        """Results that are not rows, such as a verdict."""
        return {name: json.loads(value) for name, value in self._database.execute("SELECT name, value FROM facts")}

    def set_facts(self, facts: Mapping[str, Any], removing: Mapping[str, Any] | None = None) -> None:
        """In the same commit, delete the rows whose columns have the values in `removing`: all rows if it is empty."""
        with self._database:
            values = [(name, json.dumps(value)) for name, value in facts.items()]
            self._database.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", values)
            if removing is not None:
                self._remove(removing)

    def _remove(self, equal: Mapping[str, Any]) -> None:
        tests = " AND ".join(f"{_quoted(name)} = ?" for name in equal)
        self._database.execute(f"DELETE FROM rows WHERE {tests or 1}", list(equal.values()))

    def forget(self, setting: str, label: str, columns: Sequence[str]) -> None:
        """Delete an entrant's setting, and the rows that have its label in any of the columns."""
        with self._database:
            self._database.execute("DELETE FROM settings WHERE name = ?", [setting])
            for column in columns:
                self._remove({column: label})

    @property
    def sessions(self) -> list[dict[str, Any]]:
        """Each time that the run was started: where, with how many rows planned, and whether it reached the end."""
        stored = self._database.execute("SELECT started, environment, planned, finished FROM sessions ORDER BY rowid")
        return [
            {"started": started, "environment": json.loads(environment), "planned": planned, "finished": bool(finished)}
            for started, environment, planned, finished in stored
        ]

    @property
    def columns(self) -> list[str]:
        return [column[1] for column in self._database.execute("PRAGMA table_info(rows)")]

    def rows(self, order: Sequence[str], columns: Sequence[str] | None = None) -> Iterator[tuple[Any, ...]]:
        return self._database.execute(f"SELECT {_listed(columns or self.columns)} FROM rows ORDER BY {_listed(order)}")

    def count(self, equal: Mapping[str, Any] | None = None, **below: int) -> int:
        """The rows whose columns have the `equal` values, and are less than those in `below`."""
        tests = [f"{_quoted(name)} = ?" for name in equal or ()] + [f"{_quoted(name)} < ?" for name in below]
        query = f"SELECT count(*) FROM rows WHERE {' AND '.join(tests) or 1}"
        return int(self._database.execute(query, [*(equal or {}).values(), *below.values()]).fetchone()[0])

    def tally(self, column: str) -> dict[Any, int]:
        return dict(self._database.execute(f"SELECT {_quoted(column)}, count(*) FROM rows GROUP BY 1 ORDER BY 2 DESC"))

    def values(self, column: str, equal: Mapping[str, Any]) -> set[Any]:
        query = f"SELECT {_quoted(column)} FROM rows WHERE {' AND '.join(f'{_quoted(name)} = ?' for name in equal)}"
        return {value for (value,) in self._database.execute(query, list(equal.values()))}

    def add(self, rows: Sequence[Row]) -> None:
        """Commit the rows together. They all have the same columns."""
        if rows:
            names = list(rows[0])
            statement = f"INSERT INTO rows ({_listed(names)}) VALUES ({', '.join('?' * len(names))})"
            with self._database:
                self._database.executemany(statement, ([_storable(row[name]) for name in names] for row in rows))

    def begin_session(self, environment: Mapping[str, Any], planned: int) -> None:
        with self._database:
            statement = "INSERT INTO sessions VALUES (datetime('now'), ?, ?, 0)"
            self._database.execute(statement, (json.dumps(environment), planned))

    def end_session(self) -> None:
        with self._database:
            self._database.execute("UPDATE sessions SET finished = 1 WHERE rowid = (SELECT max(rowid) FROM sessions)")

    def _agree_on(self, settings: Mapping[str, Any]) -> None:
        stored = self.settings
        for name, value in json.loads(json.dumps(settings)).items():
            if name in stored and stored[name] != value:
                edited = str(value).startswith("sha256 ")
                require(not edited, f"{self.folder} holds rows of {name}, which has changed since. {_cure(name)}")
                raise GamutError(
                    f"{self.folder} holds a run with {name} = {str(stored[name])[:200]}, not {str(value)[:200]}. "
                    "Use the same settings, or another folder."
                )
        with self._database:
            new = [(_storable(name), json.dumps(value)) for name, value in settings.items() if name not in stored]
            self._database.executemany("INSERT OR IGNORE INTO settings VALUES (?, ?)", new)

    def _create(self, layout: Layout) -> None:
        columns = ", ".join(f"{_quoted(name)} {kind}" for name, kind in layout.columns.items())
        self._database.executescript(
            f"""
            BEGIN;
            CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT);
            CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT);
            CREATE TABLE sessions (started TEXT, environment TEXT, planned INTEGER, finished INTEGER);
            CREATE TABLE rows ({columns}, PRIMARY KEY ({_listed(layout.key)}));
            INSERT INTO settings VALUES ('experiment', '"{layout.kind}"');
            PRAGMA user_version = {_VERSION};
            COMMIT;
            """
        )

    def _exists(self) -> bool:
        """False for a file that is new, or that a crash left before its first commit."""
        version = self._database.execute("PRAGMA user_version").fetchone()[0]
        require_known_version(version, _VERSION, self.folder)
        tables = self._database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
        require(version or not tables, f"{self.folder / FILE} belongs to another program. Choose another folder.")
        return bool(version)


def _cure(setting: str) -> str:
    can_redo = setting.startswith(("solver ", "agent "))
    return "Give it another LABEL=, or replace its rows with --redo." if can_redo else "Use another folder."


def _storable(value: Any) -> Any:
    """A file's name or an error's text may hold bytes that are not text, which SQLite refuses."""
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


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


@contextlib.contextmanager
def open_for_writing(folder: Path, layout: Layout, settings: Mapping[str, Any]) -> Iterator[Store]:
    """Create the run or join it. A setting that it already has must not change; new ones are added."""
    with sole_writer(folder), _connected(folder, "rwc") as database:
        store = Store(folder, database)
        exists = store._exists()
        # With a write-ahead log a commit needs no wait for the disk, and a report can be made while the run goes on.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
        try:
            if not exists:
                store._create(layout)
            store._agree_on({"experiment": layout.kind, **settings})
            yield store
        finally:
            # Back to one file, which can be copied alone and read from a read-only place.
            with contextlib.suppress(sqlite3.Error):
                database.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE;")


@contextlib.contextmanager
def open_for_reading(folder: Path) -> Iterator[Store]:
    missing = f"{folder} holds no run. Name the folder that was given to --out."
    require((folder / FILE).is_file(), missing)
    # Not read-only, so that SQLite can recover what a killed writer left; it falls back to that where it must.
    with _connected(folder, "rw") as database:
        store = Store(folder, database)
        database.execute("BEGIN")  # Every query then sees the run at one moment, though it may be going on.
        require(store._exists(), missing)
        yield store
