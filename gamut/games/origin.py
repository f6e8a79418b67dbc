"""The record of how a game was made."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from gamut.games.contents import Contents


class Recipe(Protocol):
    """What made a generated game."""

    def key(self) -> Hashable:
        """Games whose recipes have equal keys are equal."""

    def remaker(self) -> "Callable[[], Contents] | None":
        """A picklable function that makes the game again. None if its generator has since been declared anew."""


class Origin(NamedTuple):
    """How a game was made."""

    generator: str | None
    params: dict[str, object]
    seed: int
    tokens: tuple[str, ...]
    """Its command line, with the seed."""
    header: str
    """The text that heads its files."""
    recipe: Recipe | None = None
    """A game that was read from a file has none, as the file may have been edited."""
