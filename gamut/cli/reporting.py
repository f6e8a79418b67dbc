"""`gamut report DIR`."""

from argparse import Namespace

from gamut.benchmarks.experiments import report
from gamut.cli.console import say
from gamut.cli.parser import Parser


def declare(parser: Parser) -> None:
    parser.describe("Write a run's figures, tables and HTML page. The run need not be finished.", "run", run)
    parser.add_argument("folder", metavar="DIR", help="the run's folder")
    parser.add_argument("--out", metavar="DIR", help="where to write (default: 'report' in the run's folder)")


def run(flags: Namespace) -> int:
    page = report(flags.folder, flags.out)
    say(f"Wrote {page}, with its figures and tables beside it")
    return 0
