"""Taikun from Python."""

from typing import TYPE_CHECKING, Any

from gamut.benchmarks.experiments import run_and_read
from gamut.benchmarks.taikun.plan import TaikunPlan
from gamut.benchmarks.taikun.settings import Interpretation, adversary_of
from gamut.core.extras import optional
from gamut.core.files import PathLike
from gamut.execution.options import ExecutionOptions

if TYPE_CHECKING:
    import pandas


def taikun_table(
    seeds: int = 5,
    *,
    gullibility: str = "soften",
    contradiction: str = "trade",
    frequency_step: float = 0.1,
    step_size: float = 0.05,
    train_games: int = 1_500_000,
    test_games: int = 100_000,
    out: PathLike | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> "pandas.DataFrame":
    """`gamut taikun table`, with its flags as keywords. Returns every row of the run; without `out`, none is kept."""
    reading, where = (
        Interpretation(gullibility, contradiction, frequency_step, step_size, train_games),
        ExecutionOptions(jobs, scheduler, progress),
    )
    return run_and_read(TaikunPlan(reading, seeds, test_games, seed, where), out, where)


def taikun_env(
    scenario: str = "baseline",
    penalty: str | None = None,
    *,
    gullibility: str = "soften",
    contradiction: str = "trade",
    frequency_step: float = 0.1,
    render_mode: str | None = None,
) -> Any:
    """A Gymnasium environment in which the user's learner is the trader. The penalty is refusal unless named."""
    gymnasium = optional("gymnasium", "The Taikun environment")
    rules = Interpretation(gullibility, contradiction, frequency_step).checked().rules(adversary_of(scenario, penalty))
    spec = gymnasium.envs.registration.EnvSpec("Taikun-v0", f"{__package__}.environment:TaikunEnv")
    return gymnasium.make(spec, rules=rules, render_mode=render_mode).unwrapped
