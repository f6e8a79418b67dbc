"""`gamut bench KIND`."""

import importlib

from gamut.cli.parser import Parser

_MODULES = {"solvers": "solving", "learning": "learning"}


def run(arguments: list[str]) -> int:
    parser = Parser("bench", "Run a benchmark. Each has its own --help.", "solvers --suite quick --out run")
    parser.add_argument("kind", choices=_MODULES, help="what to benchmark")
    kind = parser.parse_args(arguments[:1]).kind
    return int(importlib.import_module(f"gamut.cli.{_MODULES[kind]}").bench(arguments[1:]))
