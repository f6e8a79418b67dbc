"""The file formats that games are written in. A module here is found without being listed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gamut.core.registry import Registry
from gamut.games.contents import Contents
from gamut.games.models import Model

Write = Callable[[Contents], Iterator[bytes]]
"""Yields a game's file in pieces. Its docstring is the format's help."""
Check = Callable[[tuple[int, ...], type[Model]], None]
"""Refuses a game by its numbers of actions or by its payoff model, before any work is done."""


class Outputter(NamedTuple):
    """A file format. `outputter` declares one."""

    name: str
    write: Write
    ending: str | None
    """The file-name ending that stands for this format."""
    check: Check
    compact_for: tuple[type[Model], ...]
    """The payoff models that it writes without building their table."""
    keeps_labels: bool
    bytes_a_payoff: float
    """For estimates of disk space."""


OUTPUTTERS: Registry[Outputter] = Registry("format", __name__)


def _accept_any_game(actions: tuple[int, ...], model: type[Model]) -> None:
    """The check of a format that can hold every game."""


def outputter(
    name: str,
    ending: str | None = None,
    *,
    check: Check = _accept_any_game,
    compact_for: tuple[type[Model], ...] = (),
    keeps_labels: bool = False,
    bytes_a_payoff: float = 20,
) -> Callable[[Write], Write]:
    """Declare the decorated function as the writer of a format. `Outputter` describes the arguments."""

    def declare(write: Write) -> Write:
        OUTPUTTERS.add(name, Outputter(name, write, ending, check, compact_for, keeps_labels, bytes_a_payoff))
        return write

    return declare
