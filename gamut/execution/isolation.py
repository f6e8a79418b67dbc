"""In a worker: calling a user's code so that it can leave no trace in the process."""

import os
import pickle
import traceback
from collections.abc import Callable
from typing import TypeVar

from gamut.core.errors import GamutError
from gamut.execution.user_code import seed_globals
from gamut.execution.workers import CallFailed, ending

Result = TypeVar("Result")

CAN_FORK = hasattr(os, "fork")


def isolated(function: Callable[[], Result], seed: int) -> Result:
    """Call it in a forked copy, where the system can fork. Its death is a CallFailed, its error a GamutError."""
    if not CAN_FORK:
        seed_globals(seed)
        return function()
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            try:
                seed_globals(seed)  # Only now, since forking reseeds Python's generator.
                reply = pickle.dumps((True, function()))
            except BaseException as error:
                text = str(error) if isinstance(error, GamutError) else traceback.format_exception_only(error)[-1]
                reply = pickle.dumps((False, " ".join(text.split())[:300]))
            with open(writing, "wb") as pipe:
                pipe.write(reply)
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        try:
            succeeded, value = pickle.load(pipe)
        except (EOFError, pickle.UnpicklingError):
            succeeded, value = False, None
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if not succeeded:
        raise CallFailed("crash", f"its process {ending(status)}") if value is None else GamutError(value)
    result: Result = value
    return result
