"""Bringing each kind of export into one shape: a long table, with a line for each person and round."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from gamut.benchmarks.turing.data.importing.notes import Notes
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
OTREE_SESSION = "session.code"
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

    path: str
    """The file, and the sheet if it is a workbook."""
    source: Source
    columns: list[str]
    lines: list[Line]

    @classmethod
    def of(cls, path: str, source: Source, lines: list[Line]) -> "LongTable":
        columns = dict.fromkeys(column for line in lines for column in line.cells if column)
        return cls(path, source, list(columns), lines)

    def find(self, name: str) -> str | None:
        """The column that the user means by this name."""
        return next((column for column in _spellings(name) if column in self.columns), None)

    def column(self, name: str, flag: str) -> str:
        """The column that `flag` names, which must exist."""
        found = self.find(name)
        if found is None:
            raise GamutError(f"{self.path} has no column {name!r}. Check {flag}.{_hint_at(name, self.columns)}")
        return found

    def values_in(self, column: str) -> set[str]:
        return {line.cells.get(column, "") for line in self.lines} - {""}


def _spellings(name: str) -> list[str]:
    """`move` may be oTree's `player.move` or `group.move`, and `pd.1.player.move` is `player.move` too."""
    column = column_name(name)
    wide = _WIDE_COLUMN.fullmatch(column)
    return [wide["column"]] if wide else [column, *(f"{owner}.{column}" for owner in _OTREE_OWNERS)]


def columns_text(columns: Sequence[str]) -> str:
    return f"It has {short_listing(columns or ['none'], _MOST_COLUMNS_SHOWN)}."


def _hint_at(name: str, columns: Sequence[str]) -> str:
    """A sentence, with a leading space, that names the columns nearest to `name`, or else all."""
    return did_you_mean(name, columns) or f" {columns_text(columns)}"


def read_long_tables(path: Path, options: ImportOptions, notes: Notes) -> list[LongTable]:
    """The oTree app, z-Tree treatment or plain table that has the choices. A workbook may have one on each sheet."""
    headers = possible_headers(path)
    if ztree_rows := [header for header in headers if _is_ztree_row(header.columns)]:
        require(options.app is None, f"{path} is a z-Tree file, which has treatments and no apps. Use --treatment.")
        treatments = _ztree_treatments(first_in_one_sheet(ztree_rows).sheet)
        require(treatments, f"{path} has no subjects table. Give the .xls file that z-Tree wrote for the session.")
        return [_chosen_part(str(path), "z-Tree", treatments, options.action, options.treatment, notes)]

    require(options.treatment is None, f"{path} is no z-Tree file, so it has no treatments. Leave out --treatment.")
    chosen = _likeliest_headers(path, headers, options)
    read_sheets = {header.sheet.name for header in chosen}
    for name in dict.fromkeys(header.sheet.name for header in headers if header.sheet.name not in read_sheets):
        notes.remark(f"{name} is not read, since it lacks the columns.")
    return [_table_below(header, options, notes) for header in chosen]


def _table_below(header: Header, options: ImportOptions, notes: Notes) -> LongTable:
    path = header.sheet.name
    lines = list(lines_below(header))
    require(lines, f"{path} has nothing below its header. Export it again, after the session.")
    if any(map(_WIDE_COLUMN.fullmatch, header.columns)):
        in_action = _WIDE_COLUMN.fullmatch(column_name(options.action))
        app = options.app or (in_action["app"] if in_action else None)
        return _chosen_part(path, "oTree", _otree_apps(lines), options.action, app, notes)
    # oTree names the export of one app after it, and says so nowhere else.
    if options.app is not None and not folded(Path(path).name).startswith(folded(options.app)):
        raise GamutError(f"{path} may be of another app than {options.app}. Leave out that file, or else --app.")
    table = LongTable.of(path, "oTree" if OTREE_ROUND in header.columns else "other", lines)
    if not _has_own_choices(table, options.action):
        raise _no_choices(path, [table], options.action)
    return table


def _likeliest_headers(path: Path, headers: Sequence[Header], options: ImportOptions) -> list[Header]:
    """In each sheet that has one, the first row with most of the columns that are sought."""
    named = [options.action, *(name for names in options.columns.values() for name in names)]
    sought = {spelling for name in [*named, "session", "group", "person", "round"] for spelling in _spellings(name)}

    def columns_found(header: Header) -> int:
        if any(map(_WIDE_COLUMN.fullmatch, header.columns)):
            return len(sought)
        return len(sought.intersection(header.columns))

    candidates = [header for header in headers if len(set(header.columns) - {""}) > 1]
    require(candidates, f"{path} is no table. It needs a header line, and a line for each person and round.")
    most_found = max(map(columns_found, candidates))
    if not most_found:  # They are all misspelt.
        return [max(candidates, key=lambda header: len(header.columns))]
    by_sheet: dict[str, Header] = {}
    for header in candidates:
        if columns_found(header) == most_found:
            by_sheet.setdefault(header.sheet.name, header)
    return list(by_sheet.values())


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
    path: str, source: Source, parts: Mapping[str, list[Line]], action: str, asked: str | None, notes: Notes
) -> LongTable:
    """The one app or treatment that has choices, or the one that was `asked` for."""
    kind = "treatment" if source == "z-Tree" else "app"
    tables = {name: LongTable.of(path, source, lines) for name, lines in parts.items()}
    require(tables, f"{path} has no values in any app's columns. Export it again, after the session.")
    sessions = {session for table in tables.values() for session in table.values_in(OTREE_SESSION)}
    if asked is not None:
        require(folded(asked) in tables, f"{path} has no data for --{kind} {asked}. Use {listing(tables, 'or')}.")
        tables = {asked: tables[folded(asked)]}
    with_choices = [name for name, table in tables.items() if _has_own_choices(table, action)]
    if not with_choices:
        raise _no_choices(path, list(tables.values()), action)
    name, *others = with_choices
    require(not others, f"{path} has {action} in the {kind}s {listing(with_choices)}. Choose one with --{kind}.")
    if elsewhere := sorted(sessions - tables[name].values_in(OTREE_SESSION)):
        notes.remark(f"These sessions did not play the app {name}, and are left out: {listing(elsewhere)}.")
    return tables[name]


def _has_own_choices(table: LongTable, action: str) -> bool:
    column = _action_column(table, action)
    return column is not None and _owner(column) == "player"


def _no_choices(path: str, tables: Sequence[LongTable], action: str) -> GamutError:
    candidates = sorted({name for table in tables for name in _possible_actions(table)})
    for table in tables:
        if column := _action_column(table, action):
            others = f" The players' own are {short_listing(candidates, _MOST_COLUMNS_SHOWN)}." if candidates else ""
            return GamutError(
                f"In {path}, {action} belongs to the {_owner(column)}, so it is not each player's choice in each "
                f"round. --action needs a column that is.{others}"
            )
    hint = _hint_at(action, candidates)
    return GamutError(f"{path} has no column {action!r} with values. Name the choice with --action.{hint}")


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
