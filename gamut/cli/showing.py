"""`gamut show FILE`."""

from gamut.cli.parser import Parser
from gamut.core.text import printable
from gamut.games.display import as_text
from gamut.games.game import contents
from gamut.readers.reading import read


def run(arguments: list[str]) -> int:
    parser = Parser("show", "Show a game file as a table; of a large game, one corner.", "game.nfg --classify")
    parser.add_argument("file", metavar="FILE", help="a game in any format that can be read, or - for standard input")
    parser.add_argument("--classify", action="store_true", help="also test the game for each property")
    parser.add_size_limit()
    options = parser.parse_args(arguments)
    game = read(options.file, size_limit=options.size_limit)
    print(as_text(contents(game), first=1))
    if game.command:
        print(f"\nMade by: {printable(game.command)}")
    if options.classify:
        from gamut.taxonomy.properties import classify

        print()
        for name, holds in classify(game).items():
            print(f"{name}: {'undecided' if holds is None else 'yes' if holds else 'no'}")
    return 0
