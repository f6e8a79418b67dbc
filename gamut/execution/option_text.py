"""The options after an entrant's name, such as `eta=0.1,fast`, and sweeps over them, such as `eta=0.1|0.3`."""

import itertools
import math
import re
from typing import NamedTuple

from gamut.core.errors import require

OptionValue = int | float | bool | str | None

MOST_IN_A_SWEEP = 1000

_QUOTED = r"'[^']*'|\"[^\"]*\""
_QUOTED_VALUE = rf"(?:^|(?<=[=|]))\s*(?:{_QUOTED})\s*(?=$|[,|])"
_WITH_OPTIONS = re.compile(r"(?P<name>.*?:)(?P<options>(?:[\w ]*,)*[\w ]+=.*)", re.DOTALL)
_CONSTANTS = {"true": True, "false": False, "none": None}
_INTEGER = re.compile(r"[+-]?[0-9]{1,4000}")
_REAL = re.compile(r"[+-]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?|inf)", re.IGNORECASE)


class Variant(NamedTuple):
    """One entrant of a sweep."""

    text: str
    """As it would be typed alone."""
    swept: str
    """Only the options that are swept, with its values."""


def option_words(text: str) -> list[tuple[str, str | None]]:
    """Each option's name and value as typed. The value is None if there is no `=`.

    Examples
    --------
    >>> option_words("eta=0.1, fast, note='a, b'")
    [('eta', '0.1'), ('fast', None), ('note', "'a, b'")]
    """
    pairs = [pair.partition("=") for pair in _split(text, ",") if pair]
    return [(name.strip(), word.strip() if equals else None) for name, equals, word in pairs]


def natural_value(word: str) -> OptionValue:
    """A number, a truth value or None where the word looks like one and is not in quotes, and otherwise text.

    Examples
    --------
    >>> [natural_value(word) for word in ("3", "1e-3", "true", "None", "fast", "'3'")]
    [3, 0.001, True, None, 'fast', '3']
    """
    if re.fullmatch(_QUOTED, word):
        return word[1:-1]
    if _INTEGER.fullmatch(word):
        return int(word)
    if _REAL.fullmatch(word):
        return float(word)
    return _CONSTANTS.get(word.lower(), word)


def value_text(value: OptionValue) -> str:
    """The one word for a value, which `natural_value` reads back.

    Examples
    --------
    >>> value_text(0.10), value_text("fast"), value_text("3")
    ('0.1', 'fast', "'3'")
    """
    if isinstance(value, str) and natural_value(value) != value:
        return f'"{value}"' if "'" in value else f"'{value}'"
    return str(value)


def variants(entrant: str) -> list[Variant]:
    """Every combination of the values in a sweep, or none if the entrant is no sweep.

    Examples
    --------
    >>> [variant.text for variant in variants("mine:solve:eta=0.1|0.3,k=2")]
    ['mine:solve:eta=0.1,k=2', 'mine:solve:eta=0.3,k=2']
    >>> variants("cmd:./solve --mode:a=1|2")
    []
    """
    match = _WITH_OPTIONS.fullmatch(entrant)
    if not match or entrant.startswith("cmd:"):
        return []
    choices = [_choices(pair, entrant) for pair in _split(match["options"], ",")]
    count = math.prod(map(len, choices))
    if count == 1:
        return []
    require(
        count <= MOST_IN_A_SWEEP, f"A sweep may have {MOST_IN_A_SWEEP:,} entrants, not {count:,}. Use fewer values."
    )

    found = []
    for pairs in itertools.product(*choices):
        swept = [pair.strip() for pair, alternatives in zip(pairs, choices, strict=True) if len(alternatives) > 1]
        found.append(Variant(match["name"] + ",".join(pairs), ",".join(swept)))
    return found


def _choices(pair: str, entrant: str) -> list[str]:
    """From `eta=0.1|0.3`, `eta=0.1` and `eta=0.3`."""
    name, _, values = pair.partition("=")
    words = [word.strip() for word in _split(values, "|")]
    if len(words) == 1:
        return [pair]
    require(all(words), f"The sweep {entrant} has an empty value. Put one on each side of every |.")
    return [f"{name}={word}" for word in words]


def _split(text: str, separator: str) -> list[str]:
    """At each separator that is not within a value in quotes."""
    parts, start = [], 0
    for match in re.finditer(rf"{_QUOTED_VALUE}|(?P<separator>{re.escape(separator)})", text):
        if match["separator"]:
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]
