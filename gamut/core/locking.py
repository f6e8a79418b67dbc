"""One writer at a time for a folder."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import filelock

from gamut.core.errors import GamutError
from gamut.core.files import make_folder


@contextlib.contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Create the folder and lock it. The system releases the lock however this process ends."""
    make_folder(folder)
    lock = filelock.FileLock(folder / ".lock", timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise GamutError(f"Another process is writing to {folder}. Wait for it, or choose another folder.") from None
    except OSError as error:
        raise GamutError(f"Cannot write in {folder}: {(error.strerror or '').lower()}. Choose another.") from None
    try:
        yield
    finally:
        lock.release()
