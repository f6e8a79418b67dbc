"""In a worker: calling a user's code so that it can leave no trace in the process."""

import os
import pickle
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from gamut.execution.debugging import is_debugging
from gamut.execution.failures import CallFailed, how_it_ended, starting_a_process
from gamut.execution.user_code import seed_globals
from gamut.execution.worker_process import CAN_FORK, Outcome, described, die_with_parent

Result = TypeVar("Result")


def isolated(function: Callable[[], Result], seed: int) -> Result:
    """Seed the global generators and call `function`, in a forked copy of this process where the system can fork.

    The copy's death or exception is raised here as `Worker.call` would raise it.
    """
    if not CAN_FORK or is_debugging():
        seed_globals(seed)
        return function()

    with starting_a_process():
        read_end, write_end = os.pipe()
        child_pid = os.fork()
    if child_pid == 0:
        _answer_and_exit(function, seed, write_end)
    os.close(write_end)
    answer = _read_answer(read_end)
    _, wait_status = os.waitpid(child_pid, 0)

    if answer is None:
        status = os.waitstatus_to_exitcode(wait_status)
        raise CallFailed("crash", f"its process {how_it_ended(status)}", exit_status=status)
    outcome, value = answer
    if outcome != "ok":
        raise value.as_exception(outcome)
    result: Result = value
    return result


def _read_answer(read_end: int) -> tuple[Outcome, Any] | None:
    """The copy's answer, or None if it died before it had written all of it."""
    with open(read_end, "rb") as pipe:
        try:
            outcome, value = pickle.load(pipe)
        except (EOFError, pickle.UnpicklingError):
            return None
    return outcome, value


def _answer_and_exit(function: Callable[[], object], seed: int, write_end: int) -> NoReturn:
    """In the copy: write the outcome, and the result or the `Failure`. Whatever happens, never return to the caller."""
    try:
        try:
            die_with_parent()
            seed_globals(seed)  # Only now, since forking reseeds Python's generator.
            answer = pickle.dumps(("ok", function()))
        except BaseException as error:
            answer = pickle.dumps(described(error))
        with open(write_end, "wb") as pipe:
            pipe.write(answer)
    finally:
        os._exit(0)
