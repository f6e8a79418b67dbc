"""What the user says of an export, and how recorded values are compared."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from gamut.benchmarks.turing.stage_game import StageGame
from gamut.core.text import folded

Role = Literal["session", "match", "group", "person", "round", "seat"]
"""What a column tells of a choice. Each has a flag of its name."""

Value = float | str
"""A recorded value, in a form in which 1, 1.0 and 1,0 are equal, and so are C and c."""


def value_of(text: str) -> Value:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return folded(text)
    # Python takes 160321_1143, which is how z-Tree names a session, for a number.
    return number if math.isfinite(number) and "_" not in text else folded(text)


class Condition(NamedTuple):
    """COLUMN=VALUE."""

    column: str
    value: str

    def __str__(self) -> str:
        return f"{self.column}={self.value}"


class ImportOptions(NamedTuple):
    """The flags of an import."""

    action: str
    columns: Mapping[Role, Sequence[str]]
    """The columns that were named. Several together may tell one thing, such as a session."""
    app: str | None
    treatment: str | None
    games: Mapping[str, StageGame]
    """The games that may have been played. If there are several, the column `game` must say which."""
    values: Sequence[str]
    """The recorded values, in the order of the actions."""
    row: Condition | None
    """It is true of the row player."""
    payoff: str | None
    """The column that holds a player's payoff in a round."""
    rounds: range | None
    """The rounds to keep."""
    sessions_left_out: Sequence[str]
    lines_left_out: Sequence[Condition]
    study: str | None
    """If given, the data sets are named after it and their session's number."""
