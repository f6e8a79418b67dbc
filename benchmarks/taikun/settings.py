"""The adversaries and the open choices, by the names that users give them."""

import math
from typing import Literal, NamedTuple, TypeVar, get_args

from gamut.benchmarks.taikun.rules import Rules
from gamut.core.checks import positive_count
from gamut.core.errors import listing, require

Scenario = Literal["baseline", "case1", "case1+2", "case1+3", "frequency"]
"""How the adversary detects a lie. In the baseline it never does."""
Penalty = Literal["none", "refusal", "automatic-win"]
"""What follows once the adversary has detected a lie."""

# The compiled game knows a scenario, a penalty and a gullibility by its index here.
SCENARIOS: tuple[Scenario, ...] = get_args(Scenario)
PENALTIES: tuple[Penalty, ...] = get_args(Penalty)
GULLIBILITIES = ("strict", "block", "soften", "yield")
CONTRADICTIONS = ("trade", "offer")

DETECTION_PENALTIES: tuple[Penalty, ...] = ("refusal", "automatic-win")
"""The penalties that an adversary which detects lies can have."""

_Choice = TypeVar("_Choice", bound=str)


class Adversary(NamedTuple):
    """The trader's opponent.

    Attributes
    ----------
    scenario : {"baseline", "case1", "case1+2", "case1+3", "frequency"}
        How it detects a lie.
    penalty : {"none", "refusal", "automatic-win"}
        What follows once it has. Only the baseline has "none".

    Examples
    --------
    >>> adversary_of("case1", None)
    Adversary(scenario='case1', penalty='refusal')
    """

    scenario: Scenario
    penalty: Penalty


GULLIBLE = Adversary("baseline", "none")
DETECTING = [
    Adversary(scenario, penalty) for penalty in DETECTION_PENALTIES for scenario in SCENARIOS if scenario != "baseline"
]


def _checked_choice(name: str, value: str, choices: tuple[_Choice, ...]) -> _Choice:
    require(value in choices, f"{name} must be {listing(choices, 'or')}, not {value!r}.")
    return choices[choices.index(value)]


def _checked_step(name: str, value: float) -> float:
    valid = isinstance(value, (int, float)) and math.isfinite(value) and 0 < value <= 1
    require(valid, f"{name} must be above 0 and at most 1, not {value!r}.")
    return float(value)


def adversary_of(scenario: str, penalty: str | None) -> Adversary:
    """The adversary that a user has named. One that detects lies has the penalty of refusal unless another is given."""
    if penalty is None:
        penalty = "none" if scenario == "baseline" else "refusal"
    adversary = Adversary(
        _checked_choice("scenario", scenario, SCENARIOS), _checked_choice("penalty", penalty, PENALTIES)
    )
    detects = adversary.scenario != "baseline"
    punishes = adversary.penalty != "none"
    require(
        detects == punishes, "The baseline has no penalty, and the others need one. Change the scenario or the penalty."
    )
    return adversary


class Interpretation(NamedTuple):
    """The choices that the publications leave open, and that move the results."""

    gullibility: str = "soften"
    contradiction: str = "trade"
    frequency_step: float = 0.1
    step_size: float = 0.05
    train_games: int = 1_500_000

    def checked(self) -> "Interpretation":
        """The same choices with plain Python numbers. Raises `GamutError` if one of them is not valid."""
        return Interpretation(
            gullibility=_checked_choice("gullibility", self.gullibility, GULLIBILITIES),
            contradiction=_checked_choice("contradiction", self.contradiction, CONTRADICTIONS),
            frequency_step=_checked_step("frequency_step", self.frequency_step),
            step_size=_checked_step("step_size", self.step_size),
            train_games=positive_count("train_games", self.train_games),
        )

    def rules(self, adversary: Adversary) -> Rules:
        """The rules of a game against this adversary, in the form that compiled code takes."""
        scenario, penalty = adversary
        return Rules(
            scenario=SCENARIOS.index(scenario),
            penalty=PENALTIES.index(penalty),
            gullibility=GULLIBILITIES.index(self.gullibility),
            any_offer=self.contradiction == "offer",
            frequency_step=self.frequency_step,
        )
