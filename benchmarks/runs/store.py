"""A run's rows, facts and launches, seen through the current layout whichever version stored them."""

import collections
import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gamut.benchmarks.runs.database import placeholders, storable
from gamut.benchmarks.runs.grids import Grid
from gamut.benchmarks.runs.layout import Cell, Layout, Row
from gamut.benchmarks.runs.record import RunRecord
from gamut.benchmarks.runs.working_copy import Statement, WorkingCopy

RowSelection = Row | Grid | Literal["all rows"]
"""A `Row` selects those whose columns have its values, and a `Grid` those that lie within it."""

_LAST_LAUNCH = "(SELECT max(rowid) FROM sessions)"


class Launch(NamedTuple):
    """One time that the run was started."""

    started: str
    environment: dict[str, str]
    planned: int
    """The number of rows that it set out to have, or 0 if that was not known."""
    finished: bool
    grids: Sequence[Grid] = ()
    """Which rows those are, if it said so, less the rows of any entrant that has been redone since."""


class Store:
    """Each method that changes it is one transaction, which reaches the disk a moment later if not at once."""

    def __init__(self, folder: Path, database: WorkingCopy, layout: Layout, record: RunRecord) -> None:
        self.folder = folder
        self.layout = layout
        self.record = record
        self._database = database
        self._insert = f"INSERT INTO rows ({_listed(layout.columns)}) VALUES ({placeholders(len(layout.columns))})"

    def fit_to_layout(self) -> None:
        """Create the table of rows, or add the columns that are newer than it."""
        stored = self._columns_of("rows")
        if not stored:
            columns = ", ".join(f"{_quoted(name)} {column.type}" for name, column in self.layout.columns.items())
            self._database.change(Statement(f"CREATE TABLE rows ({columns}, PRIMARY KEY ({_listed(self.layout.key)}))"))
            return
        statements = []
        for name, column in self.layout.columns.items():
            if name not in stored:
                statements.append(Statement(f"ALTER TABLE rows ADD COLUMN {_quoted(name)} {column.type}"))
                if column.default is not None:
                    statements.append(Statement(f"UPDATE rows SET {_quoted(name)} = ?", [column.default]))
        self._database.change(*statements)

    def _columns_of(self, table: str) -> list[str]:
        return [name for (name,) in self._database.query("SELECT name FROM pragma_table_info(?)", [table])]

    def rows(self, columns: Sequence[str] | None = None) -> Iterator[tuple[Any, ...]]:
        """In the layout's order, with these of its columns or else all."""
        wanted = columns or list(self.layout.columns)
        stored = self._columns_of("rows")
        selected = ", ".join(_quoted(name) if name in stored else "?" for name in wanted)
        defaults = [self.layout.columns[name].default for name in wanted if name not in stored]
        return self._database.query(f"SELECT {selected} FROM rows ORDER BY {_listed(self.layout.order)}", defaults)

    def count(self, equal: Row | None = None, below: Mapping[str, int] | None = None) -> int:
        """The number of rows whose columns have the values in `equal`, and are less than those in `below`."""
        return self._count(*_condition(equal or {}, below or {}))

    def count_within(self, grid: Grid) -> int:
        """The number of the grid's rows that are stored."""
        return self._count(*_grid_condition(grid))

    def _count(self, condition: str, values: Sequence[Cell]) -> int:
        ((count,),) = self._database.query(f"SELECT count(*) FROM rows WHERE {condition}", values)
        return int(count)

    def tally(self, column: str) -> dict[Any, int]:
        """How many rows have each value, with the commonest first."""
        query = f"SELECT {_quoted(column)}, count(*) AS rows FROM rows GROUP BY {_quoted(column)} ORDER BY rows DESC"
        return dict(self._database.query(query))

    def values(self, column: str, equal: Row) -> set[Cell]:
        condition, values = _condition(equal, {})
        found = self._database.query(f"SELECT {_quoted(column)} FROM rows WHERE {condition}", values)
        return {value for (value,) in found}

    def add(self, rows: Sequence[Row]) -> None:
        columns = self.layout.columns
        statements = []
        for row in rows:
            if not row.keys() <= columns.keys():
                raise KeyError(f"The layout has no column {sorted(row.keys() - columns.keys())}")
            cells = [storable(row.get(name, column.default)) for name, column in columns.items()]
            statements.append(Statement(self._insert, cells))
        self._database.change(*statements)

    def update(self, equal: Row, cells: Row) -> None:
        """Set these cells in the rows whose columns have the values in `equal`."""
        condition, values = _condition(equal, {})
        assignments = ", ".join(f"{_quoted(name)} = ?" for name in cells)
        self._database.change(Statement(f"UPDATE rows SET {assignments} WHERE {condition}", [*cells.values(), *values]))

    def remove_rows(self, *selections: RowSelection, facts: Mapping[str, object] | None = None) -> None:
        """Delete the rows of every selection and set any facts, all together. Returns once that is on the disk."""
        self._database.change(*map(_removal, selections), *_fact_updates(facts or {}))
        self._database.save()

    def forget_entrants(self, labels: Collection[str], entrants_before: int) -> None:
        """Delete their rows, and take them out of what earlier launches planned."""
        columns = self.layout.entrant_columns
        statements = [_removal({column: label}) for label in labels for column in columns]
        for rowid, stored in self._database.query("SELECT rowid, grid FROM grids"):
            grid = Grid(**json.loads(stored)).without(labels, columns)
            statements.append(Statement("UPDATE grids SET grid = ? WHERE rowid = ?", [_grid_text(grid), rowid]))
        # A launch that has no grids is taken to have planned the same number of rows for every entrant.
        combinations_before = entrants_before ** len(columns)
        combinations_left = (entrants_before - len(set(labels))) ** len(columns)
        rescale = "UPDATE sessions SET planned = planned * ? / ? WHERE rowid NOT IN (SELECT launch FROM grids)"
        statements.append(Statement(rescale, [combinations_left, combinations_before]))
        self._database.change(*statements)

    @property
    def facts(self) -> dict[str, Any]:
        """Results that are not rows, such as a verdict, as JSON gives them."""
        return {name: json.loads(value) for name, value in self._database.query("SELECT name, value FROM facts")}

    def set_facts(self, facts: Mapping[str, object], removing: RowSelection | None = None) -> None:
        """In the same transaction, delete any rows that `removing` selects."""
        removals = [_removal(removing)] if removing else []
        self._database.change(*_fact_updates(facts), *removals)

    def attach(self, name: str, content: bytes) -> None:
        self._database.change(Statement("INSERT OR REPLACE INTO attachments VALUES (?, ?)", [storable(name), content]))

    def attachment(self, name: str) -> bytes | None:
        found = list(self._database.query("SELECT content FROM attachments WHERE name = ?", [storable(name)]))
        return bytes(found[0][0]) if found else None

    @property
    def launches(self) -> list[Launch]:
        grids = collections.defaultdict(list)
        if self._columns_of("grids"):  # Version 1 has no such table.
            for launch, grid in self._database.query("SELECT launch, grid FROM grids ORDER BY rowid"):
                grids[launch].append(Grid(**json.loads(grid)))
        query = "SELECT rowid, started, environment, planned, finished FROM sessions ORDER BY rowid"
        return [
            Launch(started, json.loads(environment), planned, bool(finished), grids[launch])
            for launch, started, environment, planned, finished in self._database.query(query)
        ]

    def begin_launch(self, environment: Mapping[str, str], planned: int, grids: Sequence[Grid] = ()) -> None:
        """Returns once it is on the disk, so that a folder that cannot be written is found before any work is done."""
        self._database.change(
            Statement("INSERT INTO sessions VALUES (datetime('now'), ?, ?, 0)", [json.dumps(environment), planned]),
            *(Statement(f"INSERT INTO grids VALUES ({_LAST_LAUNCH}, ?)", [_grid_text(grid)]) for grid in grids),
        )
        self._database.save()

    def end_launch(self) -> None:
        self._database.change(Statement(f"UPDATE sessions SET finished = 1 WHERE rowid = {_LAST_LAUNCH}"))


