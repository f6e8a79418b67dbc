"""`gamut -g NAME ...`: GAMUT's own command line."""

import functools
import os
import sys

from gamut.cli.console import say, warn
from gamut.core.files import is_standard_output, require_folder
from gamut.core.version import VERSION
from gamut.games.game import contents
from gamut.generation.build import make
from gamut.generation.flags import Flags
from gamut.generation.options import BATCH_FLAGS, GLOBAL_FLAGS, HELP_FLAGS, Options
from gamut.outputters.writing import check_writable, choose_outputter, outputter_for_ending, write


def run(arguments: list[str]) -> int:
    flags = Flags(arguments)
    if not arguments or flags.values.keys() & {"help", "h", "version", *HELP_FLAGS}:
        print(_help(flags))
        return 0 if arguments else 1
    options = Options(flags)
    outputter = choose_outputter("", options.output)
    say(f"GAMUT RANDOM SEED: {options.seed}")
    if flags.values.keys() & set(BATCH_FLAGS):
        from gamut.cli.batch import write_batch

        return write_batch(options, outputter)
    if options.file is not None:
        require_folder(options.file)
    made = make(options, functools.partial(check_writable, outputter))
    for message in made.warnings:
        warn(message)
    path = f"{made.file_stem}.game" if options.file is None else options.file
    write(made.game, path, outputter.name)
    if is_standard_output(path):
        return 0
    say(f"Wrote {path} ({outputter.name})")
    expected = outputter_for_ending(os.path.splitext(path)[1])
    if expected and expected != outputter and "output" not in flags.values:
        warn(f"As in GAMUT, the name does not choose the format. For {expected.ending}, add -output {expected.name}.")
    if sys.stdout and sys.stdout.isatty():
        from gamut.games.display import as_text, fits_whole

        if fits_whole(made.game.actions):
            print(as_text(contents(made.game), first=1))
    return 0


def _help(flags: Flags) -> str:
    from gamut.cli import help

    for flag in HELP_FLAGS:
        if flag in flags.values:
            return help.describe(flag, GLOBAL_FLAGS[flag].read(flags.values[flag]))
    if "version" in flags.values:
        return f"gamut {VERSION} (makes the games of GAMUT 1.0.1)"
    names = flags.values.get("g", [])
    return help.describe("helpgame", names[0]) if len(names) == 1 and isinstance(names[0], str) else help.general()
