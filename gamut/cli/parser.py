"""The argument parser of the subcommands, which fails as the rest of the command does."""

import argparse
from typing import NoReturn

from gamut.core.errors import GamutError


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