def _removal(selection: RowSelection) -> Statement:
    if isinstance(selection, Grid):
        condition, values = _grid_condition(selection)
    else:
        condition, values = _condition({} if selection == "all rows" else selection, {})
    return Statement(f"DELETE FROM rows WHERE {condition}", values)


def _fact_updates(facts: Mapping[str, object]) -> list[Statement]:
    update = "INSERT OR REPLACE INTO facts VALUES (?, ?)"
    return [Statement(update, [name, json.dumps(value)]) for name, value in facts.items()]


def _grid_text(grid: Grid) -> str:
    return json.dumps(grid._asdict())


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(_quoted, names))


def _condition(equal: Row, below: Mapping[str, int]) -> tuple[str, list[Cell]]:
    tests = [f"{_quoted(name)} = ?" for name in equal] + [f"{_quoted(name)} < ?" for name in below]
    return " AND ".join(tests) or "TRUE", [*equal.values(), *below.values()]


def _grid_condition(grid: Grid) -> tuple[str, list[Cell]]:
    condition, values = _condition({}, grid.below)
    for name, allowed in grid.among.items():
        # As one JSON value, since a run may have more files than a statement may have parameters.
        condition += f" AND {_quoted(name)} IN (SELECT value FROM json_each(?))"
        values.append(json.dumps([storable(value) for value in allowed]))
    return condition, values
