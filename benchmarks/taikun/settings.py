"""The adversaries and the open choices, by the names that users give them."""

import math
from typing import NamedTuple

from gamut.benchmarks.taikun.rules import Rules
from gamut.core.checks import positive_count
from gamut.core.errors import listing, require

SCENARIOS = ("baseline", "case1", "case1+2", "case1+3", "frequency")
PENALTIES = ("none", "refusal", "automatic-win")
GULLIBILITIES = ("strict", "block", "soften", "yield")
CONTRADICTIONS = ("trade", "offer")

Adversary = tuple[str, str]
"""A scenario and a penalty."""
GULLIBLE: Adversary = SCENARIOS[0], PENALTIES[0]
DETECTING: list[Adversary] = [(scenario, penalty) for penalty in PENALTIES[1:] for scenario in SCENARIOS[1:]]


def _index(name: str, value: str, known: tuple[str, ...]) -> int:
    require(value in known, f"{name} must be {listing(known, 'or')}, not {value!r}.")
    return known.index(value)


def adversary_of(scenario: str, penalty: str | None) -> Adversary:
    penalty = PENALTIES[scenario != "baseline"] if penalty is None else penalty
    detects, punishes = _index("scenario", scenario, SCENARIOS), _index("penalty", penalty, PENALTIES)
    require(
        bool(detects) == bool(punishes),
        "The baseline has no penalty, and the others need one. Change the scenario or the penalty.",
    )
    return scenario, penalty


class Interpretation(NamedTuple):
    """The choices that the publications leave open, and that move the results."""

    gullibility: str = "soften"
    contradiction: str = "trade"
    frequency_step: float = 0.1
    step_size: float = 0.05
    train_games: int = 1_500_000

    def checked(self) -> "Interpretation":
        _index("gullibility", self.gullibility, GULLIBILITIES)
        _index("contradiction", self.contradiction, CONTRADICTIONS)
        for name in ("frequency_step", "step_size"):
            value = getattr(self, name)
            valid = isinstance(value, (int, float)) and math.isfinite(value) and 0 < value <= 1
            require(valid, f"{name} must be above 0 and at most 1, not {value!r}.")
        games = positive_count("train_games", self.train_games)
        return self._replace(
            train_games=games, frequency_step=float(self.frequency_step), step_size=float(self.step_size)
        )

    def rules(self, adversary: Adversary) -> Rules:
        indices = SCENARIOS.index(adversary[0]), PENALTIES.index(adversary[1]), GULLIBILITIES.index(self.gullibility)
        return Rules(*indices, self.contradiction == "offer", self.frequency_step)
