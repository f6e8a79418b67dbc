"""Running a solver's program, and picking its answers' lines out of all that it prints."""

import itertools
import math
import re
from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats
from gamut.execution.programs import RunningProgram
from gamut.readers.scanner import number
from gamut.solvers.algorithms import Answer

_SECONDS = b"TIME,"
_BYTES_A_PROBABILITY = 10_000


class Line(NamedTuple):
    """One that gives an answer."""

    text: bytes
    """Without its prefix."""
    reported_seconds: float | None
    """The last that came before it."""

    @property
    def numbers(self) -> Floats:
        return np.array([number(word.strip()) for word in self.text.strip().rstrip(b",").split(b",")])


class Invocation:
    """One start of a program whose answers are lines of so many numbers, after a prefix."""

    _program: RunningProgram
    """From when `batches` starts it."""

    def __init__(self, words: tuple[str, ...], standard_input: str, prefix: bytes, number_count: int) -> None:
        self._command = words, standard_input
        self._prefix = prefix
        self._longest_line = _BYTES_A_PROBABILITY * number_count
        self.reported_seconds: float | None = None

    def batches(self) -> Generator[list[Line], None, None]:
        """The lines that were read together. Closing this ends the program."""
        for_us = re.compile(rb"^(?:%b|%b).*" % (self._prefix, _SECONDS), re.MULTILINE)
        self._program = RunningProgram(*self._command)
        with self._program:
            for lines in _lines(self._program.output(), for_us, self._longest_line):
                yield list(self._answer_lines(lines))
            status = self._program.wait()
        if status:
            raise self._program.failure(status)

    def _answer_lines(self, lines: list[bytes]) -> Iterator[Line]:
        for line in lines:
            if line.startswith(self._prefix):
                yield Line(line.removeprefix(self._prefix), self.reported_seconds)
            elif 0 <= (seconds := number(line.removeprefix(_SECONDS).strip())) < math.inf:
                self.reported_seconds = seconds

    def without_an_answer(self) -> Answer:
        """Once it has ended."""
        detail = self._program.with_its_complaint(f"the program printed no {self._prefix.decode().rstrip(',')} line")
        return Answer(None, detail=detail, reported_seconds=self.reported_seconds)


def _lines(blocks: Iterable[bytes], for_us: re.Pattern[bytes], longest: int) -> Iterator[list[bytes]]:
    """Those that are meant for us, as each block makes them whole. However much is printed, little is held."""
    unfinished = b""
    for block in itertools.chain(blocks, [b"\n"]):
        whole, _, unfinished = (unfinished + block).rpartition(b"\n")
        yield for_us.findall(whole)
        if len(unfinished) > longest:
            yield for_us.findall(unfinished)
            unfinished = b"..."  # The rest of it is not the start of a line.
