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
from gamut.execution.debugging import DebugPool
from gamut.execution.environment import environment
from gamut.execution.options import ExecutionOptions
from gamut.execution.pool import LocalPool, WorkerPool
from gamut.execution.resources import available_cores, default_jobs, memory_share

if TYPE_CHECKING:
    import pandas

_BYTES_THAT_A_JOB_NEEDS = 400e6
_MOST_ROWS = 10**8
"""So many take tens of gigabytes, on disk and again in the table that a run returns."""


def run_experiment(experiment: Experiment[Configured], configuration: Configured) -> "pandas.DataFrame":
    """Compute what the run's folder lacks, and return all its rows."""
    if not configuration.is_local:
        require_installed(option("scheduler"), "distributed")
    plan = experiment.plan(configuration)
    require(
        plan.planned_rows <= _MOST_ROWS,
        f"This run would have {plan.planned_rows:,} rows, above the limit of {_MOST_ROWS:,}. Ask for fewer.",
    )
    out, redo = configuration.out, plan.redo
    if configuration.debug:
        # No limit holds, and a debugger takes time of its own, so such rows must never join a run's.
        log.info("This is a run for debugging. It starts afresh, and keeps nothing.")
        out, redo = None, ()
    elif redo:
        require(out is not None, f"{option('redo')} replaces a run's rows. Name it with {option('out')}.")
    require_installed("An experiment", "pandas")

    with _run_folder(out) as folder:
        with contextlib.closing(_worker_pool(configuration)) as workers:
            plan.prepare(workers)
            with open_for_writing(folder, experiment, plan.record, redo, plan.record_to_join) as store:
                store.begin_launch(environment() | workers.environment(), plan.planned_rows, plan.grids)
                plan.run(store, workers)
                store.end_launch()
        with open_for_reading(folder, experiment) as store:
            return results_table(store, experiment)


def _worker_pool(execution: ExecutionOptions) -> WorkerPool:
    if execution.debug:
        return DebugPool()
    if execution.scheduler is not None:
        return Cluster(execution.scheduler)
    jobs = execution.jobs or default_jobs()
    if jobs > available_cores():
        log.warning("There are more jobs than cores, which makes timings noisier.")
    if (share := memory_share(jobs)) < _BYTES_THAT_A_JOB_NEEDS:
        log.warning(f"Each job's share of the memory is only {share / 1e6:.0f} MB, which may be too little.")
    return LocalPool(jobs)


@contextlib.contextmanager
def _run_folder(out: PathLike | None) -> Iterator[Path]:
    """The folder that was named, or one that lasts only for the block."""
    if out is not None:
        yield Path(path_text(out))
    else:
        with tempfile.TemporaryDirectory(prefix="gamut-") as folder:
            yield Path(folder)
