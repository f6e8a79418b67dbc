"""In a worker: calling a user's code so that it can leave no trace in the process."""

import os
import pickle
import traceback
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from gamut.core.errors import GamutError
from gamut.execution.user_code import seed_globals
from gamut.execution.worker_process import CAN_FORK
from gamut.execution.workers import CallFailed, how_it_ended

__all__ = ["CAN_FORK", "isolated"]

Result = TypeVar("Result")

_LONGEST_MESSAGE = 300


def isolated(function: Callable[[], Result], seed: int) -> Result:
    """Seed the global generators and call `function`, in a forked copy of this process where the system can fork.

    The copy's death is raised here as CallFailed, and any exception in it as GamutError.
    """
    if not CAN_FORK:
        seed_globals(seed)
        return function()

    read_end, write_end = os.pipe()
    child_pid = os.fork()
    if child_pid == 0:
        _answer_and_exit(function, seed, write_end)
    os.close(write_end)
    answer = _read_answer(read_end)
    _, wait_status = os.waitpid(child_pid, 0)

    if answer is None:
        status = os.waitstatus_to_exitcode(wait_status)
        raise CallFailed("crash", f"its process {how_it_ended(status)}")
    result: Result
    result, error_message = answer
    if error_message is not None:
        raise GamutError(error_message)
    return result


def _read_answer(read_end: int) -> tuple[Any, str | None] | None:
    """The copy's answer, or None if it died before it had written all of it."""
    with open(read_end, "rb") as pipe:
        try:
            result, error_message = pickle.load(pipe)
        except (EOFError, pickle.UnpicklingError):
            return None
    return result, error_message


def _answer_and_exit(function: Callable[[], object], seed: int, write_end: int) -> NoReturn:
    """In the copy: write `(result, None)` or `(None, error message)`. Whatever happens, never return to the caller."""
    try:
        try:
            seed_globals(seed)  # Only now, since forking reseeds Python's generator.
            answer = pickle.dumps((function(), None))
        except BaseException as error:
            answer = pickle.dumps((None, _one_line(error)))
        with open(write_end, "wb") as pipe:
            pipe.write(answer)
    finally:
        os._exit(0)


def _one_line(error: BaseException) -> str:
    if isinstance(error, GamutError):
        message = str(error)
    else:
        *_, message = traceback.format_exception_only(error)
    return " ".join(message.split())[:_LONGEST_MESSAGE]
