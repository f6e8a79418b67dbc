"""Typed parameters: how each is read from the words given for it, described in help, and shown in a header."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, Protocol, TypedDict, TypeVar, Unpack

from gamut.core import spelling
from gamut.core.errors import GamutError

_INTEGER = re.compile(r"[+-]?[0-9]{1,400}")
_REAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def real_text(value: float) -> str:
    """A real as GAMUT writes it: the fewest digits that read back, with an exponent outside 1e-3..1e7."""
    text = repr(float(value))
    if value == 0 or 1e-3 <= abs(value) < 1e7 or not math.isfinite(value):
        return text
    mantissa, _, exponent = text.lstrip("-").partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    power = int(exponent or 0) + len(digits) - len(fraction) - 1
    sign = "-" if value < 0 else ""
    decimals = digits[1:].rstrip("0") or "0"
    return f"{sign}{digits[0]}.{decimals}E{power}"


def number_or_text(word: str) -> int | float | str:
    if _INTEGER.fullmatch(word):
        return int(word)
    return float(word) if _REAL.fullmatch(word) else word


class BadValue(GamutError):
    """A parameter was given something that it does not take."""

    complaint: str
    """What is wrong, as the rest of a sentence that starts with the parameter's name."""


class RandomStream(Protocol):
    """What parameters are drawn from."""

    def long(self, low: int, high: int) -> int: ...

    def uniform(self, low: float, high: float) -> float: ...

    def boolean(self) -> bool: ...


class ParameterOptions(TypedDict, total=False):
    """The keywords of `Parameter`, which its subclasses pass on."""

    default: object
    drawn: bool
    optional: bool
    original: bool


class Parameter:
    """One parameter of a game, a graph, a function or a built-in algorithm.

    `drawn` says whether -random_params supplies it. An `optional` one may stay without a value, and the header then
    omits it. `original` says whether GAMUT 1.0.1 has it.
    """

    def __init__(
        self,
        name: str,
        help: str,
        *,
        default: object = None,
        drawn: bool = True,
        optional: bool = False,
        original: bool = True,
    ) -> None:
        self.name = name
        self.help = help
        self.default = default
        self.drawn = drawn
        self.optional = optional
        self.original = original

    @property
    def accepts(self) -> str:
        """What may be given for it, as a phrase."""
        raise NotImplementedError

    def read(self, values: Sequence[object]) -> object:
        """Its value, from the words that were given for it. Anything but a word stands for a group in brackets."""
        raise NotImplementedError

    def draw(self, stream: RandomStream) -> object:
        """Its value under -random_params, where the owner has no rule of its own."""
        return self.default

    def text(self, value: Any) -> str:
        """How a header shows a value."""
        return str(value)

    def _refuse(self, values: Sequence[object]) -> NoReturn:
        given = " ".join(value if isinstance(value, str) else "[...]" for value in values)
        complaint = f"takes {self.accepts}, but got {repr(given[:80]) if values else 'no value'}."
        error = BadValue(f"{spelling.parameter(self.name)} {complaint}")
        error.complaint = complaint
        raise error

    def _words(self, values: Sequence[object], pattern: re.Pattern[str] | None = None) -> list[str]:
        """One or more words, which all match the pattern."""
        words = [value for value in values if isinstance(value, str) and (not pattern or pattern.fullmatch(value))]
        if not words or len(words) != len(values):
            self._refuse(values)
        return words

    def _word(self, values: Sequence[object], pattern: re.Pattern[str] | None = None) -> str:
        word, *others = self._words(values, pattern)
        if others:
            self._refuse(values)
        return word


class Int(Parameter):
    """An integer in low..high."""

    def __init__(self, name: str, low: int, high: int, help: str, **options: Unpack[ParameterOptions]) -> None:
        super().__init__(name, help, **options)
        self.low, self.high = low, high

    @property
    def accepts(self) -> str:
        return f"an integer in {self.low}..{self.high}"

    def read(self, values: Sequence[object]) -> int:
        value = int(self._word(values, _INTEGER))
        if not self.low <= value <= self.high:
            self._refuse(values)
        return value

    def draw(self, stream: RandomStream) -> int:
        return stream.long(self.low, self.high)


class Real(Parameter):
    """A finite real in low..high."""

    def __init__(self, name: str, low: float, high: float, help: str, **options: Unpack[ParameterOptions]) -> None:
        super().__init__(name, help, **options)
        self.low, self.high = low, high

    @property
    def accepts(self) -> str:
        return f"a number in {self.low:g}..{self.high:g}" if math.isfinite(self.high) else "a finite number"

    def read(self, values: Sequence[object]) -> float:
        value = float(self._word(values, _REAL))
        if not (self.low <= value <= self.high and math.isfinite(value)):
            self._refuse(values)
        return value

    def draw(self, stream: RandomStream) -> float:
        return stream.uniform(self.low, self.high)

    def text(self, value: float) -> str:
        return real_text(value)


class Bool(Parameter):
    """A switch."""

    accepts = "no value, 1 or 0"

    def read(self, values: Sequence[object]) -> bool:
        if list(values) not in ([], ["0"], ["1"]):
            self._refuse(values)
        return list(values) != ["0"]

    def draw(self, stream: RandomStream) -> bool:
        return stream.boolean()

    def text(self, value: bool) -> str:
        return "true" if value else "false"


class Name(Parameter):
    """One word."""

    accepts = "one name"

    def read(self, values: Sequence[object]) -> str:
        return self._word(values)


class Names(Parameter):
    """One or more words."""

    accepts = "one or more names"

    def read(self, values: Sequence[object]) -> tuple[str, ...]:
        return tuple(self._words(values))


Number = TypeVar("Number", int, float)


class _AsTyped(tuple[Number, ...]):
    """Numbers that remember how they were typed, because the header repeats that."""

    words: list[str]


def _as_typed(numbers: Iterable[Number], words: list[str]) -> _AsTyped[Number]:
    typed = _AsTyped(numbers)
    typed.words = words
    return typed


class _Numbers(Parameter):
    def text(self, value: tuple[float, ...]) -> str:
        if isinstance(value, _AsTyped):
            words = value.words
        else:
            words = [real_text(number) if isinstance(number, float) else str(number) for number in value]
        return f"[{', '.join(words)}]"


class IntList(_Numbers):
    """One or more integers, none below `low`."""

    _HIGH = 2**31 - 1

    def __init__(self, name: str, low: int, help: str, **options: Unpack[ParameterOptions]) -> None:
        super().__init__(name, help, **options)
        self.low = low

    @property
    def accepts(self) -> str:
        return f"integers in {self.low}..{self._HIGH}"

    def read(self, values: Sequence[object]) -> tuple[int, ...]:
        words = self._words(values, _INTEGER)
        numbers = _as_typed(map(int, words), words)
        if min(numbers) < self.low or max(numbers) > self._HIGH:
            self._refuse(values)
        return numbers


class RealList(_Numbers):
    """One or more finite reals."""

    accepts = "finite numbers"

    def read(self, values: Sequence[object]) -> tuple[float, ...]:
        words = self._words(values, _REAL)
        numbers = _as_typed(map(float, words), words)
        if not all(map(math.isfinite, numbers)):
            self._refuse(values)
        return numbers
