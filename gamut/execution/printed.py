"""The end of what a worker's processes print. It comes through a pipe, so no flood of it can fill a disk."""

import os
import threading
import uuid

_BYTES_KEPT = 2000
_BYTES_A_READ = 1 << 16
_CATCHING_UP_SECONDS = 10


class Printed:
    """Give `pipe` to a process as its output.

    A thread reads the pipe and may lag behind. So a moment is marked by writing a mark into the pipe itself.
    """

    def __init__(self) -> None:
        read_end, self.pipe = os.pipe()
        self._forget_mark = uuid.uuid4().hex.encode()
        self._catch_up_mark = uuid.uuid4().hex.encode()
        self._tail = b""
        self._tail_at_the_mark = b""
        self._caught_up = threading.Event()
        self._lock = threading.Lock()
        self._closed = False
        threading.Thread(target=self._read, args=(read_end,), daemon=True).start()

    def forget(self) -> None:
        """Drop all that has been printed so far."""
        self._write(self._forget_mark)

    def tail(self) -> str:
        """The end of all that has been printed since."""
        self._caught_up.clear()
        if self._write(self._catch_up_mark):
            self._caught_up.wait(_CATCHING_UP_SECONDS)
        # A NUL would cut the text short in many programs that read the rows.
        return self._tail_at_the_mark[-_BYTES_KEPT:].decode(errors="replace").replace("\0", "\ufffd")

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                os.close(self.pipe)
            self._closed = True

    def _write(self, mark: bytes) -> bool:
        with self._lock:
            if not self._closed:
                os.write(self.pipe, mark)
            return not self._closed

    def _read(self, read_end: int) -> None:
        while block := os.read(read_end, _BYTES_A_READ):
            _, _, text = (self._tail + block).rpartition(self._forget_mark)
            before, mark, after = text.rpartition(self._catch_up_mark)
            self._tail = (before + after)[-_BYTES_KEPT:]
            if mark:
                self._tail_at_the_mark = before
                self._caught_up.set()
        os.close(read_end)
