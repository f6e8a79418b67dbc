"""The columns that mark a line as no real play: as a demo's, a bot's, practice, or a choice that was forced."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gamut.benchmarks.turing.data.importing.long_tables import LongTable
from gamut.benchmarks.turing.data.importing.notes import Notes
from gamut.benchmarks.turing.data.importing.options import ImportOptions, value_of
from gamut.benchmarks.turing.data.sheets import truth, whole_number
from gamut.core.errors import GamutError, counted
from gamut.core.text import folded

MISSING_MARKS = frozenset({"", "na", "n/a", "#n/a", "nan", "none", "null", ".", "-"})
"""How R, Python, Stata and people write that there is no value."""

# R and Stata rename oTree's `session.is_demo` to `session_is_demo` or `sessionis_demo`, so only the letters count.
_NAME = re.compile(r"(?P<owner>participant|session|subsession|group|player)?(?:is)?(?P<mark>.*)")
_BOT = ("bot", "simulated")
_DEMO = ("demo",)
_PRACTICE = ("practice", "practiceround")
_FORCED = ("forced", "timeout", "timedout", "timeouthappened", "autosubmitted", "dropout", "droppedout")
_SUSPECT_WORD = re.compile(r"demo|bot(?!h|tom)|practi[cs]e|trial|timed?out|forced|drop|auto")
_TRUTH_OF_LETTER = {"x": True, "y": True, "t": True, "n": False, "f": False}
_LARGEST_COUNT = 9
"""A column `timeout` may count a person's timeouts so far. A larger number is one of seconds."""
_NEVER_PRESSED = "99999"
"""What z-Tree records as the time of a button that was not pressed."""


class Marks(NamedTuple):
    """For each kind of mark, the table's columns that hold it."""

    bot: list[str]
    demo: list[str]
    practice: list[str]
    forced: list[str]
    forced_at_some_time: list[str]
    """These are the participant's, and so the same in every round."""
    visited: list[str]
    """oTree's record of whether the participant ever opened a page."""


def mark_in(text: str) -> bool | None:
    """Whether a cell marks its line. It is None if the cell says neither."""
    number = whole_number(text)
    if number is not None:
        return number > 0 if number <= _LARGEST_COUNT else None
    return _TRUTH_OF_LETTER.get(text.casefold(), truth(text))


def _letters(column: str) -> str:
    return re.sub(r"[^a-z]", "", column)


def mark_columns(table: LongTable, options: ImportOptions, notes: Notes) -> Marks:
    """A column that --leave-out-if names is left to that flag."""
    named = {table.find(options.action), *(table.find(condition.column) for condition in options.lines_left_out)}
    names = {column: name for column in table.columns if (name := _NAME.fullmatch(_letters(column)))}
    choices = table.values_in(table.column(options.action, "--action"))

    def among(marks: Sequence[str]) -> list[str]:
        present = [column for column, name in names.items() if name["mark"] in marks and column not in named]
        return [column for column in present if _holds_marks(table, column, choices, notes)]

    forced = among(_FORCED)
    in_a_round = [column for column in forced if names[column]["owner"] != "participant"]
    marks = Marks(
        bot=among(_BOT),
        demo=among(_DEMO),
        practice=among(_PRACTICE),
        forced=in_a_round,
        forced_at_some_time=[] if in_a_round else forced,
        visited=among(["visited"]),
    )
    used = {*named, *forced, *(column for columns in marks for column in columns)}
    for column in table.columns:
        if column not in used:
            _remark_if_suspect(table, column, notes)
    return marks


def _holds_marks(table: LongTable, column: str, choices: set[str], notes: Notes) -> bool:
    """A column `timeout` may hold seconds instead, and a column `practice` one of the `choices`."""
    values = {text for text in table.values_in(column) if folded(text) not in MISSING_MARKS}
    unclear = sorted(text for text in values if mark_in(text) is None)
    if not unclear:
        return True
    example = f"{column} is {unclear[0]!r:.30}"
    are_seconds = "time" in column and all(isinstance(value_of(text), float) for text in values)
    if not (are_seconds or values <= choices):
        raise GamutError(f"{table.path}: {example}. Write it as 0 or 1, or name the column in --leave-out-if.")
    notes.remark(f"{example}, so it is not taken for a mark. If it is one, add --leave-out-if {column}=VALUE.")
    return False


def _remark_if_suspect(table: LongTable, column: str, notes: Notes) -> None:
    if table.source == "z-Tree" and column.startswith("time"):
        if count := sum(line.cells.get(column) == _NEVER_PRESSED for line in table.lines):
            notes.remark(
                f"On {counted(count, 'line')}, {column} says that its button was never pressed. If that button "
                f"confirms the choice, add --leave-out-if {column}={_NEVER_PRESSED}."
            )
    elif _SUSPECT_WORD.search(_letters(column)):
        truths = set(map(truth, table.values_in(column)))
        if True in truths and None not in truths:
            notes.remark(f"The column {column} is not used. If it marks no real play, add --leave-out-if {column}=1.")
