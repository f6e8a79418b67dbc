"""The choices in an oTree wide export or a z-Tree session file."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gamut.benchmarks.turing.data.games_file import game_from
from gamut.benchmarks.turing.data.sheets import Line, column_name, lines_of, read_text, truth, whole_number
from gamut.benchmarks.turing.datasets import StageGame
from gamut.core.errors import GamutError, did_you_mean, listing, require

_OTREE_COLUMN = re.compile(r"(\w+)\.([0-9]+)\.(player|group|subsession)\.(\w+)")
_ZTREE_LINE = re.compile(r"[^\t\r\n]+\t[0-9]+\t(globals|subjects|summary|session)\t", re.IGNORECASE)
_BOOKKEEPING = {"id_in_group", "role", "payoff", "id_in_subsession", "round_number"}


class Choice(NamedTuple):
    """One person in one round. `fields` has their variables by lower-case name; `seat` is 0, 1 or unknown."""

    place: str
    session: str
    round: int
    group: str
    person: str
    action: str
    fields: dict[str, str]
    seat: int | None = None
    bot: bool = False
    game: StageGame | None = None
    """Given in the first round of each game, by a project that `gamut turing lab` wrote."""


def _number(text: str, what: str, place: str) -> int:
    number = whole_number(text)
    if number is None:
        raise GamutError(f"{place}: {what} {text!r} is not a whole number. Export the file again.")
    return number


def _chosen_part(path: Path, fields: dict[str, set[str]], action: str, part: str | None, flag: str) -> str:
    """The one app or treatment that has the action's variable."""
    if part is not None:
        require(part.casefold() in fields, f"{path} has no data for {flag} {part}. Use {listing(fields, 'or')}.")
        fields = {part.casefold(): fields[part.casefold()]}
    having = [name for name, known in fields.items() if action in known]
    if not having:
        others = sorted({name for known in fields.values() for name in known} - _BOOKKEEPING)
        hint = (
            did_you_mean(action, others) or f" It has {', '.join(others[:20]) or 'none'}{', ...' * (len(others) > 20)}."
        )
        raise GamutError(f"{path} has no variable {action!r} with values. Name the choice with --action.{hint}")
    require(len(having) == 1, f"{path} has {action} in {listing(having)}. Choose one with {flag}.")
    return having[0]


def _otree_fields(line: Line) -> dict[tuple[str, int], dict[str, str]]:
    """By app and round. A player's variable hides a group's of the same name."""
    fields: dict[tuple[str, int], dict[str, str]] = {}
    for column, value in line.cells.items():
        if value and (match := _OTREE_COLUMN.fullmatch(column)):
            known = fields.setdefault((match[1], int(match[2])), {})
            known[match[4]] = value if match[3] == "player" else known.get(match[4], value)
    return fields


def _lab_game(text: str, place: str) -> StageGame:
    try:
        entry = json.loads(text)
        return game_from(str(entry["name"]), entry, place)
    except (json.JSONDecodeError, KeyError, TypeError):
        raise GamutError(f"{place}: gamut_game is damaged. Export the file again.") from None


def _otree(path: Path, action: str, app: str | None) -> Iterator[Choice]:
    needed, wanted = {"participant.code", "session.code"}, "oTree's participant.code, and is not a z-Tree file"
    lines = [(line, _otree_fields(line)) for line in lines_of(path, needed.issubset, wanted)]
    apps: dict[str, set[str]] = {}
    for _, fields in lines:
        for (name, _), known in fields.items():
            apps.setdefault(name, set()).update(known)
    require(apps, f"{path} has no app's columns. Use oTree's export 'All apps', in wide format.")
    app = _chosen_part(path, apps, action, app, "--app")
    for (place, cells), fields in lines:
        bot = truth(cells.get("participant._is_bot", ""))
        if bot is None or not (cells["participant.code"] and cells["session.code"]):
            raise GamutError(f"{place}: it needs both codes, and participant._is_bot as 0 or 1. Export the file again.")
        for (name, number), known in fields.items():
            if name == app:
                yield Choice(
                    place,
                    cells["session.code"],
                    number,
                    str(_number(known.get("id_in_subsession", ""), "the group", place)),
                    cells["participant.code"],
                    known.get(action, ""),
                    known,
                    _number(known.get("id_in_group", ""), "id_in_group", place) - 1,
                    bot,
                    _lab_game(known["gamut_game"], place) if "gamut_game" in known else None,
                )


def _ztree(path: Path, lines: Sequence[str], action: str, treatment: str | None) -> Iterator[Choice]:
    header: list[str] = []
    subjects: dict[str, list[tuple[str, str, dict[str, str]]]] = {}
    for number, line in enumerate(lines, start=1):
        cells = [cell.strip().strip('"') for cell in line.split("\t")]
        if len(cells) > 3 and cells[2].casefold() == "subjects":
            if cells[3].casefold() == "period":
                header = [*map(column_name, cells[3:])]
            else:
                known = {name: value for name, value in zip(header, cells[3:], strict=False) if value not in ("", "-")}
                subjects.setdefault(cells[1], []).append((f"{path}, line {number}", cells[0], known))
    require(subjects, f"{path} has no subjects table.")
    fields = {name: {field for _, _, known in found for field in known} for name, found in subjects.items()}
    for place, session, known in subjects[_chosen_part(path, fields, action, treatment, "--treatment")]:
        period, group, person = (_number(known.get(name, ""), name, place) for name in ("period", "group", "subject"))
        yield Choice(place, session, period, str(group), f"{person:04}", known.get(action, ""), known)


def read_export(path: Path, action: str, app: str | None, treatment: str | None) -> list[Choice]:
    lines = read_text(path).splitlines()
    if any(map(_ZTREE_LINE.match, lines[:30])):
        require(app is None, f"{path} is a z-Tree file, which has treatments and no apps. Use --treatment.")
        return list(_ztree(path, lines, column_name(action), treatment))
    require(treatment is None, f"{path} is no z-Tree file, so it has no treatments. For oTree, use --app.")
    return list(_otree(path, column_name(action), app))
