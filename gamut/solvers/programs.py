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
_BYTES_A_PROBABILITY = 10_000
_TAIL = 200


def load_program(words: tuple[str, ...], game: Game, folder: str) -> Loaded:
    """`{nfg}` or `{gam}` in a word stands for the game's file. With neither, the .nfg comes on standard input."""
    named = [format for format in _FORMATS if any(f"{{{format}}}" in word for word in words)]
    for format in named or ["nfg"]:
        path = Path(folder, f"game.{format}")
        with warnings.catch_warnings(action="ignore"):
            write(Game(game.payoffs), path)
        words = tuple(word.replace(f"{{{format}}}", str(path)) for word in words)
    return Loaded(lambda: _run(words, os.devnull if named else str(path), game.actions))


def _keep_tail(stream: IO[bytes], tail: bytearray) -> None:
    while block := os.read(stream.fileno(), 1 << 16):
        tail[:] = (tail + block)[-_TAIL:]


def _first_equilibrium(stream: IO[bytes], longest: int) -> bytes | None:
    """The rest of the first `NE,` line. However much the program prints, only one line is held."""
    pending = b"\n"
    while True:
        block = os.read(stream.fileno(), 1 << 16)
        pending += block or b"\n"
        start = pending.find(b"\nNE,")
        end = pending.find(b"\n", start + 1)
        if start >= 0 and (end >= 0 or len(pending) - start > longest):
            return pending[start + 4 : end if end >= 0 else None]
        if not block:
            return None
        pending = pending[start:] if start >= 0 else pending[-3:]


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


def _run(words: tuple[str, ...], standard_input: str, actions: tuple[int, ...]) -> Answer:
    tail = bytearray()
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
        assert process.stdout and process.stderr
        complaints = threading.Thread(target=_keep_tail, args=(process.stderr, tail), daemon=True)
        complaints.start()
        line = _first_equilibrium(process.stdout, _BYTES_A_PROBABILITY * sum(actions))
        status = process.wait() if line is None else 0
        _stop(process)
        complaints.join(1)
    if line is not None:
        values = np.array([number(word.strip()) for word in line.strip().rstrip(b",").split(b",")])
        return Answer(np.split(values, np.cumsum(actions)[:-1]))
    said = " ".join(tail.decode(errors="replace").split())
    if status:
        raise CallFailed("crash" if status < 0 else "error", how_it_ended(status) + f": {said}" * bool(said))
    return Answer(None, detail="the program printed no NE line" + f": {said}" * bool(said))
