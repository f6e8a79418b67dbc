"""The Turing Tournament: its function, its rows and its declaration."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gamut.benchmarks.runs.declaration import Command, Experiment
from gamut.benchmarks.runs.layout import BLOB, INTEGER, TEXT, Layout
from gamut.benchmarks.runs.plan import Plan
from gamut.benchmarks.runs.running import run_experiment
from gamut.benchmarks.turing.configuration import Data, DetectorClass, EmulatorClass, TuringConfiguration
from gamut.benchmarks.turing.ratings import ratings_table
from gamut.core.files import PathLike
from gamut.execution.entrants import Entrants

if TYPE_CHECKING:
    import pandas

    from gamut.benchmarks.report.declaration import Report

LAYOUT = Layout(
    version=2,
    columns={"iteration": INTEGER, "detector": TEXT, "ratings": BLOB},
    key=("iteration", "detector"),
    order=("iteration", "detector"),
)


def turing_tournament(
    data: Data,
    *,
    test_data: Data | None = None,
    emulators: Entrants[EmulatorClass] | None = None,
    detectors: Entrants[DetectorClass] | None = None,
    iterations: int = 1000,
    stop_early: bool = True,
    cap: float = 60,
    stand_in: str | EmulatorClass | None = None,
    sessions: int | None = None,
    pairs: int | None = None,
    rounds: int | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    retry: str | Sequence[str] | None = None,
    debug: bool = False,
) -> "pandas.DataFrame":
    """`gamut turing run`, with its flags as keywords. Returns every rating; without `out`, none is kept.

    `emulators` and `detectors` are lists of names and classes, or dicts that label them.
    """
    configuration = TuringConfiguration(
        data=data,
        test_data=test_data,
        emulators=emulators,
        detectors=detectors,
        iterations=iterations,
        stop_early=stop_early,
        cap=cap,
        stand_in=stand_in,
        sessions=sessions,
        pairs=pairs,
        rounds=rounds,
        out=out,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        progress=progress,
        retry=retry,
        debug=debug,
    )
    return run_experiment(EXPERIMENT, configuration)


def _plan(configuration: TuringConfiguration) -> Plan:
    from gamut.benchmarks.turing.plan import TuringPlan

    return TuringPlan(configuration)


def _report() -> "Report":
    from gamut.benchmarks.turing.report import REPORT

    return REPORT


def _announce(table: "pandas.DataFrame") -> Sequence[str]:
    from gamut.benchmarks.turing.announcement import announcement
    from gamut.benchmarks.turing.facts import facts_of

    return announcement(facts_of(table))


EXPERIMENT = Experiment(
    name="turing",
    title="Turing Tournament",
    configuration=TuringConfiguration,
    function=turing_tournament,
    command=Command(
        words=("turing", "run"),
        summary="run the tournament",
        description="Emulators imitate the data, and detectors rate each data set's chance of being human.",
        example="--data montero2022 brocas2025a --emulators ewa ewa:fit=1 memory-k --out run",
    ),
    layout=LAYOUT,
    plan=_plan,
    report=_report,
    unpack=ratings_table,
    announce=_announce,
)
