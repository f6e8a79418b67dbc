"""Running tasks in this very process and thread, where a debugger works. No limit holds here."""

import contextvars
from collections.abc import Callable, Generator, Iterable
from typing import TypeVar, TypeVarTuple

from gamut.core.errors import GamutError
from gamut.execution.failures import CallRefused, MachineFault
from gamut.execution.pool import FaultHandler
from gamut.execution.user_code import unload
from gamut.execution.workers import Limits, Worker

Arguments = TypeVarTuple("Arguments")
Task = TypeVar("Task")
Result = TypeVar("Result")

_DEBUGGING = contextvars.ContextVar("debugging", default=False)


def is_debugging() -> bool:
    """Whether the caller runs in a `DebugWorker`, and so should neither fork nor catch the user's exceptions."""
    return _DEBUGGING.get()


class DebugWorker(Worker):
    """An exception of the user's code is no result here. It goes up to the debugger, with its frames."""

    def call(
        self,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        limits: Limits | None = None,
        keep_children: bool = False,
    ) -> Result:
        token = _DEBUGGING.set(True)
        try:
            return function(*arguments)
        except MachineFault:
            raise
        except GamutError as error:
            if error.__cause__ is None:
                raise CallRefused(str(error)) from None
            users_exception = error.__cause__
        finally:
            _DEBUGGING.reset(token)
        raise users_exception

    def close(self) -> None:
        """There is no process to end, but this one gets back the modules that it had."""
        unload()


class DebugPool:
    """A `WorkerPool` that does one task after another, with a `DebugWorker`."""

    def __init__(self) -> None:
        self._worker = DebugWorker()

    def run(
        self, job: Callable[[Task, Worker], Result], tasks: Iterable[Task], on_fault: FaultHandler | None = None
    ) -> Generator[Result, None, None]:
        for task in tasks:
            yield job(task, self._worker)

    def environment(self) -> dict[str, str]:
        return {}

    def close(self) -> None:
        self._worker.close()
