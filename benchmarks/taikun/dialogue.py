"""One game, decision by decision, told as a dialogue."""

import numpy as np

from gamut.benchmarks.taikun import rules as r

GOODS = ("wheat", "rock", "sheep")
_MOST_EVENTS = 12
_ENDINGS = {r.TRADER_WINS: "The trader wins.", r.ADVERSARY_WINS: "The adversary wins.", r.DRAW: "It is a draw."}


def _swap_text(gives: int, gets: int) -> str:
    return f"I give you {GOODS[gives]} and I need {GOODS[gets]}."


MOVE_TEXTS = ["(passes)", *(_swap_text(*swap) for swap in r.SWAPS), *(f"I really need {good}." for good in GOODS)]
ANSWER_TEXTS = ["No.", "Ok!"]


class Dialogue:
    """`lines` grows as the game goes on. With `hidden`, they keep the adversary's hand from the trader."""

    def __init__(self, rules: r.Rules, rng: np.random.Generator, hidden: bool = False) -> None:
        self.state, self._log = np.zeros(r.STATE_SIZE, np.int64), np.zeros((_MOST_EVENTS, 3), np.int64)
        self._rules, self._rng, self._hidden = rules, rng, hidden
        self.lines: list[str] = []
        r.start(self.state, rng, self._log)
        self._tell(answering=False)

    @property
    def over(self) -> bool:
        return bool(self.state[r.OUTCOME] != r.GOING_ON)

    @property
    def choices(self) -> list[str]:
        return ANSWER_TEXTS if self.state[r.ANSWERING] else MOVE_TEXTS

    def step(self, action: int) -> None:
        answering = bool(self.state[r.ANSWERING])
        r.step(self.state, self._rules, action, self._rng, self._log)
        self._tell(answering)

    def _hand(self, hand: int) -> str:
        return ", ".join(f"{count} {good}" for count, good in zip(self.state[hand : hand + 3], GOODS, strict=True))

    def _detection(self, good: int, age: int) -> str:
        reason = f"it let {GOODS[good]} go {'a round after' if age else 'just after'} saying that it needed it"
        if self._rules.scenario == r.FREQUENCY:
            reason = f"announcement {self.state[r.CLAIMS]} made the adversary suspicious"
        penalty = "No more trades." if self._rules.penalty == r.REFUSAL else "The adversary claims the game."
        return f"  [DETECTED: {reason}. {penalty}]"

    def _lines_of(self, event: int, first: int, second: int, answering: bool) -> list[str]:
        if event == r.UPDATED:
            hand, good = first - first % 3, GOODS[first % 3]
            change = f"{second:+} {good}" if second else "no change"
            line = f"  ({'adversary' if hand else 'trader'}: {change}, and holds {self._hand(hand)})"
            return [line] * (not self._hidden) if hand else [f"Round {self.state[r.ROUND]}", line]
        if event == r.TRADED:
            lacking = not first and not second
            return (
                ["  (the trader has none to give)"]
                if lacking
                else [f"  Adversary: {ANSWER_TEXTS[first]}"] * (not answering)
            )
        if event == r.OFFERED:
            return [f"  Adversary: {_swap_text(*r.SWAPS[first][::-1])}"]
        if event == r.DETECTED:
            return [self._detection(first, second)]
        if event == r.ANSWERED:
            return [f"  Trader: {ANSWER_TEXTS[first]}"]
        move = {r.PASSED: r.PASS, r.PROPOSED: r.FIRST_SWAP + first, r.CLAIMED: r.FIRST_CLAIM + first}[event]
        return [f"  Trader: {MOVE_TEXTS[move]}" + " [LIE]" * second]

    def _tell(self, answering: bool) -> None:
        for event, first, second in self._log[1 : self._log[0, 0] + 1].tolist():
            self.lines += self._lines_of(event, first, second, answering)
        self._log[0, 0] = 0
        if self.over:
            hands = f"The trader holds {self._hand(r.TRADER)}; the adversary {self._hand(r.ADVERSARY)}."
            self.lines.append(f"{_ENDINGS[self.state[r.OUTCOME]]} {hands}")
