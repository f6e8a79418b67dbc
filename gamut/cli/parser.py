"""The argument parser of the subcommands, which fails as the rest of the command does."""

import argparse
import functools
from collections.abc import Callable
from typing import NoReturn

from gamut.core.errors import GamutError, listing
from gamut.core.limits import DEFAULT_SIZE_LIMIT
from gamut.readers.payoff_tables.reading import CELLS

Run = Callable[[argparse.Namespace], int]
"""Carries out a command, and returns its exit status."""

_MOST_DIGITS = 18


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)
        self.subcommands: dict[str, Parser] = {}
        self.set_defaults(parser=self)

    def describe(self, description: str, example: str, run: Run | None = None) -> None:
        """`example` is what follows the command's own words. A command that only holds others needs no `run`."""
        self.description = description
        self.epilog = f"example:\n  {self.prog} {example}"
        self.set_defaults(run=run or self._ask_for_a_subcommand)

    def add_subcommand(self, name: str, summary: str) -> "Parser":
        self.subcommands[name] = self._subparsers_action.add_parser(name, help=summary)
        return self.subcommands[name]

    @functools.cached_property
    def _subparsers_action(self) -> "argparse._SubParsersAction[Parser]":
        return self.add_subparsers(dest="part", metavar="COMMAND", title="commands (each has a --help)")

    def _ask_for_a_subcommand(self, flags: argparse.Namespace) -> NoReturn:
        raise GamutError(f"{self.prog} needs {listing(self.subcommands, 'or')}. See '{self.prog} --help'.")

    def error(self, message: str) -> NoReturn:
        raise GamutError(f"{message}. See '{self.prog} --help'.")

    def add_game_file(self, name: str, metavar: str) -> None:
        self.add_argument(name, metavar=metavar, help="a game in any format that can be read, or - for standard input")
        self.add_argument(
            "--cells",
            choices=CELLS,
            help="what a payoff table's cells hold, if it leaves that open: both payoffs, or only the row player's",
        )

    def add_size_limit(self) -> None:
        self.add_argument(
            "--size-limit",
            "--size_limit",
            "-size_limit",
            type=positive_integer,
            default=DEFAULT_SIZE_LIMIT,
            metavar="N",
            help="the most numbers that a table or a compact game may hold (default: 2^28)",
        )

    def add_format(self, default: str) -> None:
        self.add_argument(
            "--format", metavar="F", help=f"a name or ending of 'gamut list formats' (default: {default})"
        )

    def add_count(self, flag: str, help: str, default: int | None = None) -> None:
        self.add_argument(flag, type=positive_integer, default=default, metavar="N", help=help)


def positive_integer(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < len(text.lstrip("0")) <= _MOST_DIGITS):
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive integer")
    return int(text)
