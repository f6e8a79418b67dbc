"""Reading people's choices from an oTree wide export or a z-Tree session file.

Only the command `gamut turing import` leads here, so the errors name its flags.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from gamut.benchmarks.turing.data.games_file import game_from
from gamut.benchmarks.turing.data.sheets import Line, column_name, lines_of, read_text, truth, whole_number
from gamut.benchmarks.turing.datasets import StageGame
from gamut.core.errors import GamutError, did_you_mean, listing, require

_OTREE_COLUMN = re.compile(r"(?P<app>\w+)\.(?P<round>[0-9]+)\.(?P<owner>player|group|subsession)\.(?P<variable>\w+)")
_OTREE_CODES = {"participant.code", "session.code"}
_OTREE_BOOKKEEPING = {"id_in_group", "role", "payoff", "id_in_subsession", "round_number"}
_ZTREE_LINE = re.compile(r"[^\t\r\n]+\t[0-9]+\t(globals|subjects|summary|session)\t", re.IGNORECASE)
_ZTREE_BLANKS = ("", "-")
_LINES_TO_RECOGNISE = 30
_MOST_VARIABLES_SHOWN = 20

Variables = dict[str, str]
"""The variables that have a value, by lower-case name."""


class Choice(NamedTuple):
    """One person in one round."""

    place: str
    """The file and the line, for an error."""
    session: str
    round: int
    group: str
    person: str
    action: str
    """The value as it was recorded. It is empty if the person made no choice."""
    variables: Variables
    seat: int | None = None
    """0 for the first in the group and 1 for the second, if the export says."""
    bot: bool = False
    game: StageGame | None = None
    """Given in the first round of each game, by a project that `gamut turing lab` wrote."""


def _number(text: str, what: str, place: str) -> int:
    number = whole_number(text)
    if number is None:
        raise GamutError(f"{place}: {what} {text!r} is not a whole number. Export the file again.")
    return number


def _hint_at_variables(wanted: str, variables_by_part: Mapping[str, set[str]]) -> str:
    names = sorted({name for variables in variables_by_part.values() for name in variables} - _OTREE_BOOKKEEPING)
    shown = ", ".join(names[:_MOST_VARIABLES_SHOWN]) or "none"
    if len(names) > _MOST_VARIABLES_SHOWN:
        shown += ", ..."
    return did_you_mean(wanted, names) or f" It has {shown}."


def _chosen_part(
    path: Path, variables_by_part: Mapping[str, set[str]], action: str, asked: str | None, flag: str
) -> str:
    """The one oTree app or z-Tree treatment that has the action's variable. `asked` is the value of its `flag`."""
    if asked is not None:
        part = asked.casefold()
        if part not in variables_by_part:
            raise GamutError(f"{path} has no data for {flag} {asked}. Use {listing(variables_by_part, 'or')}.")
        variables_by_part = {part: variables_by_part[part]}
    candidates = [part for part, variables in variables_by_part.items() if action in variables]
    if not candidates:
        hint = _hint_at_variables(action, variables_by_part)
        raise GamutError(f"{path} has no variable {action!r} with values. Name the choice with --action.{hint}")
    require(len(candidates) == 1, f"{path} has {action} in {listing(candidates)}. Choose one with {flag}.")
    return candidates[0]


def _otree_variables(line: Line) -> dict[tuple[str, int], Variables]:
    """One participant's variables, by app and round. A player's variable hides a group's of the same name."""
    by_app_and_round: dict[tuple[str, int], Variables] = {}
    for column, value in line.cells.items():
        if not value:
            continue
        match = _OTREE_COLUMN.fullmatch(column)
        if match is None:
            continue
        app, round_text, owner, name = match.groups()
        variables = by_app_and_round.setdefault((app, int(round_text)), {})
        if owner == "player" or name not in variables:
            variables[name] = value
    return by_app_and_round


def _lab_game(variables: Variables, place: str) -> StageGame | None:
    """The game that starts in this round, if the export comes from a project that `gamut turing lab` wrote."""
    if "gamut_game" not in variables:
        return None
    try:
        entry = json.loads(variables["gamut_game"])
        return game_from(str(entry["name"]), entry, place)
    except (json.JSONDecodeError, KeyError, TypeError):
        raise GamutError(f"{place}: gamut_game is damaged. Export the file again.") from None


