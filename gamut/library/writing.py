"""Writing one game to a file."""

import os

from gamut.core.errors import GamutError, listing
from gamut.core.files import PathLike, output, path_text
from gamut.core.game import Game, contents
from gamut.outputters import OUTPUTTERS, Outputter


def write(game: Game, path: PathLike, format: str | None = None) -> None:
    """Write a game; the path "-" is standard output. An existing file is replaced only if the writing succeeds.

    `format` is an outputter's name, such as "GambitOutput", or its ending, such as "nfg". Unless given, it follows
    from the ending of `path`.
    """
    pieces = choose_outputter(path, format).write(contents(game))
    # A writer refuses a game before its first piece, and so before a pipe is opened.
    first = next(pieces)
    with output(path) as file:
        file.write(first)
        file.writelines(pieces)


def outputter_for_ending(ending: str) -> Outputter | None:
    return next((each for each in OUTPUTTERS.entries().values() if each.ending == ending.lower()), None)


def choose_outputter(path: PathLike, format: str | None) -> Outputter:
    if format is not None:
        return outputter_for_ending("." + str(format).removeprefix(".")) or OUTPUTTERS[str(format)]
    chosen = outputter_for_ending(os.path.splitext(path_text(path))[1])
    if chosen is None:
        endings = listing((each.ending for each in OUTPUTTERS.entries().values() if each.ending), "or")
        raise GamutError(f"The name {path} does not tell the format. End it in {endings}, or give the format.")
    return chosen
