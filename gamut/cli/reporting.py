"""`gamut report DIR`."""

from gamut.benchmarks.experiments import report
from gamut.cli.console import say
from gamut.cli.parser import Parser


def run(arguments: list[str]) -> int:
    parser = Parser("report", "Write a run's figures, tables and HTML page. The run need not be finished.", "run")
    parser.add_argument("folder", metavar="DIR", help="the run's folder")
    parser.add_argument("--out", metavar="DIR", help="where to write (default: 'report' in the run's folder)")
    options = parser.parse_args(arguments)
    say(f"Wrote {report(options.folder, options.out)}, with its figures and tables beside it")
    return 0
