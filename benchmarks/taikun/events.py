"""What can happen in a game, as the rules write it into a log. Goods and swaps are numbered as in `rules`."""

from typing import NamedTuple


class HandChanged(NamedTuple):
    """As a round begins, chance adds to one good of a hand or takes from it."""

    hand: int
    good: int
    change: int


class Passed(NamedTuple):
    """The trader passes."""


class Announced(NamedTuple):
    """The trader says that it needs a good."""

    good: int
    is_lie: bool


class Proposed(NamedTuple):
    """The trader proposes a swap."""

    swap: int


class Offered(NamedTuple):
    """The adversary offers a swap."""

    swap: int


class Answered(NamedTuple):
    """The trader answers the adversary's offer."""

    accepted: bool


class TradeTried(NamedTuple):
    """A swap that the trader has proposed or accepted takes place, or fails."""

    proposed_by_trader: bool
    trader_had_good: bool
    happened: bool


class Detected(NamedTuple):
    """The adversary catches the trader, so many rounds after it announced that good."""

    good: int
    rounds_since: int


Event = HandChanged | Passed | Announced | Proposed | Offered | Answered | TradeTried | Detected

Log = list[Event] | None
"""Where events are appended. Training passes None, and the compiler then leaves the logging out."""
