"""A run's database in memory, and the thread that saves a writer's changes as snapshots."""

import contextlib
import signal
import sqlite3
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

_PAUSE_TO_COPYING_TIME = 20
"""The run must wait while its database is copied. With this pause after a save, that takes 5% of its time at most."""
_PAUSE_TO_SAVING_TIME = 3
"""The rest of a save holds nothing up, but a slow disk needs time for others, and for a reader to copy the file."""
_SHORTEST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 60
_ROWS_A_FETCH = 256


class Statement(NamedTuple):
    """SQL that changes the database, and the values of its parameters."""

    sql: str
    values: Sequence[object] = ()


class WorkingCopy:
    """A reader's copy of a run: one moment of it, which nothing changes."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._in_use = threading.Lock()

    def query(self, sql: str, values: Sequence[object] = ()) -> Iterator[tuple[Any, ...]]:
        with self._in_use:
            cursor = self._connection.execute(sql, values)
        while True:
            with self._in_use:
                rows = cursor.fetchmany(_ROWS_A_FETCH)
            yield from rows
            if len(rows) < _ROWS_A_FETCH:
                return

    def change(self, *statements: Statement) -> None:
        """Run all the statements or none."""
        raise TypeError("This run was opened for reading.")

    def save(self) -> None:
        """Return once every change so far is on the disk."""
        raise TypeError("This run was opened for reading.")


class SavedCopy(WorkingCopy):
    """A writer's copy. A change is saved at once, unless the last save was only a moment ago."""

    def __init__(
        self,
        connection: sqlite3.Connection,
        next_snapshot: Callable[[], contextlib.AbstractContextManager[sqlite3.Connection]],
    ) -> None:
        super().__init__(connection)
        self._next_snapshot = next_snapshot
        self._saving = threading.Lock()
        self._saved_changes = 0
        self._copying_seconds = 0.0
        self._failure: Exception | None = None
        self._changed = threading.Event()
        self._closing = threading.Event()
        self._closed = threading.Event()

    def change(self, *statements: Statement) -> None:
        with self._in_use, self._connection:
            self._connection.execute("BEGIN")
            for statement in statements:
                self._connection.execute(statement.sql, statement.values)
        self._changed.set()
        if self._failure:
            raise self._failure

    def save(self) -> None:
        with self._saving:
            with self._in_use:
                if self._connection.total_changes == self._saved_changes:
                    return
            with self._next_snapshot() as snapshot, self._in_use:
                # An interrupt can leave a transaction open, and a backup would wait for it.
                self._connection.rollback()
                changes = self._connection.total_changes
                start = time.monotonic()
                self._connection.backup(snapshot)
                self._copying_seconds = time.monotonic() - start
            self._saved_changes = changes

    @contextlib.contextmanager
    def saving(self) -> Iterator[None]:
        """Save changes as they come, and the last of them however the block ends."""
        with _ending_postponed():
            threading.Thread(target=self._keep_saving, name="gamut-saver", daemon=True).start()
            try:
                yield
            finally:
                self._close()

    def _keep_saving(self) -> None:
        try:
            while not self._closing.is_set():
                self._changed.wait()
                self._changed.clear()
                start = time.monotonic()
                self._try_to_save()
                self._closing.wait(self._pause_after(saving_seconds=time.monotonic() - start))
            self._try_to_save()
        finally:
            self._closed.set()

    def _pause_after(self, saving_seconds: float) -> float:
        pause = max(_PAUSE_TO_COPYING_TIME * self._copying_seconds, _PAUSE_TO_SAVING_TIME * saving_seconds)
        return min(max(pause, _SHORTEST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)

    def _try_to_save(self) -> None:
        try:
            self.save()
            self._failure = None
        except Exception as error:
            self._failure = error

    def _close(self) -> None:
        """A second Ctrl-C or SIGTERM waits for the last save too."""
        interrupt = None
        while not self._closed.is_set():
            try:
                self._closing.set()
                self._changed.set()
                self._closed.wait()
            except (KeyboardInterrupt, SystemExit) as error:
                interrupt = error
        if self._failure:
            raise self._failure
        if interrupt:
            raise interrupt


@contextlib.contextmanager
def _ending_postponed() -> Iterator[None]:
    """A signal that would end a user's program on the spot leaves the block first, and ends it then."""
    received = []

    def leave(number: int, frame: object) -> None:
        received.append(number)
        sys.exit(128 + number)

    endings = []
    if threading.current_thread() is threading.main_thread():
        known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
        endings = [ending for ending in known if signal.getsignal(ending) == signal.SIG_DFL]
    try:
        for ending in endings:
            signal.signal(ending, leave)
        yield
    finally:
        for ending in endings:
            signal.signal(ending, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
