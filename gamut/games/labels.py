"""The names that a file or a user gives to a game's players and actions."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamut.core.errors import GamutError


def default_player_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player{player + 1}" for player in range(players))


def numbered_actions(counts: Sequence[int]) -> list[list[str]]:
    """Each player's actions as 1, 2 and so on."""
    return [[str(action + 1) for action in range(count)] for count in counts]


class Labels(NamedTuple):
    players: tuple[str, ...] | None = None
    actions: tuple[tuple[str, ...], ...] | None = None
    comment: str = ""

    @classmethod
    def checked(cls, counts: Sequence[int], players: object, actions: object, comment: str = "") -> "Labels":
        """The labels that were given for a game with these numbers of actions. Default names count as none."""
        return cls(_player_names(players, len(counts)), _action_names(actions, counts), comment)

    @property
    def has_names(self) -> bool:
        return bool(self.players or self.actions)


def _player_names(given: object, players: int) -> tuple[str, ...] | None:
    if given is None:
        return None
    names = _names(given, players, "player_names")
    return None if names == default_player_names(players) else names


def _action_names(given: object, counts: Sequence[int]) -> tuple[tuple[str, ...], ...] | None:
    if given is None:
        return None
    lists = list(given) if isinstance(given, Iterable) else []
    if len(lists) != len(counts):
        raise GamutError(f"action_names must hold one list for each of {len(counts)} players.")
    return tuple(_names(lists[player], count, f"action_names[{player}]") for player, count in enumerate(counts))


def _names(given: object, count: int, what: str) -> tuple[str, ...]:
    names = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else ()
    if len(names) != count or not all(isinstance(name, str) for name in names):
        raise GamutError(f"{what} must be a list of {count} strings.")
    return tuple(str(name) for name in names)  # NumPy's strings become Python's.
