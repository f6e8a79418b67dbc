"""The options of the learning benchmark."""

from collections.abc import Sequence
from dataclasses import dataclass

from gamut.benchmarks.runs.declaration import Configuration, retry_field
from gamut.benchmarks.runs.game_choice import GameChoice
from gamut.core.errors import GamutError
from gamut.core.options import Flag, cap_field, choice_field, count_field, field
from gamut.core.spelling import option
from gamut.execution.entrants import Entrants
from gamut.execution.failures import FAILURE_KINDS
from gamut.learners.agent import AgentFactory
from gamut.learners.conditions import FEEDBACKS, Feedback, Noise, noise_text

DEFAULT_AGENTS = ("q", "minimax-q", "wolf")
_AGENT_HELP = "NAME[:option=value], module:Class or axelrod:NAME; see 'gamut list learners'"

_NOISE_HELP = (
    "actions=P replaces each action by another with the probability P; payoffs=S adds to each payoff that an agent "
    "sees a normal error of S times the payoff range"
)


@dataclass(frozen=True, kw_only=True)
class LearningConfiguration(Configuration, GameChoice):
    agents: Entrants[AgentFactory] | None = field(
        None, Flag(f"{_AGENT_HELP} (default: {' '.join(DEFAULT_AGENTS)})", "AGENT", many=True)
    )
    runs: int = count_field(10, "matches of each pairing on each game")
    rounds: int = count_field(100_000, "rounds a match", fixed=True)
    scored: int | None = count_field(None, "the last rounds, which make the score (default: a tenth)", fixed=True)
    feedback: Feedback = choice_field(
        "full", "bandit shows each agent only its own action and payoff", FEEDBACKS, fixed=True
    )
    noise: Noise | None = field(None, Flag(_NOISE_HELP, "KIND=LEVEL", many=True), noise_text, fixed=True)
    cap: float = cap_field(600, "a match with your own agent")
    redo: str | Sequence[str] | None = field(
        None, Flag("first delete this agent's rows, as after a change to its code", "LABEL", many=True)
    )
    retry: str | Sequence[str] | None = retry_field("play again the matches that ended so", FAILURE_KINDS)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.scored_rounds > self.rounds:
            raise GamutError(f"{option('scored')} must be an integer in 1..{self.rounds}, the rounds.")

    @property
    def scored_rounds(self) -> int:
        return max(self.rounds // 10, 1) if self.scored is None else self.scored
