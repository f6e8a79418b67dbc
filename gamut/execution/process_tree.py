"""Starting a worker's processes, and ending them with all that they have started."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import uuid

import psutil

from gamut.execution.worker_process import CAN_FORK, kill_descendants

_PROGRAM = (
    "import json, sys; "
    "sys.path[:] = json.loads(sys.argv[1]); "
    "from gamut.execution.worker_process import main; "
    "main({parent_pid})"
)
_ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "BLIS_NUM_THREADS": "1",
    "NUMBA_NUM_THREADS": "1",
    "NUMEXPR_NUM_THREADS": "1",
    "RAYON_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
_SET_BY_DASK = "MALLOC_TRIM_THRESHOLD_"
"""It makes every large array come fresh from the system, which slows NumPy several times over."""
_MARK = "GAMUT_WORKER"
"""An environment variable by which a tree's processes are found once their supervisor is dead."""
_CLEARING_UP_SECONDS = 10


class ProcessTree:
    """A supervisor, its runner, and their descendants. What they print goes to the descriptor `output`."""

    def __init__(self, output: int) -> None:
        self._mark = uuid.uuid4().hex
        environment = os.environ | _ONE_THREAD | {_MARK: self._mark}
        environment.pop(_SET_BY_DASK, None)
        program = _PROGRAM.format(parent_pid=os.getpid())
        import_path = json.dumps([str(folder) for folder in sys.path])
        self._root = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", program, import_path],  # Unbuffered, so that a crash loses no output.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=output,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the run, which then closes its workers in good order.
        )
        assert self._root.stdin
        assert self._root.stdout
        self.requests, self.replies = self._root.stdin, self._root.stdout

    @property
    def has_lost_its_supervisor(self) -> bool:
        """A supervisor that has cleared up exits by itself, so this means that a signal killed it."""
        status = self._root.poll()
        return status is not None and status < 0

    def working_processes(self) -> list[psutil.Process]:
        """The runner and all that it started."""
        root = psutil.Process(self._root.pid)
        descendants = root.children(recursive=True)
        return descendants if CAN_FORK else [root, *descendants]

    def terminate(self) -> None:
        """Tell the supervisor to kill the runner and its descendants. Where there is no supervisor, do so from here."""
        if not CAN_FORK:
            with contextlib.suppress(psutil.Error):
                kill_descendants(self._root.pid)
        self._root.terminate()
        if CAN_FORK:
            self._root.send_signal(signal.SIGCONT)  # Somebody may have stopped it.

    def kill_orphans(self) -> None:
        """Kill every process that has the tree's mark, until none is left to start another."""
        while orphans := [process for process in psutil.process_iter() if self._is_marked(process)]:
            for orphan in orphans:
                with contextlib.suppress(psutil.Error):
                    orphan.kill()
            _, alive = psutil.wait_procs(orphans, timeout=0.1)
            if len(alive) == len(orphans):
                return  # They are dead, but whoever adopted them has not yet noticed.

    def end(self) -> int:
        """Give the supervisor time to clear up, kill whatever is left, and return its status."""
        self.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._root.wait(_CLEARING_UP_SECONDS)
        if hasattr(os, "killpg"):
            with contextlib.suppress(OSError):
                os.killpg(self._root.pid, signal.SIGKILL)
        status = self._root.wait()
        if self.has_lost_its_supervisor:
            self.kill_orphans()
        for pipe in (self.requests, self.replies):
            with contextlib.suppress(OSError):
                pipe.close()
        return status

    def _is_marked(self, process: psutil.Process) -> bool:
        try:
            return process.environ().get(_MARK) == self._mark
        except psutil.Error:
            return False
