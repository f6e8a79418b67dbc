"""The subcommands: `gamut show`, `gamut bench solvers` and the rest."""

import importlib
from typing import NamedTuple

from gamut.cli.parser import Parser
from gamut.core.errors import GamutError, did_you_mean


class Subcommand(NamedTuple):
    module: str
    """In this package. Its `declare(parser)` adds the flags, and names the function that runs the command."""
    summary: str


COMMANDS = {
    "list": Subcommand("listing", "list the names of games, sets, formats, suites, solvers and more"),
    "show": Subcommand("showing", "show a game file as a table"),
    "convert": Subcommand("converting", "write a game file in another format"),
    "regen": Subcommand("regenerating", "make a game again from its file's header, and compare"),
    "taxonomy": Subcommand("taxonomy", "print or draw the sets of games and their members"),
    "suite": Subcommand("suites", "write a whole test set, with a manifest"),
    "dataset": Subcommand("datasets", "write a suite as .npy arrays for training, split and solved if asked"),
    "solve": Subcommand("solving", "find a Nash equilibrium of a game file, all of them, or a correlated one"),
    "bench": Subcommand("bench", "time solvers, or pit learning agents against each other, across distributions"),
    "turing": Subcommand("turing", "run the Turing Tournament, and get its data and games"),
    "taikun": Subcommand("taikun", "train a trader that lies, against adversaries that catch it"),
    "export": Subcommand("exporting", "print a run's rows as CSV"),
    "report": Subcommand("reporting", "write a run's figures, tables and HTML page"),
}


def parser_with(command: str) -> Parser:
    """A parser that knows only this command, so that no other command's modules are imported."""
    if command not in COMMANDS:
        hint = did_you_mean(command, COMMANDS) or " To make a game, use -g NAME; 'gamut --help' says more."
        raise GamutError(f"There is no command {command!r}.{hint}")
    module, summary = COMMANDS[command]
    parser = Parser(prog="gamut")
    importlib.import_module(f"{__package__}.{module}").declare(parser.add_subcommand(command, summary))
    return parser


def run_command(arguments: list[str]) -> int:
    flags, unknown = parser_with(arguments[0]).parse_known_args(arguments)
    if unknown:
        # The subcommand's parser complains, so that the message points to its help.
        flags.parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    status: int = flags.run(flags)
    return status
