"""One writer at a time for a folder, on a network file system too.

The system's lock may do nothing there, or be refused. So a writer also claims the folder with a file that names its
process, and touches that file every second to show other machines that it is alive.
"""

import contextlib
import errno
import json
import os
import platform
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import filelock
import psutil

from gamut.core.errors import GamutError
from gamut.core.files import make_folder, write_failure

_HEARTBEAT_SECONDS = 1.0
_SILENCE_SECONDS = 5.0
"""A claim that nobody touches for this long is a dead writer's."""
_POLL_SECONDS = 0.1
_LOCKS_UNSUPPORTED = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)


class _Writer(NamedTuple):
    """What a claim's file says."""

    place: str
    """The machine, its set of process numbers, and the folder. A copy of the folder is another place."""
    pid: int
    started: float


class Claim:
    """This process's right to write in a folder. It is lost if another machine takes a paused writer for dead.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder, sole_writer(Path(folder)) as claim:
    ...     claim.is_held()
    True
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder.absolute() / ".writer"
        self._writer = _Writer(_place(folder), os.getpid(), psutil.Process().create_time())
        self._released = threading.Event()

    def take(self) -> None:
        """Claim the folder, unless a live writer has."""
        if self._file.exists():
            if self._claimant_is_alive():
                raise _taken(self._folder)
            self._file.unlink(missing_ok=True)
        try:
            self._file.touch(exist_ok=False)
        except FileExistsError:
            raise _taken(self._folder) from None
        try:
            self._file.write_text(json.dumps(self._writer))
        except BaseException:
            self._file.unlink()
            raise
        threading.Thread(target=self._beat, name="gamut-heartbeat", daemon=True).start()

    def is_held(self) -> bool:
        """Whether the folder's claim is still this one."""
        return self._claimant() == self._writer

    def release(self) -> None:
        """Give the folder up. If that fails, the next writer finds the claim silent."""
        self._released.set()
        with contextlib.suppress(OSError):
            if self.is_held():
                self._file.unlink()

    def _beat(self) -> None:
        while not self._released.wait(_HEARTBEAT_SECONDS):
            with contextlib.suppress(OSError):
                os.utime(self._file)

    def _claimant(self) -> _Writer | None:
        try:
            return _Writer(*json.loads(self._file.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def _claimant_is_alive(self) -> bool:
        claimant = self._claimant()
        if claimant and claimant.place == self._writer.place:
            try:
                process = psutil.Process(claimant.pid)
                if process.create_time() == claimant.started:
                    return bool(process.status() != psutil.STATUS_ZOMBIE)
            except psutil.NoSuchProcess:
                return False
            except psutil.AccessDenied:
                pass
        return self._has_heartbeat()

    def _has_heartbeat(self) -> bool:
        """The file is watched for a change, since two machines' clocks cannot be compared."""
        deadline = time.monotonic() + _SILENCE_SECONDS
        with contextlib.suppress(FileNotFoundError):
            first_seen = self._last_touched()
            while time.monotonic() < deadline:
                time.sleep(_POLL_SECONDS)
                if self._last_touched() != first_seen:
                    return True
        return False

    def _last_touched(self) -> int:
        with self._file.open("rb") as file:  # NFS may answer a plain stat from its cache, but asks again on opening.
            return os.fstat(file.fileno()).st_mtime_ns


@contextlib.contextmanager
def sole_writer(folder: Path) -> Iterator[Claim]:
    """Create the folder and keep other writers out. A writer that was killed does not keep the next one out."""
    make_folder(folder)
    claim = Claim(folder)
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(_system_lock(folder))
            claim.take()
        except OSError as error:
            raise write_failure(f"in {folder}", error) from None
        held.callback(claim.release)
        yield claim


@contextlib.contextmanager
def _system_lock(folder: Path) -> Iterator[None]:
    # Where there are no locks, filelock would go by whether the file exists, and it does after any earlier run.
    lock = filelock.FileLock(folder / ".lock", timeout=0, fallback_to_soft=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise _taken(folder) from None
    except OSError as error:
        if error.errno not in _LOCKS_UNSUPPORTED:
            raise
    try:
        yield
    finally:
        lock.release()


def _taken(folder: Path) -> GamutError:
    return GamutError(f"Another process is writing to {folder}. Wait for it, or choose another folder.")


def _place(folder: Path) -> str:
    try:
        namespace = os.readlink("/proc/self/ns/pid")  # Containers may share a machine's name, but not its processes.
    except OSError:
        namespace = ""
    return f"{platform.node()} {namespace} {folder.resolve()}"
