"""`gamut report DIR...`."""

from argparse import Namespace

from gamut.benchmarks.reporting import report
from gamut.cli.console import say
from gamut.cli.parser import Parser


def declare(parser: Parser) -> None:
    parser.describe(
        "Write a page that says who won, with figures and tables for a paper. A run need not be finished.",
        "ours theirs --only mine lemke-howson --rename lemke-howson=LH",
        run,
    )
    parser.add_argument("folders", metavar="DIR", nargs="+", help="the folders of one or more runs of one experiment")
    parser.add_argument(
        "--out", metavar="DIR", help="where to write (default: 'report' in the run's folder, or here for several runs)"
    )
    parser.add_argument(
        "--only", metavar="LABEL", nargs="+", action="extend", help="show only these entrants, in this order"
    )
    parser.add_argument(
        "--rename",
        metavar="OLD=NEW",
        nargs="+",
        action="extend",
        help="give an entrant or a distribution another name; DIR/OLD=NEW renames an entrant in one run",
    )
    parser.add_argument(
        "--pair",
        metavar=("A", "B"),
        nargs=2,
        action="append",
        help="draw these two solvers or agents against each other (default: the best two); may be repeated",
    )


def run(flags: Namespace) -> int:
    page = report(flags.folders, flags.out, only=flags.only, rename=flags.rename, pairs=flags.pair)
    say(f"Wrote {page}, with its figures and tables beside it")
    return 0
