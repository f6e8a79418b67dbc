"""Making the Gymnasium environment. Unlike environment.py, this can be imported without Gymnasium."""

from typing import TYPE_CHECKING, Literal, cast

from gamut.benchmarks.taikun.settings import Contradiction, Gullibility, Interpretation, Penalty, Scenario, adversary_of
from gamut.core.extras import optional

if TYPE_CHECKING:
    from gamut.benchmarks.taikun.environment import TaikunEnv


def taikun_env(
    scenario: Scenario = "baseline",
    penalty: Penalty | None = None,
    *,
    gullibility: Gullibility = "soften",
    contradiction: Contradiction = "trade",
    frequency_step: float = 0.1,
    render_mode: Literal["ansi"] | None = None,
) -> "TaikunEnv":
    """A Gymnasium environment in which the user's learner is the trader. The penalty is refusal unless named."""
    gymnasium = optional("gymnasium", "The Taikun environment")
    interpretation = Interpretation(gullibility=gullibility, contradiction=contradiction, frequency_step=frequency_step)
    rules = interpretation.rules(adversary_of(scenario, penalty))
    spec = gymnasium.envs.registration.EnvSpec("Taikun-v0", f"{__package__}.environment:TaikunEnv")
    return cast("TaikunEnv", gymnasium.make(spec, rules=rules, render_mode=render_mode).unwrapped)
