"""Bringing each kind of export into one shape: a long table, with a line for each person and round."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from gamut.benchmarks.turing.data.importing.options import ImportOptions
from gamut.benchmarks.turing.data.sheets import (
    Header,
    Line,
    Sheet,
    column_name,
    first_in_one_sheet,
    lines_below,
    possible_headers,
    whole_number,
)
from gamut.core.errors import GamutError, did_you_mean, listing, require, short_listing
from gamut.core.text import folded

Source = Literal["oTree", "z-Tree", "other"]

OTREE_ROUND = "subsession.round_number"
ZTREE_SESSION = "ztree.session"
"""The column made of the date and time with which each line of a z-Tree file starts."""

_OTREE_OWNERS = ("player", "group", "subsession", "participant", "session")
_WIDE_COLUMN = re.compile(r"(?P<app>\w+)\.(?P<round>[0-9]{1,9})\.(?P<column>(?:player|group|subsession)\.\w+)")
_OTREE_BOOKKEEPING = ("player.id_in_group", "player.role", "player.payoff")
_ZTREE_TABLES = ("globals", "subjects", "summary", "session")
_ZTREE_BLANK = "-"
_MOST_COLUMNS_SHOWN = 25


class LongTable(NamedTuple):
    """oTree's columns are named as in its export of one app, such as `player.choice`."""

    path: Path
    source: Source
    columns: list[str]
    lines: list[Line]

    @classmethod
    def of(cls, path: Path, source: Source, lines: list[Line]) -> "LongTable":
        columns = dict.fromkeys(column for line in lines for column in line.cells if column)
        return cls(path, source, list(columns), lines)

    def find(self, name: str) -> str | None:
        """The column that the user means by this name."""
        return next((column for column in _spellings(name) if column in self.columns), None)

    def column(self, name: str, flag: str) -> str:
        """The column that `flag` names, which must exist."""
        found = self.find(name)
        if found is None:
            raise GamutError(f"{self.path} has no column {name!r}. Check {flag}.{hint_at(name, self.columns)}")
        return found

    def values_in(self, column: str) -> set[str]:
        return {line.cells.get(column, "") for line in self.lines} - {""}


def _spellings(name: str) -> list[str]:
    """`move` may be oTree's `player.move` or `group.move`, and `pd.1.player.move` is `player.move` too."""
    column = column_name(name)
    wide = _WIDE_COLUMN.fullmatch(column)
    return [wide["column"]] if wide else [column, *(f"{owner}.{column}" for owner in _OTREE_OWNERS)]


def hint_at(name: str, columns: Sequence[str]) -> str:
    """A sentence, with a leading space, that names the columns nearest to `name`, or else all."""
    return did_you_mean(name, columns) or f" It has {short_listing(columns or ['none'], _MOST_COLUMNS_SHOWN)}."


def read_long_table(path: Path, options: ImportOptions) -> LongTable:
    """The lines of the one oTree app, z-Tree treatment or plain table in which the file has the choices."""
    headers = possible_headers(path)
    if ztree_rows := [header for header in headers if _is_ztree_row(header.columns)]:
        require(options.app is None, f"{path} is a z-Tree file, which has treatments and no apps. Use --treatment.")
        treatments = _ztree_treatments(first_in_one_sheet(ztree_rows).sheet)
        require(treatments, f"{path} has no subjects table. Give the .xls file that z-Tree wrote for the session.")
        return _chosen_part(path, "z-Tree", treatments, options.action, options.treatment, "--treatment")

    require(options.treatment is None, f"{path} is no z-Tree file, so it has no treatments. Leave out --treatment.")
    header = _likeliest_header(path, headers, options)
    lines = list(lines_below(header))
    require(lines, f"{path} has nothing below its header. Export it again, after the session.")
    if any(map(_WIDE_COLUMN.fullmatch, header.columns)):
        return _chosen_part(path, "oTree", _otree_apps(lines), options.action, options.app, "--app")
    # A file of one app does not name it, so --app cannot be checked.
    source: Source = "oTree" if OTREE_ROUND in header.columns else "other"
    return _chosen_part(path, source, {"": lines}, options.action, asked=None, flag="")


