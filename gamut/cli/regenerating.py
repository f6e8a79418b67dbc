"""`gamut regen FILE`."""

from gamut.cli.console import say
from gamut.cli.parser import Parser
from gamut.core.errors import GamutError, require
from gamut.core.files import is_standard_output
from gamut.outputters.writing import choose_outputter, write
from gamut.readers.reading import read
from gamut.readers.regenerating import regenerate


def run(arguments: list[str]) -> int:
    parser = Parser(
        "regen",
        "Make a game again from its file's header. The status is 0 if the payoffs match, and 1 if not.",
        "game.nfg --out remade.nfg",
    )
    parser.add_argument("file", metavar="FILE", help="a game file with GAMUT's header")
    parser.add_argument("--out", metavar="OUT", help="write the remade game here; otherwise nothing is written")
    parser.add_format("OUT's ending")
    parser.add_size_limit()
    options = parser.parse_args(arguments)
    require(options.out is not None or options.format is None, "--format is that of --out. Name the file too.")
    outputter = None if options.out is None else choose_outputter(options.out, options.format)
    stored = read(options.file, size_limit=options.size_limit)
    try:
        result = regenerate(stored)
    except GamutError as error:
        raise GamutError(f"{options.file} cannot be remade. {error}") from None
    streaming = outputter and is_standard_output(options.out)
    (say if streaming else print)(result.verdict)
    if outputter:
        write(result.game, options.out, outputter.name)
        if not streaming:
            say(f"Wrote {options.out} ({outputter.name})")
    return 0 if result.matches else 1
