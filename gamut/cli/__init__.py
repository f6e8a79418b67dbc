"""The `gamut` command: choose what to run, and turn every failure into a short message and a status."""

import importlib
import os
import signal
import sys
import warnings
from collections.abc import Sequence

from gamut.cli.console import say, warn
from gamut.core import spelling
from gamut.core.errors import GamutError, did_you_mean

COMMANDS = {
    "list": ("listing", "list the names of games, sets, formats, suites, solvers and more"),
    "show": ("showing", "show a game file as a table"),
    "convert": ("converting", "write a game file in another format"),
    "regen": ("regenerating", "make a game again from its file's header, and compare"),
    "taxonomy": ("taxonomy", "print or draw the sets of games and their members"),
    "suite": ("suites", "write a whole test set, with a manifest"),
    "solve": ("solving", "find and verify a Nash equilibrium of a game file"),
    "bench": ("bench", "time solvers, or pit learning agents against each other, across distributions"),
    "turing": ("turing", "run the Turing Tournament, and get its data and games"),
    "taikun": ("taikun", "train a trader that lies, against adversaries that catch it"),
    "export": ("exporting", "print a run's rows as CSV"),
    "report": ("reporting", "write a run's figures, tables and HTML page"),
}
"""Each subcommand's module in this package, and its line in the help."""


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        arguments = sys.argv[1:]
        _prepare_process()
    try:
        with spelling.for_shell():
            status = _run(list(arguments))
        if sys.stdout:
            sys.stdout.flush()
        return status
    except GamutError as error:
        say(f"gamut: error: {error}")
    except MemoryError:
        say("gamut: error: There is not enough memory. Ask for a smaller game.")
    except BrokenPipeError:
        _discard_output()
        return 0
    except OSError as error:
        _discard_output()
        say(f"gamut: error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
    except KeyboardInterrupt:
        say("gamut: interrupted")
        return 128 + signal.SIGINT
    return 1


def _prepare_process() -> None:
    # Nothing here gains from BLAS threads, and starting them is a good part of NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Leave by an exception, so that temporary files are removed.
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, lambda number, frame: sys.exit(128 + number))
    warnings.showwarning = lambda message, *details, **more: warn(message)


def _discard_output() -> None:
    """Python flushes standard output again as it exits, and would report the same failure with a traceback."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:3], "--help"]
    first = arguments[0] if arguments else "-"
    if first in COMMANDS:
        return int(importlib.import_module(f"gamut.cli.{COMMANDS[first][0]}").run(arguments[1:]))
    if not first.startswith("-"):
        hint = did_you_mean(first, COMMANDS) or " To make a game, use -g NAME; 'gamut --help' says more."
        raise GamutError(f"There is no command {first!r}.{hint}")
    from gamut.cli import generating

    return generating.run(arguments)
