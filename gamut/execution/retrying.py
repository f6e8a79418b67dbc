"""Doing a task again when the machine, and not the entrant, may have decided how it ended."""

import itertools
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeVar

from gamut.core.errors import GamutError
from gamut.execution.failures import MachineFault
from gamut.execution.incidents import SIGNALLED, system_failure
from gamut.execution.workers import Worker

Result = TypeVar("Result")

_SECONDS_AFTER_A_SIGNAL = 0.5
"""A batch system signals a job's processes one after another. It should have finished before the next try."""


def with_retries(task: Callable[[Worker], Result], worker: Worker) -> Result:
    """Return `task(worker)` from a try with no incident, or from the last that its incidents allow.

    Raises MachineFault if that one's result cannot stand either.
    """
    for tries in itertools.count(1):
        worker.begin_task()
        try:
            result = task(worker)
        except OSError as error:  # Such as no room for a folder, or for another process.
            worker.incidents.append(system_failure(str(error)))
        except MachineFault as fault:
            worker.incidents.append(system_failure(fault.cause))
        except GamutError:
            if not _has_another_try(worker, tries):
                raise
        if not _has_another_try(worker, tries):
            break
        worker.restart()
        if SIGNALLED in worker.incidents:
            time.sleep(_SECONDS_AFTER_A_SIGNAL)

    for incident in worker.incidents:
        if not incident.last_result_stands:
            raise MachineFault(incident.description)
    return result


def _has_another_try(worker: Worker, tries: int) -> bool:
    if worker.closed:
        raise CancelledError
    return any(tries < incident.most_tries for incident in worker.incidents)
