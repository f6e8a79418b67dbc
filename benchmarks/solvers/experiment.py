"""The solver benchmark: its function, its rows and its declaration."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gamut.benchmarks.runs.declaration import Command, Experiment
from gamut.benchmarks.runs.game_choice import GivenGames
from gamut.benchmarks.runs.layout import INTEGER, REAL, TEXT, Column, Layout
from gamut.benchmarks.runs.parameter_columns import PARAMETERS
from gamut.benchmarks.runs.plan import Plan
from gamut.benchmarks.runs.running import run_experiment
from gamut.benchmarks.runs.sources import GAME_COLUMNS
from gamut.benchmarks.solvers.configuration import SolverConfiguration
from gamut.core.files import PathLike
from gamut.execution.entrants import Entrants
from gamut.solvers.concepts import Concept
from gamut.solvers.options import Dominance
from gamut.solvers.solution import Solver

if TYPE_CHECKING:
    import pandas

    from gamut.benchmarks.report.declaration import Report

LAYOUT = Layout(
    version=4,
    columns={
        **GAME_COLUMNS,
        "solver": TEXT,
        "status": TEXT,
        "cpu_seconds": REAL,
        "regret": REAL,
        "steps": INTEGER,
        "command": TEXT,
        "cap": REAL,
        "tolerance": REAL,
        "dominance": TEXT,
        "dominance_seconds": REAL,
        "actions_left": TEXT,
        "setup_seconds": REAL,
        "solver_seed": INTEGER,
        "start": TEXT,
        "profile": TEXT,
        "detail": TEXT,
        "version": TEXT,
        "host": TEXT,
        "source": TEXT,
        "gain": REAL,
        "outlier_ratio": REAL,
        "reported_seconds": REAL,
        "traceback": TEXT,
        "output": TEXT,
        "well_supported_regret": REAL,
        "ended_by": TEXT,
        "trace": TEXT,
        "concept": Column("TEXT", default="nash"),
        "welfare": REAL,
        "found": INTEGER,
        "answer": TEXT,
        "pure_equilibria": INTEGER,
        "undominated_actions": INTEGER,
        "payoff_correlation": REAL,
        "potential_distance": REAL,
        PARAMETERS: TEXT,
    },
    key=("source", "instance", "solver"),
    order=("distribution", "source", "instance", "solver"),
    entrant_columns=("solver",),
    failures=("error", "crash"),
)


def bench_solvers(
    solvers: Entrants[Solver] | None = None,
    *,
    suite: PathLike | None = None,
    games: GivenGames | None = None,
    size: str | Sequence[str] | None = None,
    instances: int | None = None,
    files: PathLike | Sequence[PathLike] | None = None,
    cap: float = 60,
    tolerance: float = 1e-6,
    memory: float | None = None,
    dominance: Dominance = "none",
    anytime: bool = False,
    concept: Concept = "nash",
    features: bool = False,
    out: PathLike | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    redo: str | Sequence[str] | None = None,
    retry: str | Sequence[str] | None = None,
    debug: bool = False,
) -> "pandas.DataFrame":
    """`gamut bench solvers`, with its flags as keywords. Returns every row of the run; without `out`, none is kept.

    `solvers` is a list of names and functions, or a dict that labels them. An item of `games` is a name, a dict as in
    a suite's file, or a `Game`.
    """
    configuration = SolverConfiguration(
        solvers=solvers,
        suite=suite,
        games=games,
        size=size,
        instances=instances,
        files=files,
        cap=cap,
        tolerance=tolerance,
        memory=memory,
        dominance=dominance,
        anytime=anytime,
        concept=concept,
        features=features,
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


def _plan(configuration: SolverConfiguration) -> Plan:
    from gamut.benchmarks.solvers.plan import SolverPlan

    return SolverPlan(configuration)


def _report() -> "Report":
    from gamut.benchmarks.solvers.report import REPORT

    return REPORT


EXPERIMENT = Experiment(
    name="solvers",
    title="Solver benchmark",
    configuration=SolverConfiguration,
    function=bench_solvers,
    command=Command(
        words=("bench", "solvers"),
        summary="time equilibrium solvers",
        description="Time solvers, or trace their regret over time, and verify their answers.",
        example="--suite quick --solvers lemke-howson gambit-lcp --cap 5 --out run",
    ),
    layout=LAYOUT,
    plan=_plan,
    report=_report,
)
