"""One choice for each person and round: lines that repeat it count once, and lines that contradict it are an error."""

import collections
from collections.abc import Sequence
from typing import NamedTuple

from gamut.benchmarks.turing.data.importing.choices import Choice
from gamut.benchmarks.turing.data.importing.notes import Notes, Place
from gamut.benchmarks.turing.data.importing.options import Value, value_of
from gamut.core.errors import GamutError, counted, short_listing


class _PersonInRound(NamedTuple):
    session: str
    game: str
    match: str
    round: int
    person: str


def without_repeats(choices: Sequence[Choice], notes: Notes) -> list[Choice]:
    """Lines that are no part of the play are kept as they are."""
    played = _with_distinct_people([choice for choice in choices if not choice.exclusion], notes)
    kept: dict[_PersonInRound, Choice] = {}
    differing: dict[str, None] = {}
    for choice in played:
        place = choice.place
        person_in_round = _PersonInRound(place.session, place.game, place.match, place.round, choice.person)
        earlier = kept.setdefault(person_in_round, choice)
        # An export that was made before the session ended has blanks, which a later one fills.
        if earlier.is_blank and choice.action:
            kept[person_in_round] = choice
        elif earlier is not choice and not choice.is_blank and not earlier.is_blank:
            if _facts(earlier) != _facts(choice):
                raise _contradiction(earlier, choice)
            differing |= dict.fromkeys(_differing_columns(earlier, choice))
    if len(kept) < len(played):
        notes.remark(f"Lines that repeat another line's choice count once: {counted(len(played) - len(kept), 'line')}.")
    if differing:
        notes.remark(
            f"They differ in {short_listing(list(differing), most=8)}. If they are different play, name the column "
            "that tells them apart with --match or --session."
        )
    return [*kept.values(), *(choice for choice in choices if choice.exclusion)]


def _differing_columns(first: Choice, second: Choice) -> list[str]:
    return [column for column, text in first.line.cells.items() if text != second.line.cells.get(column, text)]


def _facts(choice: Choice) -> dict[str, Value | bool | None]:
    return {
        "choice": value_of(choice.action),
        "group": choice.place.group,
        "seat": choice.seat,
        "--row": choice.is_row,
        "payoff": value_of(choice.payoff),
        "mark of a bot": choice.is_bot,
    }


def _contradiction(first: Choice, second: Choice) -> GamutError:
    fact = next(name for name, value in _facts(first).items() if value != _facts(second)[name])
    cure = "Remove the wrong line."
    differing = _differing_columns(first, second)
    if len(differing) > 1:
        cure += (
            f" If both are right, name the column that tells them apart with --match or --session: they differ in "
            f"{short_listing(differing, most=8)}."
        )
    elif fact == "group":
        cure += " If people are numbered within their groups, give --person twice: for the group, and for the number."
    return GamutError(
        f"{first.line.place} and {second.line.place} disagree on the {fact} of person {first.person} in round "
        f"{first.place.round} of session {first.place.session}. {cure}"
    )


def _with_distinct_people(choices: Sequence[Choice], notes: Notes) -> list[Choice]:
    """Where every group has the people 1, 2, ..., these numbers are seats, and the group tells who is meant."""
    members: dict[Place, set[str]] = collections.defaultdict(set)
    for choice in choices:
        members[choice.place].add(choice.person)
    size = max(map(len, members.values()), default=0)
    everyone = {choice.person for choice in choices}
    are_seats = any(everyone == set(map(str, range(first, first + size))) for first in (0, 1))
    full_groups = collections.Counter(
        place._replace(group="") for place, people in members.items() if people == everyone
    )
    if not are_seats or max(full_groups.values(), default=0) < 2:
        return list(choices)
    notes.remark("People are numbered within their groups, so each group is taken to keep its members.")
    return [choice._replace(person=f"{choice.person} of group {choice.place.group}") for choice in choices]
