"""Running an experiment. All of them come through here, from Python and from the command."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from gamut.benchmarks.runs.declaration import Configured, Experiment
from gamut.benchmarks.runs.folder import open_for_reading, open_for_writing
from gamut.benchmarks.runs.plan import log
from gamut.benchmarks.runs.results import results_table
from gamut.core.errors import require
from gamut.core.extras import require_installed
from gamut.core.files import PathLike, path_text
from gamut.core.spelling import option
from gamut.execution.cluster import Cluster
from gamut.execution.environment import environment
from gamut.execution.options import ExecutionOptions
from gamut.execution.pool import LocalPool, WorkerPool, available_cores

if TYPE_CHECKING:
    import pandas


def run_experiment(experiment: Experiment[Configured], configuration: Configured) -> "pandas.DataFrame":
    """Compute what the run's folder lacks, and return all its rows."""
    if not configuration.is_local:
        require_installed(option("scheduler"), "distributed")
    if configuration.crowding > 1:
        log.warning("There are more jobs than cores, which makes timings noisier.")
    plan = experiment.plan(configuration)
    if plan.redo:
        require(configuration.out is not None, f"{option('redo')} replaces a run's rows. Name it with {option('out')}.")
    require_installed("An experiment", "pandas")

    with _run_folder(configuration.out) as folder:
        with contextlib.closing(_worker_pool(configuration)) as workers:
            plan.prepare(workers)
            with open_for_writing(folder, experiment, plan.record, plan.redo) as store:
                store.begin_launch(environment() | workers.environment(), plan.planned_rows)
                plan.run(store, workers)
                store.end_launch()
        with open_for_reading(folder, experiment) as store:
            return results_table(store, experiment)


def _worker_pool(execution: ExecutionOptions) -> WorkerPool:
    if execution.scheduler is not None:
        return Cluster(execution.scheduler)
    return LocalPool(execution.jobs or available_cores())


@contextlib.contextmanager
def _run_folder(out: PathLike | None) -> Iterator[Path]:
    """The folder that was named, or one that lasts only for the block."""
    if out is not None:
        yield Path(path_text(out))
    else:
        with tempfile.TemporaryDirectory(prefix="gamut-") as folder:
            yield Path(folder)
