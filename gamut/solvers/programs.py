"""A solver that is a program: it gets a game file, and prints Gambit's `NE,...` line."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import warnings
from pathlib import Path
from typing import IO

import numpy as np

from gamut.execution.workers import CallFailed, how_it_ended
from gamut.games.game import Game
from gamut.outputters.writing import write
from gamut.readers.scanner import number
from gamut.solvers.algorithms import Answer, Loaded

_FORMATS = ("nfg", "gam")
_LINE_START = b"\nNE,"
_BYTES_A_PROBABILITY = 10_000
_BYTES_A_READ = 1 << 16
_ERROR_BYTES_KEPT = 200


def load_program(words: tuple[str, ...], game: Game, folder: str) -> Loaded:
    """`{nfg}` or `{gam}` in a word stands for the game's file. With neither, the .nfg comes on standard input."""
    named_formats = [format for format in _FORMATS if any(_placeholder(format) in word for word in words)]
    for format in named_formats:
        path = _write_game(game, folder, format)
        words = tuple(word.replace(_placeholder(format), path) for word in words)
    standard_input = os.devnull if named_formats else _write_game(game, folder, "nfg")
    return Loaded(lambda: _run(words, standard_input, game.actions))


def _placeholder(format: str) -> str:
    return "{" + format + "}"


def _write_game(game: Game, folder: str, format: str) -> str:
    path = Path(folder, f"game.{format}")
    with warnings.catch_warnings(action="ignore"):
        write(Game(game.payoffs), path)
    return str(path)


def _run(words: tuple[str, ...], standard_input: str, actions: tuple[int, ...]) -> Answer:
    error_tail = bytearray()
    with (
        open(standard_input, "rb") as given,
        subprocess.Popen(
            words,
            stdin=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=sys.platform == "linux",
        ) as process,
    ):
        assert process.stdout is not None
        error_reader = threading.Thread(target=_keep_tail, args=(process.stderr, error_tail), daemon=True)
        error_reader.start()
        line = _first_equilibrium(process.stdout, longest=_BYTES_A_PROBABILITY * sum(actions))
        status = process.wait() if line is None else 0
        _stop(process)
        error_reader.join(timeout=1)

    if line is not None:
        probabilities = np.array([number(word.strip()) for word in line.strip().rstrip(b",").split(b",")])
        return Answer(np.split(probabilities, np.cumsum(actions)[:-1]))

    detail = how_it_ended(status) if status else "the program printed no NE line"
    if complaint := " ".join(error_tail.decode(errors="replace").split()):
        detail += f": {complaint}"
    if status:
        raise CallFailed("crash" if status < 0 else "error", detail)
    return Answer(None, detail=detail)


def _keep_tail(stream: IO[bytes], tail: bytearray) -> None:
    while block := os.read(stream.fileno(), _BYTES_A_READ):
        tail[:] = (tail + block)[-_ERROR_BYTES_KEPT:]


def _first_equilibrium(stream: IO[bytes], longest: int) -> bytes | None:
    """The rest of the first `NE,` line. However much the program prints, only one line is held."""
    pending = b"\n"
    while True:
        block = os.read(stream.fileno(), _BYTES_A_READ)
        pending += block or b"\n"
        _, found, rest = pending.partition(_LINE_START)
        line, line_end, _ = rest.partition(b"\n")
        if line_end or len(line) > longest:
            return line
        if not block:
            return None
        # Without a start of the line, keep only what could be the beginning of one.
        pending = found + rest if found else pending[-len(_LINE_START) :]


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """End the program and its children, and wait for them, which is what adds their CPU time to ours."""
    if sys.platform == "linux":
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        with contextlib.suppress(ChildProcessError):
            while True:
                os.waitpid(-process.pid, 0)
    else:
        process.kill()
        process.wait()
