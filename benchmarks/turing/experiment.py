"""The tournament from Python, and from the command's flags."""

from typing import TYPE_CHECKING, Any

from gamut.benchmarks.experiments import results
from gamut.benchmarks.runs.running import run_folder
from gamut.benchmarks.turing.corpus import empty_field, recorded_field
from gamut.benchmarks.turing.entrants import DEFAULT_DETECTORS, DEFAULT_EMULATORS, entries
from gamut.benchmarks.turing.tournament import Rules, Tournament
from gamut.core.checks import checked_seed
from gamut.core.errors import require
from gamut.core.extras import require_installed
from gamut.core.files import PathLike
from gamut.execution.options import ExecutionOptions

if TYPE_CHECKING:
    import pandas


def tournament_for(
    data: Any,
    test_data: Any,
    emulators: Any,
    detectors: Any,
    stand_in: Any,
    shape: tuple[int | None, int | None, int | None],
    rules: Rules,
    where: ExecutionOptions,
) -> Tournament:
    require_installed("The Turing Tournament", "numba", "sklearn", "pandas", "cloudpickle")
    local, standing = where.checked().scheduler is None, None
    entered = entries("emulator", DEFAULT_EMULATORS if emulators is None else emulators, local)
    entered += entries("detector", DEFAULT_DETECTORS if detectors is None else detectors, local)
    if stand_in is None:
        require(shape == (None,) * 3, "--sessions, --pairs and --rounds go with --stand-in. Data has its own shape.")
        field = recorded_field(data, test_data, where.progress)
    else:
        require(not test_data, "A stand-in's sessions are cross-fitted, so it takes no --test-data.")
        (standing,) = entries("emulator", [stand_in], local)
        sessions, pairs, rounds = (
            usual if each is None else each for each, usual in zip(shape, (10, 8, 24), strict=True)
        )
        field = empty_field(data, standing.label, sessions, pairs, rounds)
    return Tournament(field, entered, standing, rules._replace(seed=checked_seed(rules.seed)), where)


def turing_tournament(
    data: Any,
    *,
    test_data: Any = None,
    emulators: Any = None,
    detectors: Any = None,
    iterations: int = 1000,
    stop_early: bool = True,
    cap: float = 60,
    stand_in: Any = None,
    sessions: int | None = None,
    pairs: int | None = None,
    rounds: int | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> "pandas.DataFrame":
    """`gamut turing run`, with its flags as keywords. Returns every rating; without `out`, none is kept.

    `emulators` and `detectors` are lists of names and classes, or dicts that label them.
    """
    rules, where = Rules(iterations, stop_early, cap, seed), ExecutionOptions(jobs, scheduler, progress)
    tournament = tournament_for(
        data, test_data, emulators, detectors, stand_in, (sessions, pairs, rounds), rules, where
    )
    with run_folder(out) as folder:
        tournament.run(folder)
        return results(folder)
