"""An SQLite file that is never changed, only replaced by a whole new one.

SQLite's own journals need locks that reach every process, which a network file system may lack: a reader that sees no
lock takes a live journal for a dead writer's, and undoes or deletes it. A snapshot has no journal and needs no lock.
"""

import contextlib
import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

_MOST_READS = 10
_WAIT_FOR_READERS_SECONDS = 60
_POLL_SECONDS = 0.1
_JOURNAL_ENDINGS = ("-wal", "-journal")
_WAL_INDEX_ENDING = "-shm"
_HEADER_VERSIONS = slice(18, 20)
"""The two bytes of an SQLite file that say which kind of journal it uses."""
_WAL_VERSIONS = b"\x02\x02"
_WITHOUT_LOCKS = "vfs=win32-none" if sys.platform == "win32" else "vfs=unix-none"


def read_snapshot(file: Path, read: Callable[[sqlite3.Connection], Result]) -> Result:
    """Call `read` on the file as it is at one moment. Nothing in its folder is changed or locked.

    NFS ends a read whose file another machine has replaced, so `read` may be called again.
    """
    file = file.resolve()
    for _ in range(_MOST_READS - 1):
        before = _identity(file)
        try:
            return _read_once(file, read)
        except (sqlite3.Error, OSError):
            if before is not None and _identity(file) == before:
                raise
    return _read_once(file, read)


def copy_in_memory(database: sqlite3.Connection) -> sqlite3.Connection:
    """A private copy, which any one thread at a time may use."""
    copy = sqlite3.connect(":memory:", check_same_thread=False)
    try:
        database.backup(copy)
    except BaseException:
        copy.close()
        raise
    return copy


@contextlib.contextmanager
def next_snapshot(file: Path, before_replacing: Callable[[], None]) -> Iterator[sqlite3.Connection]:
    """An empty database, which takes the file's place and permissions if the block succeeds."""
    file = file.resolve()
    draft = file.with_name(f".{file.name}-{os.urandom(6).hex()}.tmp")
    try:
        draft.touch(exist_ok=False)
        _copy_permissions(file, draft)
        with _connected(draft, "mode=rw&nolock=1") as database:
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
            yield database
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        before_replacing()
        _absorb_journal(file)
        _replace(file, draft)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(file.parent)


def remove_drafts(file: Path) -> None:
    """Delete the snapshots that earlier writers did not finish. One that was only paused then cannot finish its own."""
    file = file.resolve()
    for draft in file.parent.glob(f".{file.name}-{'[0-9a-f]' * 12}.tmp"):
        draft.unlink(missing_ok=True)


def _read_once(file: Path, read: Callable[[sqlite3.Connection], Result]) -> Result:
    if not _uses_journal(file):
        with _connected(file, "immutable=1") as database:
            return read(database)

    # Version 1 was written through a journal. Recovery changes the file, so a reader does it on a copy.
    with tempfile.TemporaryDirectory(prefix="gamut-") as folder:
        copy = Path(folder, file.name)
        before = _identity(file)
        shutil.copyfile(file, copy)
        for journal in _journals(file):
            shutil.copyfile(journal, copy.with_name(journal.name))
        if _identity(file) != before:
            raise OSError("it changed while it was being read")
        _recover(copy)
        with _connected(copy, "immutable=1") as database:
            return read(database)


def _journals(file: Path) -> list[Path]:
    possible = [file.with_name(file.name + ending) for ending in _JOURNAL_ENDINGS]
    return [journal for journal in possible if journal.exists()]


def _uses_journal(file: Path) -> bool:
    with file.open("rb") as opened:
        header = opened.read(_HEADER_VERSIONS.stop)
    return header[_HEADER_VERSIONS] == _WAL_VERSIONS or bool(_journals(file))


def _recover(file: Path) -> None:
    """Make the file whole without its journal. Nobody else may be using it."""
    with _connected(file, f"mode=rw&{_WITHOUT_LOCKS}") as database:
        # In exclusive mode, a write-ahead log is read without shared memory.
        database.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE;")


def _absorb_journal(file: Path) -> None:
    """SQLite would apply an old journal to the new file. Merely deleting it first would lose its rows to a kill."""
    if not _journals(file):
        return
    if file.exists():
        _recover(file)
    for ending in (*_JOURNAL_ENDINGS, _WAL_INDEX_ENDING):
        file.with_name(file.name + ending).unlink(missing_ok=True)


def _replace(file: Path, draft: Path) -> None:
    if sys.platform == "win32":
        # Windows does not replace a file that a reader has open.
        deadline = time.monotonic() + _WAIT_FOR_READERS_SECONDS
        while time.monotonic() < deadline:
            with contextlib.suppress(PermissionError):
                draft.replace(file)
                return
            time.sleep(_POLL_SECONDS)
    draft.replace(file)


def _connected(file: Path, parameters: str) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(f"{file.as_uri()}?{parameters}", uri=True))


def _identity(file: Path) -> tuple[int, int, int] | None:
    """What differs once the file is replaced or changed, or None if it cannot be opened just now."""
    try:
        with file.open("rb") as opened:  # NFS may answer a plain stat from its cache, but asks again on opening.
            status = os.fstat(opened.fileno())
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _copy_permissions(old: Path, new: Path) -> None:
    """As far as the file system and this user's rights allow. A new run has no old file."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            status = old.stat()
            os.chown(new, uid=-1, gid=status.st_gid)
            os.chown(new, uid=status.st_uid, gid=-1)
    with contextlib.suppress(OSError):
        shutil.copystat(old, new)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, on the systems that can."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
