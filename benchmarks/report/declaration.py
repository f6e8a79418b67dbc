"""What an experiment says of its report: the rows that it takes, and the contents that it makes of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import pandas

from gamut.benchmarks.report.contents import Contents
from gamut.benchmarks.report.ranking import Ranking
from gamut.benchmarks.runs.record import EntrantRecord
from gamut.core.errors import GamutError, listing

ColumnKind = Literal["text", "category", "number", "number or empty"]
"""A category is text that repeats in so many rows that it is stored as codes."""
EntrantPair = tuple[str, str]


def require_known_statuses(table: pandas.DataFrame, known: Sequence[str], subject: str) -> None:
    """A user's own rows may hold anything. `subject` is what a row is of, such as "match"."""
    if unknown := sorted(map(str, set(table["status"].unique()) - set(known))):
        raise GamutError(f"{unknown[0]!r} is no status of a {subject}. Use {listing(known, 'or')}.")


def _concatenated(tables: Sequence[pandas.DataFrame]) -> pandas.DataFrame:
    return pandas.concat(tables, ignore_index=True)


@dataclass(frozen=True, kw_only=True)
class Report:
    """An experiment's report.py declares one, as `REPORT`."""

    contents: Callable[[pandas.DataFrame, Sequence[EntrantPair]], Contents]
    """From the rows, and the pairs whose figures were asked for."""
    columns: Mapping[str, ColumnKind]
    """Those that users' own rows must have."""
    row_key: Callable[[pandas.DataFrame], pandas.DataFrame]
    """Gives the columns in which no two rows may agree, whichever runs they come from."""
    rankings: Callable[[pandas.DataFrame], Sequence[Ranking]] = lambda table: ()
    """For the figures that all experiments share."""
    roles: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each kind of entrant, the columns that hold its labels."""
    is_entrant: Callable[[str], bool] = lambda label: True
    """False for a label in those columns that must always be shown, under its own name."""
    draws_pairs: bool = False
    must_agree: Sequence[str] = ()
    """The settings in which runs cannot differ and still share a report."""
    join: Callable[[Sequence[pandas.DataFrame]], pandas.DataFrame] = _concatenated
    """Puts several runs' rows in one table."""
    entrant_text: Callable[[pandas.DataFrame, EntrantRecord], str] = lambda table, entrant: entrant.definition
    """What the table of settings says of an entrant of the run that has these rows."""

    def labels(self, table: pandas.DataFrame, role: str | None = None) -> list[str]:
        """Those of the entrants that have rows, in one role or in all."""
        roles = list(self.roles) if role is None else [role]
        columns = [column for name in roles for column in self.roles[name]]
        found = dict.fromkeys(str(label) for column in columns for label in table[column].unique())
        return [label for label in found if self.is_entrant(label)]
