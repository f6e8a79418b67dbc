"""Processes that run calls under limits, can be killed at any moment, and leave nothing behind.

They are started through `subprocess`, so they work inside Dask's daemonic workers and need no `__main__` guard. This is
the caller's side. What runs inside them is in worker_process.py.
"""

import contextlib
import pickle
import threading
import time
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import psutil

from gamut.core import spelling
from gamut.execution import incidents, resources
from gamut.execution.failures import CallFailed, CallRefused, how_it_ended
from gamut.execution.incidents import Incident
from gamut.execution.meter import JOB_SHARE, NO_LIMITS, POLL_SECONDS, Limits, Meter, usage_of
from gamut.execution.printed import Printed
from gamut.execution.process_tree import ProcessTree
from gamut.execution.worker_process import Failure, Reply

__all__ = ["JOB_SHARE", "CallFailed", "Limits", "Worker"]

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Worker:
    """One process, started on the first call and again after any that killed it. Module state lasts between calls.

    A task is some calls in a row, after `begin_task`. The worker notes the `incidents` that cast doubt on its result.
    """

    def __init__(self, memory_share: float | None = None) -> None:
        self.incidents: list[Incident] = []
        self.closed = False
        self._memory_share = memory_share or resources.memory_share(jobs=1)
        self._tree: ProcessTree | None = None
        self._tree_at_start_of_task: ProcessTree | None = None
        self._printed: Printed | None = None
        self._total_cpu_seconds = 0.0
        """What the process had used by its last reply."""
        self._meter: Meter | None = None
        """The meter of the call in progress, which the thread that enforces limits shares."""
        self._was_starved = False
        self._lock = threading.Lock()

    @property
    def running(self) -> bool:
        """Whether the next call will find the state that the last one left."""
        return self._tree is not None

    def begin_task(self) -> None:
        self.incidents = []
        self._was_starved = False
        self._tree_at_start_of_task = self._tree
        if self._printed:
            self._printed.forget()

    def call(
        self,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        limits: Limits | None = None,
        keep_children: bool = False,
    ) -> Result:
        """Return `function(*arguments)`, computed in the process, where messages spell parameters as they do here.

        The function's GamutError is raised here as CallRefused, and any other failure as CallFailed. If the call
        leaves processes, threads or the like behind, the worker is restarted to be rid of them, unless `keep_children`.
        """
        pickled_call = pickle.dumps((function, arguments))
        tree = self._running_tree()
        meter = Meter(limits or NO_LIMITS, self._memory_share, self._total_cpu_seconds)
        try:
            reply = self._exchange(tree, pickled_call, keep_children, meter)
            self._accept(reply, meter)
        except (CallFailed, CallRefused) as failure:
            self._note_conditions(meter)
            if isinstance(failure, CallFailed):
                self._note_causes(failure, tree, meter)
            if meter.used_up_its_cpu_time:  # Nothing excuses that, short of a pause.
                failure.output = self._tail()
            else:
                failure.output = self.note_failure(f"{failure}\n{failure.traceback}")
            raise
        self._note_conditions(meter)
        result: Result = pickle.loads(reply.pickled_value)
        return result

    def note_failure(self, detail: str) -> str:
        """Look for the machine's part in the task's failure, and return the end of what the task printed.

        `call` does this for the failures that it raises. A job does it for others, such as a wrong answer.
        """
        output = self._tail()
        if incident := incidents.lack_of_disk(f"{detail}\n{output}"):
            self.incidents.append(incident)
        if self._was_starved:
            self.incidents.append(incidents.STARVED)
        return output

    def restart(self) -> int:
        """End the process and all that it started, and return its status. The next call starts another."""
        with self._lock:
            tree, self._tree = self._tree, None
        return tree.end() if tree else 0

    def close(self) -> None:
        """End the process for good. Any thread may do this, and a call in progress then fails."""
        self.closed = True
        self.restart()
        if self._printed:
            self._printed.close()

    def _tail(self) -> str:
        return self._printed.tail() if self._printed else ""

    def _note_conditions(self, meter: Meter) -> None:
        self._was_starved |= meter.was_starved
        if meter.was_paused:
            self.incidents.append(incidents.PAUSED)

    def _note_causes(self, failure: CallFailed, tree: ProcessTree, meter: Meter) -> None:
        if incident := incidents.incident_of_exit(failure.exit_status):
            self.incidents.append(incident)
        if meter.was_held_too_long:
            self.incidents.append(incidents.SIGNALLED)
        if failure.kind == "memory" and tree is self._tree_at_start_of_task:
            self.incidents.append(incidents.INHERITED_MEMORY)

    def _running_tree(self) -> ProcessTree:
        with self._lock:
            if self.closed:
                raise CallFailed("crash", "the worker was closed")
            if self._tree is None:
                self._printed = self._printed or Printed()
                self._total_cpu_seconds = 0.0
                self._tree = ProcessTree(self._printed.pipe)
                threading.Thread(target=self._enforce_limits, args=(self._tree,), daemon=True).start()
            return self._tree

    def _exchange(self, tree: ProcessTree, pickled_call: bytes, keep_children: bool, meter: Meter) -> Reply:
        """Send a request and wait for the reply. Meanwhile the meter's limits are enforced."""
        self._meter = meter
        try:
            pickle.dump((pickled_call, spelling.in_shell(), keep_children), tree.requests)
            tree.requests.flush()
            return Reply(*pickle.load(tree.replies))
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            status = self.restart()
            if meter.breach is not None:
                raise CallFailed(meter.breach.kind, meter.breach.detail, meter.cpu_seconds) from None
            raise CallFailed("crash", how_it_ended(status), meter.cpu_seconds, exit_status=status) from None
        except BaseException:
            self.restart()  # After Ctrl-C the call is still running, and its reply would be taken for the next one's.
            raise
        finally:
            with self._lock:
                self._meter = None

    def _accept(self, reply: Reply, meter: Meter) -> None:
        """Restart the process if it is unfit for another call, and raise the call's failure if it has one."""
        meter.record_reply(reply)
        self._total_cpu_seconds = reply.total_cpu_seconds
        if meter.breach is not None:
            self.restart()
            raise CallFailed(meter.breach.kind, meter.breach.detail, meter.cpu_seconds)

        if reply.outcome == "memory" or reply.has_unwanted_leftovers:
            self.restart()
        if reply.outcome != "ok":
            failure: Failure = pickle.loads(reply.pickled_value)
            raise failure.as_exception(reply.outcome, meter.cpu_seconds)

    def _enforce_limits(self, tree: ProcessTree) -> None:
        """In a thread, for as long as the processes last: poll them, and end them when a call breaks a limit."""
        while self._tree is tree:
            time.sleep(POLL_SECONDS)
            if tree.has_lost_its_supervisor:
                tree.kill_orphans()  # That closes the pipes, which ends any call in progress.
                return
            meter = self._meter
            if meter is not None and meter.is_worth_polling:
                with contextlib.suppress(psutil.Error):
                    self._poll(tree, meter)

    def _poll(self, tree: ProcessTree, meter: Meter) -> None:
        usage = usage_of(tree.working_processes(), meter.most_bytes)
        with self._lock:
            if self._meter is not meter or self._tree is not tree:
                return  # The call ended during the poll.
            if meter.breach is None:
                meter.record_poll(usage)
            if meter.breach is not None:
                tree.terminate()
