"""In a new worker: the files that each module reads as it is imported. A worker that restarts reads them again."""

import collections
import functools
import os
import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any

_FILES_BY_MODULE: dict[str, set[str]] = collections.defaultdict(set)
_CODE_SUFFIXES = (".py", ".pyc")
_CHANGE_BY_THEMSELVES = ("/proc/", "/sys/")


@functools.cache
def start_noting() -> None:
    """It cannot be stopped, and it sees only the files that Python itself opens."""
    sys.addaudithook(_note)


def files_read_by(modules: Iterable[str]) -> list[str]:
    paths = {path for module in modules for path in _FILES_BY_MODULE[module]}
    return sorted(filter(_is_data, paths))


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open":
        return
    path, _, flags = arguments
    if isinstance(path, int) or flags & (os.O_WRONLY | os.O_RDWR):
        return
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if frame:
        _FILES_BY_MODULE[frame.f_globals.get("__name__", "")].add(os.path.abspath(os.fsdecode(path)))


def _is_data(path: str) -> bool:
    is_code = path.endswith(_CODE_SUFFIXES) or "__pycache__" in path
    return os.path.isfile(path) and not is_code and not path.startswith(_CHANGE_BY_THEMSELVES)
