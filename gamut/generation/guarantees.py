"""What the taxonomy declares about sets of games: which guarantee a property, and which members belie their set."""

from collections.abc import Callable
from typing import NamedTuple

from gamut.games.game import Game


class Guarantee(NamedTuple):
    test: Callable[[Game], bool | None]
    two_players_only: tuple[str, ...]


GUARANTEES: dict[str, Guarantee] = {}
"""By the name of the verified set. Filled, like REFUTED, when the games' registry loads."""
REFUTED: dict[tuple[str, str], str] = {}
"""For a set and a member whose games can lack the set's property: what to use instead."""
