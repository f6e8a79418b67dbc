"""`gamut -g NAME -count N -dir DIR`: many games of one distribution."""

import functools
import os

from gamut.cli.console import said_if_interrupted, say, warn
from gamut.core.errors import GamutError, require
from gamut.core.files import make_folder, path_text
from gamut.core.progress import progress_bar
from gamut.generation.build import make
from gamut.generation.flags import Flags
from gamut.generation.options import Options
from gamut.generation.sampling import Series
from gamut.outputters import Outputter
from gamut.outputters.writing import check_writable, write
from gamut.suites.manifest import file_name


def write_batch(options: Options, outputter: Outputter) -> int:
    if options.count is None:
        raise GamutError("-dir is for the games of -count. Add -count N, or name one file with -f.")
    require(options.file is None, "-f names one file. With -count, name a folder with -dir.")
    series, folder = Series(options), "." if options.folder is None else path_text(options.folder)
    stem = "+".join(options.names or ["Game"])
    warnings: dict[str, None] = {}
    replaces = os.path.exists(os.path.join(folder, file_name(stem, outputter.ending or ".game", 0)))
    with said_if_interrupted(f"{folder} holds only a part of the batch."), progress_bar(options.count, "games") as bar:
        for index in range(options.count):
            try:
                made = make(Options(Flags(series.recipe(index))), functools.partial(check_writable, outputter))
                make_folder(folder)
                write(
                    made.game, os.path.join(folder, file_name(stem, outputter.ending or ".game", index)), outputter.name
                )
            except GamutError as error:
                where = f"Game {index}, with seed {series.seed(index)}, failed; those before it are written. "
                raise GamutError(f"{where * bool(index)}{error}") from None
            warnings |= dict.fromkeys(made.warnings)
            bar.update()
    if os.path.exists(os.path.join(folder, file_name(stem, outputter.ending or ".game", options.count))):
        warn(f"{folder} also holds games of an earlier batch, numbered from {options.count}. Remove them.")
    for message in warnings:
        warn(message)
    say(
        f"Wrote {options.count} game{'s' * (options.count > 1)} to {folder} ({outputter.name})"
        + ", over an earlier batch" * replaces
    )
    return 0
