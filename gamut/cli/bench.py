"""`gamut bench KIND`."""

from gamut.cli.parser import dispatch

_KINDS = {
    "solvers": ("solving.bench", "time Nash solvers"),
    "learning": ("learning.bench", "pit learning agents against each other"),
}


def run(arguments: list[str]) -> int:
    return dispatch(
        "bench", "Run a benchmark across distributions.", "solvers --suite quick --out run", _KINDS, arguments
    )
