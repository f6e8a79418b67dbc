"""The file formats that games are written in. A module here is found without being listed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gamut.core.game import Contents
from gamut.core.registry import Registry

Write = Callable[[Contents], Iterator[bytes]]


class Outputter(NamedTuple):
    """`write` yields a file in pieces, and refuses a game before the first. Its docstring is the help."""

    name: str
    write: Write
    ending: str | None
    """The file-name ending that stands for this format."""
    needs_table: bool


OUTPUTTERS: Registry[Outputter] = Registry("format", [__name__])


def outputter(name: str, ending: str | None = None, needs_table: bool = True) -> Callable[[Write], Write]:
    def declare(write: Write) -> Write:
        OUTPUTTERS.add(name, Outputter(name, write, ending, needs_table))
        return write

    return declare
