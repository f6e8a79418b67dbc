"""The argument parser of the subcommands, which fails as the rest of the command does."""

import argparse
import importlib
from collections.abc import Mapping
from typing import NoReturn

from gamut.core.errors import GamutError, listing, require
from gamut.core.limits import DEFAULT_SIZE_LIMIT


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, example: str) -> None:
        super().__init__(
            prog=f"gamut {command}",
            description=description,
            epilog=f"example:\n  gamut {command} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise GamutError(f"{message}. See '{self.prog} --help'.")

    def add_size_limit(self) -> None:
        self.add_argument(
            "--size-limit",
            "--size_limit",
            "-size_limit",
            type=positive_integer,
            default=DEFAULT_SIZE_LIMIT,
            metavar="N",
            help="the most payoffs that a table may hold (default: 2^28)",
        )

    def add_format(self, default: str) -> None:
        self.add_argument(
            "--format", metavar="F", help=f"a name or ending of 'gamut list formats' (default: {default})"
        )

    def add_names(self, flag: str, metavar: str, help: str, required: bool = False) -> None:
        self.add_argument(flag, nargs="+", action="extend", metavar=metavar, help=help, required=required)

    def add_count(self, flag: str, default: int, help: str) -> None:
        self.add_argument(
            flag, type=positive_integer, default=default, metavar="N", help=f"{help} (default: {default})"
        )

    def add_cap(self, default: float, what: str) -> None:
        self.add_argument(
            "--cap", type=float, default=default, metavar="S", help=f"CPU seconds for {what} (default: {default:g})"
        )

    def add_jobs(self) -> None:
        self.add_argument("--jobs", type=positive_integer, metavar="N", help="worker processes (default: one a core)")


def dispatch(
    command: str, description: str, example: str, parts: Mapping[str, tuple[str, str]], arguments: list[str]
) -> int:
    """Run a part of a command. `parts` gives each one's `module.function` in this package, and its line of help."""
    lines = "".join(f"\n  {name:10}{help}" for name, (_, help) in parts.items())
    parser = Parser(command, f"{description}\n{lines}", example)
    parser.add_argument("part", choices=parts, help="each has its own --help")
    require(arguments, f"gamut {command} needs {listing(parts, 'or')}. See 'gamut {command} --help'.")
    module, function = parts[parser.parse_args(arguments[:1]).part][0].split(".")
    return int(getattr(importlib.import_module(f"gamut.cli.{module}"), function)(arguments[1:]))


def positive_integer(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < len(text.lstrip("0")) < 19):
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive integer")
    return int(text)
