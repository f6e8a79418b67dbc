"""What the text of a cell can mean: one number, a pair of numbers, or either."""

import re
from collections.abc import Sequence

from gamut.core.errors import GamutError

_MINUS_SIGNS = "\N{MINUS SIGN}\N{EN DASH}"
_SIGN = f"[-+{_MINUS_SIGNS}]?"
_EXPONENT = r"(?:[eE][-+]?[0-9]++)?"
_WITH_POINT = rf"{_SIGN}(?:[0-9]++/[0-9]++|(?:[0-9]++\.?[0-9]*+|\.[0-9]++){_EXPONENT})"
_WITH_COMMA = rf"{_SIGN}[0-9]++,[0-9]++{_EXPONENT}"

_NUMBER = re.compile(f"{_WITH_COMMA}|{_WITH_POINT}")
_PAIR_FORMS = (
    # No second payoff starts like the 05 of 2,05.
    re.compile(rf"({_WITH_POINT}),(?!0[0-9])({_WITH_POINT})"),
    re.compile(rf"({_NUMBER.pattern})(?:\s*+;\s*+|\s*+,\s++|\s++,)({_NUMBER.pattern})"),
)
_BRACKETS = ("()", "[]")
_THOUSANDS = re.compile(rf"{_SIGN}[1-9][0-9]{{0,2}}[.,][0-9]{{3}}")
_TO_PLAIN_NUMBER = str.maketrans({",": ".", **dict.fromkeys(_MINUS_SIGNS, "-")})


def is_number(text: str) -> bool:
    """Whether it is a fraction, or a decimal with a point or a comma."""
    return _NUMBER.fullmatch(text) is not None


def as_pair(text: str) -> tuple[str, ...]:
    """The texts of the two payoffs, or none if it is no pair.

    Examples
    --------
    >>> as_pair("3,0"), as_pair("(3, -1/2)"), as_pair("1,5; 2"), as_pair("1,5,2")
    (('3', '0'), ('3', '-1/2'), ('1,5', '2'), ())
    """
    if text[:1] + text[-1:] in _BRACKETS:
        text = text[1:-1].strip()
    for form in _PAIR_FORMS:
        if match := form.fullmatch(text):
            return match.groups()
    return ()


def is_pair(text: str) -> bool:
    return bool(as_pair(text))


def could_be_thousands(text: str) -> bool:
    """Whether it is like 1,500 or 1.500."""
    return _THOUSANDS.fullmatch(text) is not None


def require_clear_marks(numbers: Sequence[str], separator: str | None) -> None:
    """Refuse numbers in which a point or a comma may mark thousands, and not the decimals."""
    with_comma = [number for number in numbers if "," in number]
    with_point = [number for number in numbers if "." in number]
    if with_comma and with_point:
        raise GamutError(
            f"The table has both {with_comma[0]:.30} and {with_point[0]:.30}. Use one decimal mark, and none for "
            "thousands."
        )
    # Spreadsheets separate with semicolons where the decimal mark is a comma.
    doubtful = with_point if with_point and separator == ";" else with_comma
    if doubtful and all(map(could_be_thousands, doubtful)):
        number = doubtful[0]
        raise GamutError(
            f"{number} may be {re.sub('[.,]', '', number)} or a decimal. Write thousands without a mark, or the "
            f"decimal as {number}0."
        )


def plain_numbers(numbers: Sequence[str]) -> bytes:
    """The numbers as a .nfg file would have them."""
    return " ".join(numbers).translate(_TO_PLAIN_NUMBER).encode()
