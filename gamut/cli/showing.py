"""`gamut show FILE`."""

from argparse import Namespace

from gamut.cli.parser import Parser
from gamut.core.text import printable
from gamut.games.display import as_text
from gamut.games.game import contents
from gamut.readers.reading import read

_ANSWERS = {True: "yes", False: "no", None: "undecided"}


def declare(parser: Parser) -> None:
    parser.describe("Show a game file as a table; of a large game, one corner.", "game.nfg --classify", run)
    parser.add_game_file("file", "FILE")
    parser.add_argument("--classify", action="store_true", help="also test the game for each property")
    parser.add_size_limit()


def run(flags: Namespace) -> int:
    game = read(flags.file, size_limit=flags.size_limit)
    print(as_text(contents(game), first=1))
    if game.command:
        print(f"\nMade by: {printable(game.command)}")
    if flags.classify:
        from gamut.taxonomy.properties import classify

        print()
        for name, holds in classify(game).items():
            print(f"{name}: {_ANSWERS[holds]}")
    return 0
