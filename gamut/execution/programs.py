"""In a worker: running a user's program, and keeping the end of what it prints."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import IO

from gamut.execution.failures import CallFailed, fatal_signal, how_it_ended, starting_a_process

_BYTES_A_READ = 1 << 16
_BYTES_KEPT = 1000
_BYTES_IN_A_MESSAGE = 200


class RunningProgram:
    """Use it in a `with` block. That ends the program and its children, and prints the end of what they printed."""

    def __init__(self, words: Sequence[str], standard_input: str = os.devnull) -> None:
        with starting_a_process(), open(standard_input, "rb") as given:
            self._process = subprocess.Popen(
                words,
                stdin=given,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=sys.platform == "linux",
            )
        self._output_tail, self._error_tail = bytearray(), bytearray()
        self._readers = [_read_in_background(self._process.stderr, self._error_tail)]

    def __enter__(self) -> "RunningProgram":
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()
        for reader in self._readers:
            reader.join(timeout=1)
        for stream in (self._process.stdout, self._process.stderr):
            assert stream
            stream.close()
        print((self._output_tail + self._error_tail).decode(errors="replace"), end="", file=sys.stderr)

    def output(self) -> Iterator[bytes]:
        """Its standard output, in blocks, as it comes."""
        return _blocks(self._process.stdout, self._output_tail)

    def wait(self) -> int:
        """Return its exit status. Any output that has not been asked for is dropped."""
        self._readers.append(_read_in_background(self._process.stdout, self._output_tail))
        return self._process.wait()

    def with_its_complaint(self, message: str) -> str:
        """After the block: the message, followed by the end of its standard error if there is any."""
        complaint = " ".join(self._error_tail[-_BYTES_IN_A_MESSAGE:].decode(errors="replace").split())
        return f"{message}: {complaint}" if complaint else message

    def failure(self, status: int) -> CallFailed:
        """After the block: the exception for an exit status other than 0."""
        detail = self.with_its_complaint(f"the program {how_it_ended(status)}")
        return CallFailed("crash" if fatal_signal(status) else "error", detail, exit_status=status)

    def _stop(self) -> None:
        """Waiting for the processes is what adds their CPU time to ours."""
        if sys.platform != "linux":
            self._process.kill()
            self._process.wait()
            return
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        with contextlib.suppress(ChildProcessError):
            while True:
                os.waitpid(-self._process.pid, 0)


def _blocks(stream: IO[bytes] | None, tail: bytearray) -> Iterator[bytes]:
    assert stream
    while block := os.read(stream.fileno(), _BYTES_A_READ):
        tail[:] = (tail + block)[-_BYTES_KEPT:]
        yield block


def _read_in_background(stream: IO[bytes] | None, tail: bytearray) -> threading.Thread:
    """Otherwise the program would block once the pipe is full."""

    def read() -> None:
        with contextlib.suppress(OSError, ValueError):  # It is closed if a child that has escaped keeps it open.
            for _ in _blocks(stream, tail):
                pass

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    return reader
