"""The learning benchmark: its function, its rows and its declaration."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gamut.benchmarks.learning.configuration import LearningConfiguration
from gamut.benchmarks.runs.declaration import Command, Experiment
from gamut.benchmarks.runs.game_choice import GivenGames
from gamut.benchmarks.runs.layout import INTEGER, REAL, TEXT, Column, Layout
from gamut.benchmarks.runs.plan import Plan
from gamut.benchmarks.runs.running import run_experiment
from gamut.benchmarks.runs.sources import GAME_COLUMNS
from gamut.core.files import PathLike
from gamut.execution.entrants import Entrants
from gamut.learners.agent import AgentFactory
from gamut.learners.conditions import Feedback, Noise

if TYPE_CHECKING:
    import pandas

    from gamut.benchmarks.report.declaration import Report

LAYOUT = Layout(
    version=3,
    columns={
        **GAME_COLUMNS,
        "run": INTEGER,
        "row_agent": TEXT,
        "col_agent": TEXT,
        "row_payoff": REAL,
        "col_payoff": REAL,
        "row_frozen_payoff": REAL,
        "col_frozen_payoff": REAL,
        "row_regret": REAL,
        "col_regret": REAL,
        "row_maximin_distance": REAL,
        "col_maximin_distance": REAL,
        "nash_conv": REAL,
        "status": TEXT,
        "detail": TEXT,
        "payoff_min": REAL,
        "payoff_max": REAL,
        "match_seed": INTEGER,
        "command": TEXT,
        "row_curve": TEXT,
        "col_curve": TEXT,
        "source": TEXT,
        "at_fault": TEXT,
        "traceback": TEXT,
        "output": TEXT,
        "row_seat": Column("INTEGER", default=0),
        "welfare": REAL,
        "optimal_share": REAL,
        "cce_gap": REAL,
        "cce_gap_curve": TEXT,
        "nash_conv_curve": TEXT,
    },
    key=("source", "instance", "row_agent", "col_agent", "run"),
    order=("distribution", "source", "instance", "row_agent", "col_agent", "run"),
    entrant_columns=("row_agent", "col_agent"),
    failures=("error", "crash"),
)


def bench_learning(
    agents: Entrants[AgentFactory] | None = None,
    *,
    suite: PathLike | None = None,
    games: GivenGames | None = None,
    size: str | Sequence[str] | None = None,
    instances: int | None = None,
    files: PathLike | Sequence[PathLike] | None = None,
    runs: int = 10,
    rounds: int = 100_000,
    scored: int | None = None,
    feedback: Feedback = "full",
    noise: Noise | None = None,
    cap: float = 600,
    out: PathLike | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    redo: str | Sequence[str] | None = None,
    retry: str | Sequence[str] | None = None,
    debug: bool = False,
) -> "pandas.DataFrame":
    """`gamut bench learning`, with its flags as keywords. Returns every row of the run; without `out`, none is kept.

    `agents` is a list of names and classes, or a dict that labels them. An item of `games` is a name, a dict as in a
    suite's file, or a `Game`.
    """
    configuration = LearningConfiguration(
        agents=agents,
        suite=suite,
        games=games,
        size=size,
        instances=instances,
        files=files,
        runs=runs,
        rounds=rounds,
        scored=scored,
        feedback=feedback,
        noise=noise,
        cap=cap,
        out=out,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        progress=progress,
        redo=redo,
        retry=retry,
        debug=debug,
    )
    return run_experiment(EXPERIMENT, configuration)


def _plan(configuration: LearningConfiguration) -> Plan:
    from gamut.benchmarks.learning.plan import LearningPlan

    return LearningPlan(configuration)


def _report() -> "Report":
    from gamut.benchmarks.learning.report import REPORT

    return REPORT


EXPERIMENT = Experiment(
    name="learning",
    title="Learning benchmark",
    configuration=LearningConfiguration,
    function=bench_learning,
    command=Command(
        words=("bench", "learning"),
        summary="pit learning agents against each other",
        description="Play every ordered pairing of learning agents, self-play included. With more than two players, "
        "one agent of the pairing takes one seat, and the other takes all the rest.",
        example="--suite paper-learning --agents q wolf:epsilon=0.05 --out run",
    ),
    layout=LAYOUT,
    plan=_plan,
    report=_report,
)