def _likeliest_header(path: Path, headers: Sequence[Header], options: ImportOptions) -> Header:
    """The row with most of the columns that are sought. If they are all misspelt, the longest is the header."""
    named = [options.action, *(name for names in options.columns.values() for name in names)]
    sought = {spelling for name in [*named, "session", "group", "person", "round"] for spelling in _spellings(name)}

    def columns_found(header: Header) -> int:
        if any(map(_WIDE_COLUMN.fullmatch, header.columns)):
            return len(sought)
        return len(sought.intersection(header.columns))

    candidates = [header for header in headers if len(set(header.columns) - {""}) > 1]
    require(candidates, f"{path} is no table. It needs a header line, and a line for each person and round.")
    most_found = max(map(columns_found, candidates))
    if not most_found:
        return max(candidates, key=lambda header: len(header.columns))
    return first_in_one_sheet([header for header in candidates if columns_found(header) == most_found])


def _otree_apps(participants: Iterable[Line]) -> dict[str, list[Line]]:
    """A wide export has one line for each participant, and a column for each variable in each round of each app."""
    apps: dict[str, list[Line]] = {}
    for place, cells in participants:
        throughout = {}
        by_app_and_round: dict[tuple[str, str], dict[str, str]] = {}
        for column, value in cells.items():
            if wide := _WIDE_COLUMN.fullmatch(column):
                by_app_and_round.setdefault((wide["app"], wide["round"]), {})[wide["column"]] = value
            else:
                throughout[column] = value
        for (app, round_text), in_round in by_app_and_round.items():
            # The columns of an app that this session did not play are all empty.
            if any(in_round.values()):
                apps.setdefault(app, []).append(Line(place, {**throughout, **in_round, OTREE_ROUND: round_text}))
    return apps


def _is_ztree_row(cells: Sequence[str]) -> bool:
    match cells:
        case [_session, treatment, table, _, *_]:
            return whole_number(treatment) is not None and folded(table) in _ZTREE_TABLES
    return False


def _ztree_treatments(sheet: Sheet) -> dict[str, list[Line]]:
    """The lines of the subjects table, by treatment.

    The file interleaves z-Tree's tables. Every line starts with its session, treatment and table, and a table's
    header comes again whenever its variables may have changed.
    """
    columns: list[str] = []
    treatments: dict[str, list[Line]] = {}
    for row in sheet.separate_rows():
        if not _is_ztree_row(row.cells):
            continue
        session, treatment, table, *values = row.cells
        if folded(table) != "subjects":
            continue
        if folded(values[0]) == "period":
            columns = [column_name(heading) for heading in values]
            continue
        cells = {name: value for name, value in zip(columns, values, strict=False) if value != _ZTREE_BLANK}
        line = Line(sheet.place(row), {**cells, ZTREE_SESSION: session})
        treatments.setdefault(str(whole_number(treatment)), []).append(line)
    return treatments


def _chosen_part(
    path: Path, source: Source, parts: Mapping[str, list[Line]], action: str, asked: str | None, flag: str
) -> LongTable:
    """The one part of the file that has choices. `asked` is the value of the `flag` that picks a part."""
    tables = {name: LongTable.of(path, source, lines) for name, lines in parts.items()}
    require(tables, f"{path} has no values in any app's columns. Export it again, after the session.")
    if asked is not None:
        require(folded(asked) in tables, f"{path} has no data for {flag} {asked}. Use {listing(tables, 'or')}.")
        tables = {asked: tables[folded(asked)]}
    found = {name: column for name, table in tables.items() if (column := _action_column(table, action))}
    own = [name for name, column in found.items() if _owner(column) == "player"]
    require(len(own) <= 1, f"{path} has {action} in {listing(own or [''])}. Choose one with {flag}.")
    if own:
        return tables[own[0]]

    candidates = sorted({name for table in tables.values() for name in _possible_actions(table)})
    if found:
        owner = _owner(next(iter(found.values())))
        others = f" The players' own are {short_listing(candidates, _MOST_COLUMNS_SHOWN)}." if candidates else ""
        raise GamutError(
            f"In {path}, {action} belongs to the {owner}, so it is not each player's choice in each round. "
            f"--action needs a column that is.{others}"
        )
    hint = hint_at(action, candidates)
    raise GamutError(f"{path} has no column {action!r} with values. Name the choice with --action.{hint}")


def _action_column(table: LongTable, action: str) -> str | None:
    column = table.find(action)
    return column if column and table.values_in(column) else None


def _owner(column: str) -> str:
    """Whose variable it is, in oTree's terms."""
    prefix, dot, _ = column.partition(".")
    return prefix if dot and prefix in _OTREE_OWNERS else "player"


def _possible_actions(table: LongTable) -> list[str]:
    own = (column for column in table.columns if _owner(column) == "player" and table.values_in(column))
    return [column.removeprefix("player.") for column in own if column not in (*_OTREE_BOOKKEEPING, ZTREE_SESSION)]
