"""An agent's place in some matches, and what the matches need of any kind of agent."""

import abc
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from gamut.core.arrays import Floats
from gamut.learners.conditions import Conditions

if TYPE_CHECKING:
    from gamut.learners.kernel import Update
    from gamut.learners.stages import Stage
    from gamut.learners.stages.tables import Tables

BANDIT_HIDES = "which bandit feedback hides"


class Place(NamedTuple):
    """One player in matches that are played side by side."""

    player: int
    stage: "Stage"
    seeds: Sequence[int]
    rounds: int
    conditions: Conditions

    @property
    def players(self) -> int:
        return len(self.stage.actions)

    @property
    def actions(self) -> int:
        return self.stage.actions[self.player]

    @property
    def other_actions(self) -> int:
        """The number of the others' profiles, or 0 if the game has no table."""
        return math.prod(self.stage.actions) // self.actions if self.stage.tables else 0

    @property
    def tables(self) -> "Tables":
        """Only for a place that has no `reason_to_hide` them."""
        assert self.stage.tables
        return self.stage.tables

    @property
    def reason_to_hide(self) -> str | None:
        """Why the agent is shown neither tables nor the number of the others' profile, as the end of a sentence."""
        if self.conditions.feedback == "bandit":
            return BANDIT_HIDES
        return None if self.stage.tables else "which a game too large for a table does not show"


class Seated(abc.ABC):
    """An agent in its place."""

    update: "Update"
    memory_slots: int = 0
    options: Sequence[float] = ()
    epsilon: float = 0.0
    beta: float = 0.0
    """These two set its exploration, as in `state.PLAYER_RECORD`."""
    chooses_in_python: bool = False
    sees_scaled: bool = False
    """Whether it is shown payoffs in -1..1, rather than in the game's own units."""
    reacts: bool = False
    """Whether its policy is known to be a reaction to the last round."""

    @abc.abstractmethod
    def begin(self, state: Floats) -> None:
        """Fill in its state for the first round. The array stays its own."""
