"""What a run records of the machine and the software."""

import contextlib
import functools
import importlib.metadata
import os
import platform
from pathlib import Path

import psutil

from gamut.core.errors import counted
from gamut.core.limits import bytes_text
from gamut.core.version import VERSION
from gamut.execution.resources import available_cores, available_memory

_PACKAGES = ("numpy", "scipy", "numba", "scikit-learn", "pygambit", "quantecon", "distributed")


@functools.cache
def package_version(name: str) -> str | None:
    """The version of a package, by the name under which it is installed, or None if it is not."""
    try:
        return importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        return None


def _processor() -> str:
    """The CPU's model. On Linux, `platform` knows only its architecture."""
    with contextlib.suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            field, _, value = line.partition(":")
            if field.startswith("model name"):
                return value.strip()
    return platform.processor() or platform.machine()


def environment() -> dict[str, str]:
    """This machine, its Python, and the versions of those installed packages that can affect a result."""
    facts = {
        "host": platform.node(),
        "CPU": f"{_processor()}, {os.cpu_count()} cores",
        "memory": bytes_text(psutil.virtual_memory().total),
        "allowed": f"{counted(available_cores(), 'core')}, {bytes_text(int(available_memory()))}",
        "system": platform.platform(),
        "Python": platform.python_version(),
        "gamut-games": VERSION,
    }
    for package in _PACKAGES:
        if version := package_version(package):
            facts[package] = version
    return facts
