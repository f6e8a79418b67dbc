"""`gamut convert IN OUT`."""

from gamut.cli.console import say
from gamut.cli.parser import Parser
from gamut.core.files import is_standard_output, require_folder
from gamut.outputters.writing import choose_outputter, write
from gamut.readers.reading import read


def run(arguments: list[str]) -> int:
    parser = Parser("convert", "Write a game file in another format.", "game.nfg game.json")
    parser.add_argument("source", metavar="IN", help="a game in any format that can be read, or - for standard input")
    parser.add_argument("target", metavar="OUT", help="the file to write, or - for standard output")
    parser.add_format("OUT's ending")
    parser.add_size_limit()
    options = parser.parse_args(arguments)
    outputter = choose_outputter(options.target, options.format)
    require_folder(options.target)
    write(read(options.source, size_limit=options.size_limit), options.target, outputter.name)
    if not is_standard_output(options.target):
        say(f"Wrote {options.target} ({outputter.name})")
    return 0
