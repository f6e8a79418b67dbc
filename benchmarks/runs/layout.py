"""The form of an experiment's rows."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Cell = str | int | float | bytes | None
Row = Mapping[str, Cell]
"""By column. A column that is left out gets its default."""


class Column(NamedTuple):
    type: Literal["TEXT", "INTEGER", "REAL", "BLOB"]
    default: Cell = None
    """What the rows have that were stored before the column existed."""


TEXT = Column("TEXT")
INTEGER = Column("INTEGER")
REAL = Column("REAL")
BLOB = Column("BLOB")


class Layout(NamedTuple):
    version: int
    """Raise it with each new column, so that an earlier release refuses the folder rather than leave that one empty."""
    columns: Mapping[str, Column]
    key: tuple[str, ...]
    """No two rows agree in all of these columns."""
    order: tuple[str, ...]
    """How rows are sorted for reading, so that their order does not depend on which worker finished first."""
    entrant_columns: tuple[str, ...] = ()
    """The columns that hold an entrant's label. Where there are any, one entrant's rows can be redone."""
    failures: tuple[str, ...] = ()
    """For rows that have the columns `status` and `detail`: the statuses whose details a run shows as it ends."""
