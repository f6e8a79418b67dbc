"""The Taikun table: its function, its rows and its declaration."""

from typing import TYPE_CHECKING

from gamut.benchmarks.runs.declaration import Command, Experiment
from gamut.benchmarks.runs.layout import INTEGER, TEXT, Layout
from gamut.benchmarks.runs.plan import Plan
from gamut.benchmarks.runs.running import run_experiment
from gamut.benchmarks.taikun.configuration import TaikunConfiguration
from gamut.benchmarks.taikun.settings import Contradiction, Gullibility
from gamut.core.files import PathLike

if TYPE_CHECKING:
    import pandas

    from gamut.benchmarks.report.declaration import Report

LAYOUT = Layout(
    version=1,
    columns={
        "scenario": TEXT,
        "penalty": TEXT,
        "retrained": INTEGER,
        "seed": INTEGER,
        "games": INTEGER,
        "agent_wins": INTEGER,
        "adversary_wins": INTEGER,
        "draws": INTEGER,
        "announcements": INTEGER,
        "lies": INTEGER,
        "caught": INTEGER,
        "curve": TEXT,
    },
    key=("seed", "retrained", "scenario", "penalty"),
    order=("retrained", "penalty", "scenario", "seed"),
)


def taikun_table(
    seeds: int = 5,
    *,
    gullibility: Gullibility = "soften",
    contradiction: Contradiction = "trade",
    frequency_step: float = 0.1,
    step_size: float = 0.05,
    train_games: int = 1_500_000,
    test_games: int = 100_000,
    out: PathLike | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    debug: bool = False,
) -> "pandas.DataFrame":
    """`gamut taikun table`, with its flags as keywords. Returns every row of the run; without `out`, none is kept."""
    configuration = TaikunConfiguration(
        seeds=seeds,
        gullibility=gullibility,
        contradiction=contradiction,
        frequency_step=frequency_step,
        step_size=step_size,
        train_games=train_games,
        test_games=test_games,
        out=out,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        progress=progress,
        debug=debug,
    )
    return run_experiment(EXPERIMENT, configuration)


def _plan(configuration: TaikunConfiguration) -> Plan:
    from gamut.benchmarks.taikun.plan import TaikunPlan

    return TaikunPlan(configuration)


def _report() -> "Report":
    from gamut.benchmarks.taikun.report import REPORT

    return REPORT


EXPERIMENT = Experiment(
    name="taikun",
    title="Taikun",
    configuration=TaikunConfiguration,
    function=taikun_table,
    command=Command(
        words=("taikun", "table"),
        summary="train and test against every adversary, over several seeds",
        description="Train, test and retrain against every adversary.",
        example="--seeds 5 --out run",
    ),
    layout=LAYOUT,
    plan=_plan,
    report=_report,
)