def _otree_choices(path: Path, action: str, asked_app: str | None) -> Iterator[Choice]:
    """A wide export has one line for each participant, and a column for each variable in each round of each app."""
    lines = lines_of(path, _OTREE_CODES.issubset, "oTree's participant.code, and is not a z-Tree file")
    participants = [(line, _otree_variables(line)) for line in lines]
    variables_by_app: dict[str, set[str]] = {}
    for _, by_app_and_round in participants:
        for (app, _), variables in by_app_and_round.items():
            variables_by_app.setdefault(app, set()).update(variables)
    require(variables_by_app, f"{path} has no app's columns. Use oTree's export 'All apps', in wide format.")
    chosen_app = _chosen_part(path, variables_by_app, action, asked_app, "--app")

    for (place, cells), by_app_and_round in participants:
        bot = truth(cells.get("participant._is_bot", ""))
        if bot is None or not cells["participant.code"] or not cells["session.code"]:
            raise GamutError(f"{place}: it needs both codes, and participant._is_bot as 0 or 1. Export the file again.")
        for (app, round_number), variables in by_app_and_round.items():
            if app != chosen_app:
                continue
            yield Choice(
                place=place,
                session=cells["session.code"],
                round=round_number,
                group=str(_number(variables.get("id_in_subsession", ""), "the group", place)),
                person=cells["participant.code"],
                action=variables.get(action, ""),
                variables=variables,
                seat=_number(variables.get("id_in_group", ""), "id_in_group", place) - 1,
                bot=bot,
                game=_lab_game(variables, place),
            )


class _SubjectLine(NamedTuple):
    """A line of z-Tree's subjects table: one person in one period."""

    place: str
    session: str
    variables: Variables


def _ztree_subjects(path: Path, lines: Sequence[str]) -> dict[str, list[_SubjectLine]]:
    """The lines of the subjects table, by treatment.

    The file interleaves z-Tree's tables. Every line starts with its session, treatment and table, and a table's
    header comes again whenever its variables may have changed.
    """
    header: list[str] = []
    by_treatment: dict[str, list[_SubjectLine]] = {}
    for number, line in enumerate(lines, start=1):
        cells = [cell.strip().strip('"') for cell in line.split("\t")]
        try:
            session, treatment, table, *values = cells
        except ValueError:  # Too short to belong to a table.
            continue
        if table.casefold() != "subjects" or not values:
            continue
        if values[0].casefold() == "period":
            header = [column_name(heading) for heading in values]
        else:
            variables = {name: value for name, value in zip(header, values, strict=False) if value not in _ZTREE_BLANKS}
            by_treatment.setdefault(treatment, []).append(_SubjectLine(f"{path}, line {number}", session, variables))
    return by_treatment


def _ztree_choices(path: Path, lines: Sequence[str], action: str, asked_treatment: str | None) -> Iterator[Choice]:
    subjects = _ztree_subjects(path, lines)
    require(subjects, f"{path} has no subjects table.")
    variables_by_treatment = {
        treatment: {name for line in subject_lines for name in line.variables}
        for treatment, subject_lines in subjects.items()
    }
    treatment = _chosen_part(path, variables_by_treatment, action, asked_treatment, "--treatment")
    for place, session, variables in subjects[treatment]:
        period = _number(variables.get("period", ""), "period", place)
        group = _number(variables.get("group", ""), "group", place)
        subject = _number(variables.get("subject", ""), "subject", place)
        yield Choice(
            place=place,
            session=session,
            round=period,
            group=str(group),
            person=f"{subject:04}",  # Padded, so that people sort by number.
            action=variables.get(action, ""),
            variables=variables,
        )


def read_export(path: Path, action: str, app: str | None, treatment: str | None) -> list[Choice]:
    """Every choice in a file of either kind. `action` names the variable that holds the choice."""
    lines = read_text(path).splitlines()
    is_ztree = any(_ZTREE_LINE.match(line) for line in lines[:_LINES_TO_RECOGNISE])
    if is_ztree:
        require(app is None, f"{path} is a z-Tree file, which has treatments and no apps. Use --treatment.")
        return list(_ztree_choices(path, lines, column_name(action), treatment))
    require(treatment is None, f"{path} is no z-Tree file, so it has no treatments. For oTree, use --app.")
    return list(_otree_choices(path, column_name(action), app))
