"""Which columns of a long table tell the session, the group and so on, and which mark lines that are no real play."""

from collections.abc import Sequence
from typing import NamedTuple

from gamut.benchmarks.turing.data.importing.long_tables import OTREE_ROUND, ZTREE_SESSION, LongTable, Source, hint_at
from gamut.benchmarks.turing.data.importing.notes import Notes
from gamut.benchmarks.turing.data.importing.options import ImportOptions, Role
from gamut.benchmarks.turing.data.sheets import truth, whole_number
from gamut.core.errors import GamutError, listing, require
from gamut.core.text import folded

MISSING_MARKS = frozenset({"", "na", "n/a", "#n/a", "nan", "none", "null", ".", "-"})
"""How R, Python, Stata and people write that there is no value."""

_OTREE_COLUMNS: dict[Role, Sequence[str]] = {
    "session": ["session.code"],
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

_BOT_MARKS = ("_is_bot", "is_bot", "bot", "simulated")
_DEMO_MARKS = ("is_demo",)
_PRACTICE_MARKS = ("practice", "is_practice")
_FORCED_MARKS = ("forced", "timeout", "timed_out", "timeout_happened", "is_timeout", "dropout", "is_dropout")
_IN_A_ROUND = ("", "player.", "group.", "subsession.")


class Marks(NamedTuple):
    """For each kind of mark, the table's columns of 0 and 1 that hold it."""

    bot: list[str]
    demo: list[str]
    practice: list[str]
    forced: list[str]
    visited: list[str]
    """oTree's record of whether the participant ever opened a page."""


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
        raise GamutError(f"Name the columns of {table.path} with {flags}.{hint_at('', table.columns)}")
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


def mark_columns(table: LongTable, options: ImportOptions) -> Marks:
    def among(names: Sequence[str], prefixes: Sequence[str]) -> list[str]:
        spellings = (prefix + name for name in names for prefix in prefixes)
        present = (column for column in spellings if column in table.columns and column != table.find(options.action))
        return [column for column in present if _is_a_mark(table, column)]

    return Marks(
        bot=among(_BOT_MARKS, ["participant.", *_IN_A_ROUND]),
        demo=among(_DEMO_MARKS, ["session.", ""]),
        practice=among(_PRACTICE_MARKS, _IN_A_ROUND),
        forced=among(_FORCED_MARKS, ["participant.", *_IN_A_ROUND]),
        visited=among(["visited"], ["participant."]),
    )


def _is_a_mark(table: LongTable, column: str) -> bool:
    """A column `timeout` that holds 30 is a number of seconds. One that holds a word that we lack may be a mark."""
    unclear = sorted(text for text in table.values_in(column) if truth(text) is None)
    unclear = [text for text in unclear if folded(text) not in MISSING_MARKS]
    for text in unclear:
        is_amount = whole_number(text) is not None and "timeout" in column
        require(is_amount, f"{table.path}: {column} is {text!r:.30}. Write it as 0 or 1, or rename that column.")
    return not unclear
