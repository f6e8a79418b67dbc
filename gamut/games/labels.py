"""The names that a file or a user gives to a game's players and actions."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamut.core.errors import GamutError


def default_player_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player{player + 1}" for player in range(players))


class Labels(NamedTuple):
    players: tuple[str, ...] | None = None
    actions: tuple[tuple[str, ...], ...] | None = None
    comment: str = ""

    @classmethod
    def checked(cls, counts: Sequence[int], players: object, actions: object, comment: str = "") -> "Labels":
        named = None if players is None else _names(players, len(counts), "player_names")
        if named == default_player_names(len(counts)):
            named = None
        if actions is None:
            return cls(named, None, comment)
        lists = list(actions) if isinstance(actions, Iterable) else []
        if len(lists) != len(counts):
            raise GamutError(f"action_names must hold one list for each of {len(counts)} players.")
        each = [_names(lists[i], count, f"action_names[{i}]") for i, count in enumerate(counts)]
        return cls(named, tuple(each), comment)


def _names(given: object, count: int, what: str) -> tuple[str, ...]:
    names = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else ()
    if len(names) != count or not all(isinstance(name, str) for name in names):
        raise GamutError(f"{what} must be a list of {count} strings.")
    return tuple(map(str, names))
