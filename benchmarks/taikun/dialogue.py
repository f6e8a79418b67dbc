"""One game, decision by decision, told as a dialogue."""

from typing import assert_never

import numpy as np

from gamut.benchmarks.taikun.events import (
    Announced,
    Answered,
    Detected,
    Event,
    HandChanged,
    Offered,
    Passed,
    Proposed,
    TradeTried,
)
from gamut.benchmarks.taikun.rules import (
    ACCEPT,
    ADVERSARY,
    ADVERSARY_WINS,
    ANNOUNCEMENTS,
    ANSWERING,
    DRAW,
    FIRST_ANNOUNCEMENT,
    FIRST_SWAP,
    FREQUENCY,
    GOING_ON,
    GOOD_COUNT,
    OUTCOME,
    PASS,
    REFUSAL,
    REFUSE,
    ROUND,
    STATE_SIZE,
    SWAPS,
    TRADER,
    TRADER_WINS,
    start,
    step,
)
from gamut.benchmarks.taikun.settings import Rules

GOOD_NAMES = ("wheat", "rock", "sheep")
_ENDINGS = {TRADER_WINS: "The trader wins.", ADVERSARY_WINS: "The adversary wins.", DRAW: "It is a draw."}


def _swap_text(gives: int, gets: int) -> str:
    return f"I give you {GOOD_NAMES[gives]} and I need {GOOD_NAMES[gets]}."


MOVE_TEXTS = [
    "(passes)",
    *(_swap_text(gives, gets) for gives, gets in SWAPS),
    *(f"I really need {name}." for name in GOOD_NAMES),
]
ANSWER_TEXTS = ["No.", "Ok!"]


def _answer_text(accepted: bool) -> str:
    return ANSWER_TEXTS[ACCEPT if accepted else REFUSE]


def _trade_lines(trade: TradeTried) -> list[str]:
    if not trade.trader_had_good:
        return ["  (the trader has none to give)"]
    if trade.proposed_by_trader:
        return [f"  Adversary: {_answer_text(trade.happened)}"]
    return []


class Dialogue:
    """A game whose `lines` grow as it goes on. With `hidden`, they keep the adversary's hand from the trader."""

    def __init__(self, rules: Rules, rng: np.random.Generator, hidden: bool = False) -> None:
        self.state = np.zeros(STATE_SIZE, np.int64)
        self.lines: list[str] = []
        self._rules = rules
        self._rng = rng
        self._hidden = hidden
        events: list[Event] = []
        start(self.state, rng, events)
        self._tell(events)

    @property
    def over(self) -> bool:
        return bool(self.state[OUTCOME] != GOING_ON)

    @property
    def choices(self) -> list[str]:
        """What the trader can say now, in the order of its actions."""
        return ANSWER_TEXTS if self.state[ANSWERING] else MOVE_TEXTS

    def step(self, action: int) -> None:
        """Apply the trader's move or answer, and tell what follows up to its next decision."""
        events: list[Event] = []
        step(self.state, self._rules, action, self._rng, events)
        self._tell(events)

    def _tell(self, events: list[Event]) -> None:
        for event in events:
            self.lines += self._event_lines(event)
        if self.over:
            hands = f"The trader holds {self._hand_text(TRADER)}; the adversary {self._hand_text(ADVERSARY)}."
            self.lines.append(f"{_ENDINGS[self.state[OUTCOME]]} {hands}")

    def _event_lines(self, event: Event) -> list[str]:
        match event:
            case HandChanged():
                return self._hand_change_lines(event)
            case Passed():
                return [f"  Trader: {MOVE_TEXTS[PASS]}"]
            case Proposed():
                return [f"  Trader: {MOVE_TEXTS[FIRST_SWAP + event.swap]}"]
            case Announced():
                line = f"  Trader: {MOVE_TEXTS[FIRST_ANNOUNCEMENT + event.good]}"
                return [f"{line} [LIE]" if event.is_lie else line]
            case Offered():
                trader_gives, trader_gets = SWAPS[event.swap]
                return [f"  Adversary: {_swap_text(gives=trader_gets, gets=trader_gives)}"]
            case Answered():
                return [f"  Trader: {_answer_text(event.accepted)}"]
            case TradeTried():
                return _trade_lines(event)
            case Detected():
                return [self._detection_line(event)]
            case _:
                assert_never(event)

    def _hand_text(self, hand: int) -> str:
        counts = self.state[hand : hand + GOOD_COUNT].tolist()
        return ", ".join(f"{count} {name}" for count, name in zip(counts, GOOD_NAMES, strict=True))

    def _hand_change_lines(self, event: HandChanged) -> list[str]:
        """The trader's hand changes first, so its line comes with the round's heading."""
        change = f"{event.change:+} {GOOD_NAMES[event.good]}" if event.change else "no change"
        news = f"{change}, and holds {self._hand_text(event.hand)}"
        if event.hand == TRADER:
            return [f"Round {self.state[ROUND]}", f"  (trader: {news})"]
        if self._hidden:
            return []
        return [f"  (adversary: {news})"]

    def _detection_line(self, event: Detected) -> str:
        if self._rules.scenario == FREQUENCY:
            reason = f"announcement {self.state[ANNOUNCEMENTS]} made the adversary suspicious"
        else:
            when = "just after" if event.rounds_since == 0 else "a round after"
            reason = f"it let {GOOD_NAMES[event.good]} go {when} saying that it needed it"
        penalty = "No more trades." if self._rules.penalty == REFUSAL else "The adversary claims the game."
        return f"  [DETECTED: {reason}. {penalty}]"
