"""A solver that is a program: it gets a game file, and prints Gambit's `NE,...` line, perhaps after `TIME,...`."""

import itertools
import math
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from gamut.core.errors import GamutError
from gamut.core.limits import TooLarge
from gamut.execution.failures import MachineFault
from gamut.execution.programs import RunningProgram
from gamut.games.contents import Contents
from gamut.games.game import Game, contents, game_of
from gamut.outputters.writing import write
from gamut.readers.scanner import number
from gamut.solvers.algorithms import Answer, Loaded, require_table

_FORMATS = ("nfg", "gam", "agg", "json", "npz")
_TABLE_FORMATS = ("nfg", "gam")
_EQUILIBRIUM = b"NE,"
_SECONDS = b"TIME,"
_LINE_FOR_US = re.compile(rb"^(?:%b|%b).*" % (_EQUILIBRIUM, _SECONDS), re.MULTILINE)
_BYTES_A_PROBABILITY = 10_000


def load_program(words: tuple[str, ...], game: Game, folder: str) -> Loaded:
    """A format in a word, such as `{nfg}`, stands for the game's file. With none, the .nfg comes on standard input."""
    named_formats = [format for format in _FORMATS if any(_placeholder(format) in word for word in words)]
    for format in named_formats:
        path = _write_game(game, folder, format)
        words = tuple(word.replace(_placeholder(format), path) for word in words)
    standard_input = os.devnull if named_formats else _write_game(game, folder, "nfg")
    return Loaded(lambda: _run(words, standard_input, game.actions))


def _placeholder(format: str) -> str:
    return "{" + format + "}"


def _write_game(game: Game, folder: str, format: str) -> str:
    """The file has the payoffs alone, with no header or labels."""
    held = contents(game)
    if format in _TABLE_FORMATS:
        require_table(held, f"a .{format} file")
        game = Game(game.payoffs)
    else:
        game = game_of(Contents(held.model, held.scaling, size_limit=held.size_limit))
    path = Path(folder, f"game.{format}")
    try:
        write(game, path)
    except TooLarge:
        raise
    except GamutError as error:
        raise MachineFault(str(error)) from None
    return str(path)


def _run(words: tuple[str, ...], standard_input: str, actions: tuple[int, ...]) -> Answer:
    reported_seconds = equilibrium = None
    with RunningProgram(words, standard_input) as program:
        for line in _lines(program.output(), longest=_BYTES_A_PROBABILITY * sum(actions)):
            if line.startswith(_EQUILIBRIUM):
                equilibrium = line.removeprefix(_EQUILIBRIUM)
                break
            if 0 <= (seconds := number(line.removeprefix(_SECONDS).strip())) < math.inf:
                reported_seconds = seconds
        status = program.wait() if equilibrium is None else 0

    if status:
        raise program.failure(status)
    if equilibrium is None:
        detail = program.with_its_complaint("the program printed no NE line")
        return Answer(None, detail=detail, reported_seconds=reported_seconds)
    probabilities = np.array([number(word.strip()) for word in equilibrium.strip().rstrip(b",").split(b",")])
    return Answer(np.split(probabilities, np.cumsum(actions)[:-1]), reported_seconds=reported_seconds)


def _lines(blocks: Iterable[bytes], longest: int) -> Iterator[bytes]:
    """Those that are meant for us, each as soon as it is whole. However much is printed, only one line is held."""
    unfinished = b""
    for block in itertools.chain(blocks, [b"\n"]):
        whole, _, unfinished = (unfinished + block).rpartition(b"\n")
        yield from _LINE_FOR_US.findall(whole)
        if len(unfinished) > longest:
            yield from _LINE_FOR_US.findall(unfinished)
            unfinished = b"..."  # The rest of it is not the start of a line.
