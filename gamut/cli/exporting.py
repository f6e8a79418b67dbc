"""`gamut export DIR`."""

from gamut.benchmarks.experiments import exported
from gamut.cli.parser import Parser
from gamut.core.files import output


def run(arguments: list[str]) -> int:
    parser = Parser("export", "Print a run's rows as CSV.", "run > rows.csv")
    parser.add_argument("folder", metavar="DIR", help="the run's folder")
    lines = exported(parser.parse_args(arguments).folder)
    header = next(lines)  # Opens the run, so that a failure to read is not taken for one to write.
    with output("-") as file:
        file.write(header)
        file.writelines(lines)
    return 0
