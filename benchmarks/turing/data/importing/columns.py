"""Which columns of a long table tell the session, the group and so on."""

from collections.abc import Sequence

from gamut.benchmarks.turing.data.importing.long_tables import (
    OTREE_ROUND,
    OTREE_SESSION,
    ZTREE_SESSION,
    LongTable,
    Source,
    columns_text,
)
from gamut.benchmarks.turing.data.importing.notes import Notes
from gamut.benchmarks.turing.data.importing.options import ImportOptions, Role
from gamut.core.errors import GamutError, listing

_OTREE_COLUMNS: dict[Role, Sequence[str]] = {
    "session": [OTREE_SESSION],
    "group": ["group.id_in_subsession"],
    "person": ["participant.code"],
    "round": [OTREE_ROUND],
    "seat": ["player.id_in_group"],
}
_USUAL_COLUMNS: dict[Source, dict[Role, Sequence[str]]] = {
    "oTree": _OTREE_COLUMNS,
    "z-Tree": {"session": [ZTREE_SESSION], "group": ["group"], "person": ["subject"], "round": ["period"]},
    "other": {
        "session": ["session", *_OTREE_COLUMNS["session"]],
        "group": ["group", *_OTREE_COLUMNS["group"]],
        "person": ["person", "subject", *_OTREE_COLUMNS["person"]],
        "round": ["round", "period"],
        "seat": ["id_in_group", *_OTREE_COLUMNS["seat"]],
    },
}
_NEEDED: Sequence[Role] = ("group", "person", "round")
_NAMES_OF_A_MATCH = ("match", "match_id", "matchid", "match_number", "supergame", "super_game")


def role_columns(table: LongTable, options: ImportOptions, notes: Notes) -> dict[Role, list[str]]:
    """The columns of each role. A role that is not needed may have none."""
    columns: dict[Role, list[str]] = {}
    for role, names in options.columns.items():
        if names:
            columns[role] = [table.column(name, f"--{role}") for name in names]
            continue
        usual = [name for name in _USUAL_COLUMNS[table.source].get(role, ()) if name in table.columns]
        if len(usual) > 1:
            raise GamutError(f"{table.path} has both {listing(usual)}. Say which is the {role} with --{role}.")
        columns[role] = usual

    unnamed = [role for role in _NEEDED if not columns[role]]
    might_be_session = [name for name in table.columns if "session" in name.replace("subsession", "")]
    if not columns["session"] and (might_be_session or table.source == "oTree"):
        unnamed.insert(0, "session")
    if unnamed:
        flags = listing(f"--{role}" for role in unnamed)
        raise GamutError(f"Name the columns of {table.path} with {flags}. {columns_text(table.columns)}")
    if not columns["session"]:
        notes.remark("No column is the --session, so each file counts as one session.")
    _remark_on_unused_columns(table, options, columns, notes)
    return columns


def _remark_on_unused_columns(
    table: LongTable, options: ImportOptions, columns: dict[Role, list[str]], notes: Notes
) -> None:
    used = {table.find(options.action), *(column for names in columns.values() for column in names)}

    def varies_unused(name: str) -> bool:
        column = table.find(name)
        return column is not None and column not in used and len(table.values_in(column)) > 1

    if not columns["match"]:
        for name in filter(varies_unused, _NAMES_OF_A_MATCH):
            notes.remark(f"The column {name} is not used. If play starts afresh where it changes, add --match {name}.")
    is_filtered = any(table.find(condition.column) == table.find("game") for condition in options.lines_left_out)
    if len(options.games) <= 1 and varies_unused("game") and not is_filtered:
        notes.remark(
            "The column game varies, but all lines are read as one game. If there are several, give --tables a game "
            "for each of its values."
        )
