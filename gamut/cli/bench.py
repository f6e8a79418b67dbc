"""`gamut bench KIND`."""

from gamut.cli.experiments import add_experiments
from gamut.cli.parser import Parser


def declare(parser: Parser) -> None:
    parser.describe("Run a benchmark across distributions.", "solvers --suite quick --out run")
    add_experiments(parser, "bench")
