"""What an import tells the user: how it read the files, and what it left out."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from gamut.core.errors import listing


class Place(NamedTuple):
    """A group in a round. `game` and `match` are empty if the files do not tell them."""

    session: str
    game: str
    match: str
    group: str
    round: int


class Notes:
    def __init__(self) -> None:
        self._remarks: dict[str, None] = {}
        self._left_out: dict[Place, str] = {}

    def remark(self, sentence: str) -> None:
        """The same sentence is said only once."""
        self._remarks[sentence] = None

    def leave_out(self, place: Place, reason: str) -> None:
        """A place keeps its first reason."""
        self._left_out.setdefault(place, reason)

    @property
    def remarks(self) -> list[str]:
        return list(self._remarks)

    @property
    def omissions(self) -> list[str]:
        """A sentence for all the groups of a session and game that lose the same rounds for the same reason."""
        rounds_lost: dict[tuple[str, str, str], list[int]] = {}
        for place, reason in sorted(self._left_out.items(), key=lambda item: _order(item[0])):
            rounds_lost.setdefault((_heading(place), place.group, reason), []).append(place.round)
        groups: dict[tuple[str, str, str], list[str]] = {}
        for (heading, group, reason), rounds in rounds_lost.items():
            groups.setdefault((heading, _rounds_text(rounds), reason), []).append(group)
        return [
            f"{heading}, {_groups_text(names)}, {rounds}: {reason}."
            for (heading, rounds, reason), names in groups.items()
        ]


def natural_order(name: str) -> tuple[int, int, str]:
    """Sorts numbers by their value, and before words."""
    return (0, len(name), name) if name.isdecimal() else (1, 0, name)


def _order(place: Place) -> tuple[object, ...]:
    return natural_order(place.session), place.game, natural_order(place.match), natural_order(place.group), place.round


def _heading(place: Place) -> str:
    parts = {"Session": place.session, "game": place.game, "match": place.match}
    return ", ".join(f"{kind} {name}" for kind, name in parts.items() if name)


def _groups_text(names: list[str]) -> str:
    if names == [""]:
        return "no group"
    return f"{'group' if len(names) == 1 else 'groups'} {listing(name or 'none' for name in names)}"


def _rounds_text(rounds: list[int]) -> str:
    return f"{'round' if len(rounds) == 1 else 'rounds'} {listing(_spans(rounds))}"


def _spans(numbers: Iterable[int]) -> list[str]:
    """Rising numbers, with each unbroken run as `3 to 7`."""
    spans = []
    # Within a run, a number is always the same distance from its position.
    for _, entries in itertools.groupby(enumerate(numbers), key=lambda entry: entry[1] - entry[0]):
        first, *later = (number for _, number in entries)
        spans.append(f"{first} to {later[-1]}" if later else str(first))
    return spans
