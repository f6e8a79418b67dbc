"""Typed parameters: how each is read from a flag's values, described in help, and shown in a file's header."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

from gamut.core.errors import GamutError
from gamut.generation.flags import Flags
from gamut.generation.stream import Stream

_INTEGER = re.compile(r"[+-]?[0-9]{1,400}")
_REAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")

FlagValues = Sequence[str | Flags]


def real_text(value: float) -> str:
    """A real as GAMUT writes it: the fewest digits that read back, with an exponent outside 1e-3..1e7."""
    text = repr(float(value))
    if value == 0 or 1e-3 <= abs(value) < 1e7 or not math.isfinite(value):
        return text
    mantissa, _, exponent = text.lstrip("-").partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    power = int(exponent or 0) + len(digits) - len(fraction) - 1
    return f"{'-' if value < 0 else ''}{digits[0]}.{digits[1:].rstrip('0') or '0'}E{power}"


def number_or_text(token: str) -> int | float | str:
    if _INTEGER.fullmatch(token):
        return int(token)
    return float(token) if _REAL.fullmatch(token) else token


class Parameter:
    """One flag of a game, graph or function.

    `drawn`: whether -random_params supplies it. `optional`: it may stay without a value, and the header then omits it.
    `original`: whether GAMUT 1.0.1 has it.
    """

    def __init__(
        self,
        name: str,
        help: str,
        *,
        default: Any = None,
        drawn: bool = True,
        optional: bool = False,
        original: bool = True,
    ) -> None:
        self.name, self.help, self.default = name, help, default
        self.drawn, self.optional, self.original = drawn, optional, original

    @property
    def accepts(self) -> str:
        """What may follow the flag, as a phrase."""
        raise NotImplementedError

    def read(self, values: FlagValues) -> Any:
        raise NotImplementedError

    def draw(self, stream: Stream) -> Any:
        """The value under -random_params, where the owner has no rule of its own."""
        return self.default

    def text(self, value: Any) -> str:
        return str(value)

    def _refuse(self, values: FlagValues) -> NoReturn:
        typed = " ".join(value if isinstance(value, str) else "[...]" for value in values)
        raise GamutError(f"-{self.name} takes {self.accepts}, but got {repr(typed[:80]) if values else 'no value'}.")

    def _tokens(self, values: FlagValues, pattern: re.Pattern[str] | None = None, many: bool = False) -> list[str]:
        tokens = [value for value in values if isinstance(value, str) and (not pattern or pattern.fullmatch(value))]
        if not tokens or len(tokens) != len(values) or (len(tokens) > 1 and not many):
            self._refuse(values)
        return tokens


class Int(Parameter):
    """An integer in low..high."""

    def __init__(self, name: str, low: int, high: int, help: str, **options: Any) -> None:
        super().__init__(name, help, **options)
        self.low, self.high = low, high

    @property
    def accepts(self) -> str:
        return f"an integer in {self.low}..{self.high}"

    def read(self, values: FlagValues) -> int:
        value = int(self._tokens(values, _INTEGER)[0])
        if not self.low <= value <= self.high:
            self._refuse(values)
        return value

    def draw(self, stream: Stream) -> int:
        return stream.long(self.low, self.high)


class Real(Parameter):
    """A finite real in low..high."""

    def __init__(self, name: str, low: float, high: float, help: str, **options: Any) -> None:
        super().__init__(name, help, **options)
        self.low, self.high = low, high

    @property
    def accepts(self) -> str:
        return f"a number in {self.low:g}..{self.high:g}" if math.isfinite(self.high) else "a finite number"

    def read(self, values: FlagValues) -> float:
        value = float(self._tokens(values, _REAL)[0])
        if not (self.low <= value <= self.high and math.isfinite(value)):
            self._refuse(values)
        return value

    def draw(self, stream: Stream) -> float:
        return stream.uniform(self.low, self.high)

    def text(self, value: float) -> str:
        return real_text(value)


class Bool(Parameter):
    """A switch."""

    accepts = "no value, 1 or 0"

    def read(self, values: FlagValues) -> bool:
        if list(values) not in ([], ["0"], ["1"]):
            self._refuse(values)
        return list(values) != ["0"]

    def draw(self, stream: Stream) -> bool:
        return stream.boolean()

    def text(self, value: bool) -> str:
        return "true" if value else "false"


class Name(Parameter):
    """One word."""

    accepts = "one name"

    def read(self, values: FlagValues) -> str:
        return self._tokens(values)[0]


class Names(Parameter):
    """One or more words."""

    accepts = "one or more names"

    def read(self, values: FlagValues) -> list[str]:
        return self._tokens(values, many=True)


class _Typed(tuple[Any, ...]):
    """Numbers that remember how they were typed, because the header repeats that."""

    tokens: list[str]

    @classmethod
    def of(cls, numbers: Iterable[float], tokens: list[str]) -> "_Typed":
        typed = cls(numbers)
        typed.tokens = tokens
        return typed


class _Numbers(Parameter):
    def text(self, value: tuple[float, ...]) -> str:
        if isinstance(value, _Typed):
            return f"[{', '.join(value.tokens)}]"
        return f"[{', '.join(real_text(number) if isinstance(number, float) else str(number) for number in value)}]"


class IntList(_Numbers):
    """One or more integers, none below `low`."""

    _HIGH = 2**31 - 1

    def __init__(self, name: str, low: int, help: str, **options: Any) -> None:
        super().__init__(name, help, **options)
        self.low = low

    @property
    def accepts(self) -> str:
        return f"integers in {self.low}..{self._HIGH}"

    def read(self, values: FlagValues) -> tuple[int, ...]:
        tokens = self._tokens(values, _INTEGER, many=True)
        numbers = _Typed.of(map(int, tokens), tokens)
        if min(numbers) < self.low or max(numbers) > self._HIGH:
            self._refuse(values)
        return numbers


class RealList(_Numbers):
    """One or more finite reals."""

    accepts = "finite numbers"

    def read(self, values: FlagValues) -> tuple[float, ...]:
        tokens = self._tokens(values, _REAL, many=True)
        numbers = _Typed.of(map(float, tokens), tokens)
        if not all(map(math.isfinite, numbers)):
            self._refuse(values)
        return numbers


class Group(Parameter):
    """Flags in brackets, handed down to a graph, function or subgame. One that is omitted is None, and means empty."""

    accepts = "flags in brackets, as [ -flag value ]"

    def __init__(self, name: str, help: str) -> None:
        super().__init__(name, help, optional=True)

    def read(self, values: FlagValues) -> Flags:
        if len(values) != 1 or not isinstance(values[0], Flags):
            self._refuse(values)
        return values[0]

    def text(self, value: Flags | None) -> str:
        return "null" if value is None else f"[ {' '.join(value.tokens)} ]"
