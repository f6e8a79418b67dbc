"""A position in a text file, with ways to read tokens and long runs of numbers, and errors that name the place."""

import math
import re
import warnings
from collections.abc import Iterator, Sequence

import numpy as np
import orjson

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, GamutWarning
from gamut.core.limits import check_size, count_text
from gamut.games.game import Contents
from gamut.games.labels import Labels
from gamut.games.models import Model, Table, table_size
from gamut.readers.header import described

_BLOCK = 1 << 17
_SPACE = re.compile(rb"\s*+")
_WORD = re.compile(rb'[{}\[\],"]|[^\s{}\[\],"]*+')
_STRING = re.compile(rb'"((?:[^"\\]++|\\"|\\)*+)"')
_TOKEN = re.compile(rb"\S+")
_BREAK = re.compile(rb"\s|\Z")
_DECIMAL = re.compile(rb"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
_FRACTION = re.compile(rb"([+-]?[0-9]{1,4000})/([0-9]{1,4000})")
_JSON_BYTES = b"0123456789.eE+- \t\r\n"


def number(token: bytes) -> float:
    """A decimal or a fraction, rounded to the nearest double. NaN if the token is neither."""
    if _DECIMAL.fullmatch(token):
        return float(token)
    if fraction := _FRACTION.fullmatch(token):
        try:
            return int(fraction[1]) / int(fraction[2])
        except ArithmeticError:
            pass
    return math.nan


def numbers(text: bytes) -> Floats:
    """The numbers between white space, with NaN for any token that is not one."""
    tokens = text.split()
    if not text.translate(None, _JSON_BYTES):
        try:
            # Several times faster than float(), but stricter: it takes neither `.5` nor `+1`.
            return np.array(orjson.loads(b"[%b]" % b",".join(tokens)), dtype=np.float64)
        except orjson.JSONDecodeError:
            pass
    return np.array([number(token) for token in tokens], dtype=np.float64)


class Scanner:
    def __init__(self, data: bytes, position: int, size_limit: int) -> None:
        self.data, self.position, self.size_limit = data, position, size_limit
        self.space = _SPACE
        """What may stand between tokens."""
        self.only_integers = True
        """Whether every payoff so far was written as an integer."""

    @staticmethod
    def decode(text: bytes) -> str:
        try:
            decoded = text.decode()
        except UnicodeDecodeError:
            decoded = text.decode("cp1252", errors="replace")  # Latin-1, as Windows extends it.
        return re.sub(r"\r\n?", "\n", decoded)

    def error(self, problem: str, position: int | None = None) -> GamutError:
        end = self.position if position is None else position
        line = 1 + (self.data.count(b"\n", 0, end) or self.data.count(b"\r", 0, end))
        column = end - max(self.data.rfind(b"\n", 0, end), self.data.rfind(b"\r", 0, end))
        return GamutError(f"Line {line}, column {column}: {problem}.")

    def unexpected(self, wanted: str) -> GamutError:
        token = self.peek()
        found = f"found {self.decode(token[:30])!r}" if token else "the file ends. It may be cut short"
        return self.error(f"Expected {wanted}, but {found}")

    def _end_of(self, pattern: re.Pattern[bytes]) -> int:
        match = pattern.match(self.data, self.position)
        return match.end() if match else self.position

    def peek(self) -> bytes:
        """The next word or punctuation mark; empty at the end."""
        self.position = self._end_of(self.space)
        return self.data[self.position : self._end_of(_WORD)]

    def take(self, token: bytes) -> bool:
        found = self.peek() == token
        self.position += len(token) * found
        return found

    def expect(self, *tokens: bytes) -> None:
        if not any(map(self.take, tokens)):
            raise self.unexpected(" or ".join(token.decode() for token in tokens))

    def string(self, what: str) -> str:
        if self.peek() != b'"':
            raise self.unexpected(f"{what} in quotes")
        match = _STRING.match(self.data, self.position)
        if not match:
            raise self.error("This quote is never closed. The file may be cut short")
        self.position = match.end()
        return self.decode(match[1]).replace('\\"', '"')

    def integer(self, what: str, low: int, high: int = 2**31 - 1) -> int:
        token = self.peek()
        if not (re.fullmatch(rb"[+-]?[0-9]{1,18}", token) and low <= int(token) <= high):
            raise self.unexpected(f"{what} ({low} or more)" if high == 2**31 - 1 else f"{what} ({low}..{high})")
        self.position += len(token)
        return int(token)

    def payoff(self) -> float:
        token = self.peek()
        value = number(token)
        if not math.isfinite(value):
            raise self.unexpected("a finite payoff")
        self.note_spelling(token)
        self.position += len(token)
        return value

    def note_spelling(self, text: bytes) -> None:
        self.only_integers = self.only_integers and not any(mark in text for mark in (b".", b"e", b"E", b"/"))

    def blocks(self, end: int, boundary: re.Pattern[bytes] = _BREAK) -> Iterator[bytes]:
        """The text up to `end`, cut at boundaries. While a block is out, `position` is its start."""
        while self.position < end:
            match = boundary.search(self.data, min(self.position + _BLOCK, end), end)
            stop = match.end() if match else end
            yield self.data[self.position : stop]
            self.position = stop

    def table_of(self, actions: Sequence[int]) -> int:
        """The number of payoffs of a game of this size, if that is within the limit."""
        size = table_size(actions)
        check_size(size, "The payoff table", self.size_limit)
        return size

    def run_of_numbers(self, count: int, what: str, end: int | None = None) -> Floats:
        """Exactly `count` finite numbers, which fill the file up to `end`. `what` says why that many."""
        end = len(self.data) if end is None else end
        # A file that is too short for its size is only counted, so that no table is allocated for it.
        fits = 2 * count <= end - self.position + 1
        if fits:
            check_size(count, "The payoff table", self.size_limit)
        values, found, excess = np.empty(count * fits), 0, None
        for block in self.blocks(end):
            some = numbers(block)
            bad = np.flatnonzero(~np.isfinite(some))
            if len(bad):
                place, token = self._token(block, int(bad[0]))
                cure = " Write decimals with a point, and no commas between numbers" if "," in token else ""
                raise self.error(
                    f"Entry {found + bad[0] + 1:,} is {token[:30]!r}, not a finite number.{cure}".rstrip("."), place
                )
            if found + len(some) <= len(values):
                values[found : found + len(some)] = some
            elif fits and excess is None:
                excess = self._token(block, count - found)[0]
            self.note_spelling(block)
            found += len(some)
        if found != count:
            cure = "It may be cut short" if found < count else "Correct the size, or remove the extra numbers from here"
            raise self.error(f"{what} needs {count_text(count)} numbers, but the file has {found:,}. {cure}", excess)
        return values

    def finished(self, model: Model, header: str, labels: Labels | None = None) -> Contents:
        """The game that was read, with warnings for what may have been lost without an error."""
        game = described(model, header, self.only_integers, self.size_limit, labels)
        if game.origin and self.data[-1:].isdigit():
            message = "The file lacks the line end that GAMUT writes, so its last payoff may be cut short."
            warnings.warn(f"{message} 'gamut regen' checks it.", GamutWarning, stacklevel=5)
        # A generated game's large integers came from doubles, and so lose nothing.
        if game.integer and not game.origin and isinstance(model, Table) and np.abs(game.table()).max() >= 2**53:
            warnings.warn("Integers beyond 2^53 were rounded to the nearest double.", GamutWarning, stacklevel=5)
        return game

    def _token(self, block: bytes, index: int) -> tuple[int, str]:
        match = next(match for position, match in enumerate(_TOKEN.finditer(block)) if position == index)
        return self.position + match.start(), self.decode(match[0])
