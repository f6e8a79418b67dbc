"""A run's rows, facts and launches, seen through the current layout whichever version stored them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gamut.benchmarks.runs.database import placeholders, storable
from gamut.benchmarks.runs.layout import Cell, Layout, Row
from gamut.benchmarks.runs.record import RunRecord

RowSelection = Row | Literal["all rows"]
"""A `Row` selects those whose columns have its values."""


class Launch(NamedTuple):
    """One time that the run was started."""

    started: str
    environment: dict[str, str]
    planned: int
    """The number of rows that it set out to have, or 0 if that was not known."""
    finished: bool


class Store:
    """The methods that change it commit at once, except `fit_to_layout` and `remove_rows`."""

    def __init__(self, folder: Path, database: sqlite3.Connection, layout: Layout, record: RunRecord) -> None:
        self.folder = folder
        self.layout = layout
        self.record = record
        self._database = database

    def fit_to_layout(self) -> None:
        """Create the table of rows, or add the columns that are newer than it."""
        stored = self._stored_columns()
        if not stored:
            columns = ", ".join(f"{_quoted(name)} {column.type}" for name, column in self.layout.columns.items())
            self._database.execute(f"CREATE TABLE rows ({columns}, PRIMARY KEY ({_listed(self.layout.key)}))")
            return
        for name, column in self.layout.columns.items():
            if name not in stored:
                self._database.execute(f"ALTER TABLE rows ADD COLUMN {_quoted(name)} {column.type}")
                if column.default is not None:
                    self._database.execute(f"UPDATE rows SET {_quoted(name)} = ?", [column.default])

    def _stored_columns(self) -> list[str]:
        return [name for (name,) in self._database.execute("SELECT name FROM pragma_table_info('rows')")]

    def rows(self, columns: Sequence[str] | None = None) -> Iterator[tuple[Any, ...]]:
        """In the layout's order, with these of its columns or else all."""
        wanted = columns or list(self.layout.columns)
        stored = self._stored_columns()
        selected = ", ".join(_quoted(name) if name in stored else "?" for name in wanted)
        defaults = [self.layout.columns[name].default for name in wanted if name not in stored]
        return self._database.execute(f"SELECT {selected} FROM rows ORDER BY {_listed(self.layout.order)}", defaults)

    def count(self, equal: Row | None = None, below: Mapping[str, int] | None = None) -> int:
        """The number of rows whose columns have the values in `equal`, and are less than those in `below`."""
        condition, values = _condition(equal or {}, below or {})
        (count,) = self._database.execute(f"SELECT count(*) FROM rows WHERE {condition}", values).fetchone()
        return int(count)

    def tally(self, column: str) -> dict[Any, int]:
        """How many rows have each value, with the commonest first."""
        query = f"SELECT {_quoted(column)}, count(*) AS rows FROM rows GROUP BY {_quoted(column)} ORDER BY rows DESC"
        return dict(self._database.execute(query))

    def values(self, column: str, equal: Row) -> set[Cell]:
        condition, values = _condition(equal, {})
        found = self._database.execute(f"SELECT {_quoted(column)} FROM rows WHERE {condition}", values)
        return {value for (value,) in found}

    def add(self, rows: Sequence[Row]) -> None:
        columns = self.layout.columns
        for row in rows:
            if not row.keys() <= columns.keys():
                raise KeyError(f"The layout has no column {sorted(row.keys() - columns.keys())}")
        statement = f"INSERT INTO rows ({_listed(columns)}) VALUES ({placeholders(len(columns))})"
        cells = ([storable(row.get(name, column.default)) for name, column in columns.items()] for row in rows)
        with self._database:
            self._database.executemany(statement, cells)

    def remove_rows(self, selection: RowSelection) -> None:
        condition, values = _condition({} if selection == "all rows" else selection, {})
        self._database.execute(f"DELETE FROM rows WHERE {condition}", values)

    @property
    def facts(self) -> dict[str, Any]:
        """Results that are not rows, such as a verdict, as JSON gives them."""
        return {name: json.loads(value) for name, value in self._database.execute("SELECT name, value FROM facts")}

    def set_facts(self, facts: Mapping[str, object], removing: RowSelection | None = None) -> None:
        """In the same commit, delete any rows that `removing` selects."""
        with self._database:
            values = [(name, json.dumps(value)) for name, value in facts.items()]
            self._database.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", values)
            if removing:
                self.remove_rows(removing)

    @property
    def launches(self) -> list[Launch]:
        stored = self._database.execute("SELECT started, environment, planned, finished FROM sessions ORDER BY rowid")
        return [
            Launch(started, json.loads(environment), planned, bool(finished))
            for started, environment, planned, finished in stored
        ]

    def begin_launch(self, environment: Mapping[str, str], planned: int) -> None:
        with self._database:
            statement = "INSERT INTO sessions VALUES (datetime('now'), ?, ?, 0)"
            self._database.execute(statement, (json.dumps(environment), planned))

    def end_launch(self) -> None:
        with self._database:
            self._database.execute("UPDATE sessions SET finished = 1 WHERE rowid = (SELECT max(rowid) FROM sessions)")


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(_quoted, names))


def _condition(equal: Row, below: Mapping[str, int]) -> tuple[str, list[Cell]]:
    tests = [f"{_quoted(name)} = ?" for name in equal] + [f"{_quoted(name)} < ?" for name in below]
    return " AND ".join(tests) or "TRUE", [*equal.values(), *below.values()]
