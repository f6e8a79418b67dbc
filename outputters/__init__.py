"""The file formats that games are written in. A module here is found without being listed."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gamut.core.registry import Registry
from gamut.games.game import Contents

Write = Callable[[Contents], Iterator[bytes]]


class Outputter(NamedTuple):
    """`write` yields a file in pieces, and its docstring is the help."""

    name: str
    write: Write
    ending: str | None = None
    """The file-name ending that stands for this format."""
    check: Callable[[tuple[int, ...], str | None], object] = lambda actions, generator: None
    """Refuses a game by its size or its generator, before any work is done."""
    compact_for: tuple[str, ...] = ()
    """The generators whose games it writes without their table."""
    keeps_labels: bool = False
    bytes_a_payoff: float = 20
    """For estimates of disk space."""


OUTPUTTERS: Registry[Outputter] = Registry("format", __name__)


def outputter(name: str, ending: str | None = None, **options: Any) -> Callable[[Write], Write]:
    def declare(write: Write) -> Write:
        OUTPUTTERS.add(name, Outputter(name, write, ending, **options))
        return write

    return declare
