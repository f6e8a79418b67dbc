"""A position in a text file, with ways to read tokens and long lists of numbers, and errors that name the place."""

import math
import re
import warnings
from collections.abc import Iterator, Sequence

import numpy as np
import orjson

from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, GamutWarning
from gamut.core.limits import check_size, count_text
from gamut.core.spelling import either
from gamut.games.contents import Contents
from gamut.games.labels import Labels
from gamut.games.models import Model, Table, table_size
from gamut.readers.header import described

_BLOCK_BYTES = 1 << 17
_QUOTED_LENGTH = 30
"""How much of a bad token an error repeats."""
_LARGEST_INTEGER = 2**31 - 1
_CALLER_OF_READ = 5
"""A warning's stack level: `finished`, the format's reader, `read_game`, `read`, and then the user's code."""

_SPACE = re.compile(rb"\s*+")
_WORD_OR_PUNCTUATION = re.compile(rb'[{}\[\],"]|[^\s{}\[\],"]*+')
_STRING = re.compile(rb'"(?P<content>(?:[^"\\]++|\\"|\\)*+)"')
_TOKEN = re.compile(rb"\S+")
_TOKEN_END = re.compile(rb"\s|\Z")
_INTEGER = re.compile(rb"[+-]?[0-9]{1,18}")
_DECIMAL = re.compile(rb"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
_FRACTION = re.compile(rb"(?P<numerator>[+-]?[0-9]{1,4000})/(?P<denominator>[0-9]{1,4000})")
_BYTES_OF_JSON_NUMBERS = b"0123456789.eE+- \t\r\n"
_MARKS_OF_NON_INTEGERS = (b".", b"e", b"E", b"/")


def number(token: bytes) -> float:
    """A decimal or a fraction, rounded to the nearest double. NaN if the token is neither."""
    if _DECIMAL.fullmatch(token):
        return float(token)
    fraction = _FRACTION.fullmatch(token)
    if not fraction:
        return math.nan
    try:
        return int(fraction["numerator"]) / int(fraction["denominator"])
    except ArithmeticError:
        return math.nan


def numbers(text: bytes) -> Floats:
    """The numbers between white space, with NaN for any token that is not one."""
    tokens = text.split()
    other_bytes = text.translate(None, delete=_BYTES_OF_JSON_NUMBERS)
    if not other_bytes:
        try:
            # This is several times faster than float(), but stricter: it takes neither `.5` nor `+1`.
            return np.array(orjson.loads(b"[%b]" % b",".join(tokens)), dtype=np.float64)
        except orjson.JSONDecodeError:
            pass
    return np.array([number(token) for token in tokens], dtype=np.float64)


class Scanner:
    """Reads a file's text, held as UTF-8 because numbers are parsed fastest from bytes."""

    def __init__(self, data: bytes, size_limit: int) -> None:
        self.data = data
        self.size_limit = size_limit
        self.position = 0
        self.space = _SPACE
        """What may stand between tokens."""
        self.only_integers = True
        """Whether every payoff so far was written as an integer."""

    @staticmethod
    def decode(piece: bytes) -> str:
        """A piece of `data` as a string, with Unix line ends."""
        return re.sub(r"\r\n?", "\n", piece.decode())

    def error(self, problem: str, position: int | None = None) -> GamutError:
        """An error that names the line and the column of `position`, which by default is the present one."""
        if position is None:
            position = self.position
        lines_above = self.data.count(b"\n", 0, position) or self.data.count(b"\r", 0, position)
        line_start = 1 + max(self.data.rfind(b"\n", 0, position), self.data.rfind(b"\r", 0, position))
        characters_before = len(self.decode(self.data[line_start:position]))
        return GamutError(f"Line {lines_above + 1}, column {characters_before + 1}: {problem}.")

    def unexpected(self, wanted: str) -> GamutError:
        """An error that says what should have come next, and what does."""
        token = self.peek()
        if not token:
            return self.error(f"Expected {wanted}, but the file ends. It may be cut short")
        return self.error(f"Expected {wanted}, but found {self.decode(token)[:_QUOTED_LENGTH]!r}")

    def end_of(self, pattern: re.Pattern[bytes]) -> int:
        """The position after whatever `pattern` matches here."""
        match = pattern.match(self.data, self.position)
        return match.end() if match else self.position

    def peek(self) -> bytes:
        """Skip any space, and give the next word or punctuation mark. It is empty at the end of the file."""
        self.position = self.end_of(self.space)
        return self.data[self.position : self.end_of(_WORD_OR_PUNCTUATION)]

    def take(self, token: bytes) -> bool:
        """Move past `token` if it comes next, and say whether it did."""
        if self.peek() != token:
            return False
        self.position += len(token)
        return True

    def expect(self, *tokens: bytes) -> None:
        """Move past one of `tokens`, which must come next."""
        for token in tokens:
            if self.take(token):
                return
        raise self.unexpected(" or ".join(token.decode() for token in tokens))

    def string(self, what: str) -> str:
        if self.peek() != b'"':
            raise self.unexpected(f"{what} in quotes")
        match = _STRING.match(self.data, self.position)
        if not match:
            raise self.error("This quote is never closed. The file may be cut short")
        self.position = match.end()
        return self.decode(match["content"]).replace('\\"', '"')

    def integer(self, what: str, low: int, high: int = _LARGEST_INTEGER) -> int:
        token = self.peek()
        if not (_INTEGER.fullmatch(token) and low <= int(token) <= high):
            bounds = f"{low} or more" if high == _LARGEST_INTEGER else f"{low}..{high}"
            raise self.unexpected(f"{what} ({bounds})")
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

    def note_spelling(self, payoffs: bytes) -> None:
        """Remember if any of these payoffs is not written as an integer."""
        if self.only_integers and any(mark in payoffs for mark in _MARKS_OF_NON_INTEGERS):
            self.only_integers = False

    def blocks(self, end: int, boundary: re.Pattern[bytes] = _TOKEN_END) -> Iterator[bytes]:
        """The text up to `end`, cut at boundaries. While the caller works on a block, `position` is its start."""
        while self.position < end:
            match = boundary.search(self.data, min(self.position + _BLOCK_BYTES, end), end)
            block_end = match.end() if match else end
            yield self.data[self.position : block_end]
            self.position = block_end

    def checked_table_size(self, actions: Sequence[int]) -> int:
        """The number of payoffs of a game with these actions, which must be within the size limit."""
        size = table_size(actions)
        check_size(size, "The payoff table", self.size_limit)
        return size

    def list_of_numbers(self, count: int, what: str, end: int | None = None) -> Floats:
        """Exactly `count` finite numbers, which fill the file up to `end`. `what` says why that many."""
        if end is None:
            end = len(self.data)
        # A number takes at least a digit and a space. A file too short for them all is only counted, so that no
        # table is allocated for it.
        has_room = 2 * count - 1 <= end - self.position
        if has_room:
            check_size(count, "The payoff table", self.size_limit)
        values = np.empty(count if has_room else 0)
        found = 0
        first_extra_position = None
        for block in self.blocks(end):
            block_values = self._finite_numbers(block, found)
            if found + len(block_values) <= len(values):
                values[found : found + len(block_values)] = block_values
            elif has_room and first_extra_position is None:
                first_extra_position = self.position + _token_at(block, count - found).start()
            self.note_spelling(block)
            found += len(block_values)
        if found != count:
            problem = f"{what} needs {count_text(count)} numbers, but the file has {found:,}"
            cure = "It may be cut short" if found < count else "Correct the size, or remove the extra numbers from here"
            raise self.error(f"{problem}. {cure}", first_extra_position)
        return values

    def _finite_numbers(self, block: bytes, entries_before: int) -> Floats:
        """The numbers of the block that starts at the present position."""
        values = numbers(block)
        finite = np.isfinite(values)
        if finite.all():
            return values
        index = int(finite.argmin())
        token = _token_at(block, index)
        text = self.decode(token.group())
        problem = f"Entry {entries_before + index + 1:,} is {text[:_QUOTED_LENGTH]!r}, not a finite number"
        if "," in text:
            problem += ". Write decimals with a point, and no commas between numbers"
        raise self.error(problem, self.position + token.start())

    def finished(self, model: Model, header: str, labels: Labels | None = None) -> Contents:
        """The game that was read, with warnings for what may have been lost without an error."""
        game = described(model, header, self.only_integers, self.size_limit, labels)
        ends_in_a_digit = self.data[-1:].isdigit()
        if game.origin and ends_in_a_digit:
            problem = "The file lacks the line end that GAMUT writes, so its last payoff may be cut short."
            cure = either(
                shell="'gamut regen' checks it.",
                python="To check it, generate the game again with its params and seed, and compare.",
            )
            warnings.warn(f"{problem} {cure}", GamutWarning, stacklevel=_CALLER_OF_READ)
        # A generated game's large integers came from doubles, and so lose nothing.
        if game.integer and not game.origin and isinstance(model, Table) and np.abs(game.table()).max() >= 2**53:
            problem = "Integers beyond 2^53 were rounded to the nearest double."
            warnings.warn(problem, GamutWarning, stacklevel=_CALLER_OF_READ)
        return game


def _token_at(block: bytes, index: int) -> re.Match[bytes]:
    return list(_TOKEN.finditer(block))[index]
