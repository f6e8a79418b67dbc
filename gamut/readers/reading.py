"""Reading one game from a file."""

import sys
from typing import BinaryIO

from gamut.core.errors import GamutError, require
from gamut.core.files import PathLike, path_text, unreadable
from gamut.core.limits import DEFAULT_SIZE_LIMIT
from gamut.games.game import Game, game_of
from gamut.readers.formats import read_game


def read(path: PathLike, *, size_limit: int = DEFAULT_SIZE_LIMIT) -> Game:
    """Read a .nfg, .gam, .agg, .npz or JSON file, or GAMUT's own, gzipped or not. "-" is standard input.

    The format is told by the content. If the file has GAMUT's header, the game has its seed and command.
    """
    name = path_text(path)
    require(isinstance(size_limit, int) and size_limit > 0, "The size limit must be a positive integer.")
    try:
        with _open(name) as file:
            return game_of(read_game(file, size_limit))
    except OSError as error:
        raise unreadable(name, error) from None
    except GamutError as error:
        raise GamutError(f"{name}: {error}") from None


def _open(name: str) -> BinaryIO:
    if name == "-":
        return open(sys.stdin.fileno(), "rb", closefd=False)
    return open(name, "rb")
