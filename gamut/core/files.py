"""Writing files so that a failure loses nothing: to a temporary file first, then a rename."""

import contextlib
import errno
import os
import re
import stat
import sys
from collections.abc import Iterator
from typing import BinaryIO

from gamut.core.errors import GamutError, require

PathLike = str | os.PathLike[str]

_STANDARD_OUTPUT = ("-", "/dev/stdout")
_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/([0-9]{1,9})")


def is_standard_output(path: PathLike) -> bool:
    return os.fspath(path) in _STANDARD_OUTPUT


def path_text(path: PathLike) -> str:
    """The path as a string, refusing what cannot be one."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    require(isinstance(name, str) and name and "\0" not in name, f"{name!r} is not a file name. Give a path.")
    return name


def unreadable(path: PathLike, error: OSError) -> GamutError:
    return GamutError(f"Cannot read {path}: {(error.strerror or str(error)).lower()}. Check the path.")


def require_known_version(version: object, latest: int, what: object) -> None:
    known = isinstance(version, int) and version <= latest
    require(known, f"A later version of this package wrote {what}. Upgrade to use it.")


def require_folder(path: PathLike) -> None:
    """Refuse a file in a folder that does not exist, before the work that would fill it."""
    name = path_text(path)
    if not (is_standard_output(name) or os.path.isdir(os.path.dirname(name) or ".")):
        raise GamutError(f"Cannot write {name}: {_explain(FileNotFoundError(errno.ENOENT, ''))}")


def make_folder(path: PathLike) -> None:
    try:
        os.makedirs(path_text(path), exist_ok=True)
    except FileExistsError:
        raise GamutError(f"{path} is a file, not a folder. Choose another name.") from None
    except OSError as error:
        raise GamutError(f"Cannot create the folder {path}: {_explain(error)}") from None


@contextlib.contextmanager
def output(path: PathLike) -> Iterator[BinaryIO]:
    """Open `path` for writing. A file changes only if the block succeeds; pipes and devices are written directly."""
    name = path_text(path)
    try:
        with _open(name) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise GamutError(f"Cannot write {name}: {_explain(error)}") from None


def _explain(error: OSError) -> str:
    cures = {
        errno.ENOENT: "its folder does not exist. Create it, or choose another.",
        errno.ENOSPC: "the disk is full. Free some space, or write elsewhere.",
        errno.EISDIR: "it is a folder. Name a file in it.",
    }
    return cures.get(error.errno or 0, f"{(error.strerror or str(error)).lower()}. Choose another place.")


@contextlib.contextmanager
def _open(name: str) -> Iterator[BinaryIO]:
    if is_standard_output(name):
        require(hasattr(sys.stdout, "buffer"), "Standard output does not take bytes here. Write to a file.")
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    # An open descriptor may lead to a regular file that its owner is appending to, which a rename would replace.
    descriptor = _DESCRIPTOR.fullmatch("/dev/fd/2" if name == "/dev/stderr" else name)
    try:
        mode = os.stat(name).st_mode
    except FileNotFoundError:
        mode = None
    if descriptor or name.endswith(os.sep) or (mode is not None and not stat.S_ISREG(mode)):
        with open(os.dup(int(descriptor[1])) if descriptor else name, "wb") as file:
            yield file
        return
    require(mode is None or os.access(name, os.W_OK), f"Cannot write {name}: it is read-only. Choose another name.")
    target = os.path.realpath(name)
    temporary = os.path.join(os.path.dirname(target), f".gamut-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            yield file
        if mode is not None:
            os.chmod(temporary, stat.S_IMODE(mode))
        os.replace(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise


def remove_leftovers(folder: PathLike) -> None:
    """Delete the temporary files of writers that were killed. Only for a folder that nobody else is writing to."""
    for name in os.listdir(folder):
        if re.fullmatch(r"\.gamut-[0-9a-f]{12}\.tmp", name):
            os.unlink(os.path.join(folder, name))
