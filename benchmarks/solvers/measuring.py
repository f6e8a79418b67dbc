"""Adding the games' features to a run's rows. It is a pass of its own, so a finished run can be given them too."""

import contextlib
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from gamut.analysis.features import features_of
from gamut.benchmarks.runs.layout import Row
from gamut.benchmarks.runs.parameter_columns import PARAMETERS, parameters_text
from gamut.benchmarks.runs.plan import log
from gamut.benchmarks.runs.sources import Source
from gamut.benchmarks.runs.store import Store
from gamut.core.errors import GamutWarning, counted
from gamut.core.progress import progress_bar
from gamut.execution.failures import CallFailed, MachineFault
from gamut.execution.options import ExecutionOptions
from gamut.execution.pool import WorkerPool
from gamut.execution.workers import JOB_SHARE, Limits, Worker
from gamut.games.game import contents
from gamut.suites.instance import Instance, game_in

_LIMITS = Limits(wall_seconds=1800, memory_bytes=JOB_SHARE)


class _Task(NamedTuple):
    game: Row
    """The columns that pick its rows."""
    instance: Instance


def add_features(
    store: Store, workers: WorkerPool, games: Iterable[tuple[Source, int]], execution: ExecutionOptions
) -> None:
    """To the rows of these games, each of which is a source and an instance, unless they all have them."""
    lacking = [
        (source, index) for source, index in games if None in store.values("pure_equilibria", _rows_of(source, index))
    ]
    tasks = (
        _Task(_rows_of(source, index), source.game(index, execution.is_local).instance) for source, index in lacking
    )
    faults: list[MachineFault] = []
    measured = 0
    results = workers.run(_job, tasks, on_fault=faults.append)
    with contextlib.closing(results), progress_bar(len(lacking), "games", 0, execution.progress) as bar:
        for game, cells in results:
            bar.update(1)
            if cells:
                store.update(game, cells)
                measured += 1
    log.info(f"Measured the features of {counted(measured, 'game')}.")
    if measured < len(lacking):
        cause = faults[0].cause if faults else "features need a whole table, and the memory to work on it"
        message = f"{counted(len(lacking) - measured, 'game')} could not be measured: {cause}."
        warnings.warn(message, GamutWarning, stacklevel=1)


def _rows_of(source: Source, index: int) -> Row:
    return {"source": source.name, "instance": index}


def _job(task: _Task, worker: Worker) -> tuple[Row, Row | None]:
    try:
        return task.game, worker.call(_cells, task.instance, limits=_LIMITS)
    except CallFailed:
        return task.game, None


def _cells(instance: Instance) -> Row | None:
    """In the worker. The parameters are for the rows of an earlier release, which stored none."""
    game = game_in(instance)
    if not contents(game).has_payoff_array:
        return None
    return {**features_of(game.payoffs)._asdict(), PARAMETERS: parameters_text(game.params)}
