"""What a run records of the machine and the software."""

import contextlib
import functools
import importlib.metadata
import os
import platform
from pathlib import Path

import psutil

from gamut.core.limits import bytes_text
from gamut.core.version import VERSION

_PACKAGES = ("numpy", "scipy", "numba", "scikit-learn", "pygambit", "quantecon", "distributed")


@functools.cache
def package_version(name: str) -> str | None:
    try:
        return importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        return None


def _processor() -> str:
    with contextlib.suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def environment() -> dict[str, str]:
    return {
        "host": platform.node(),
        "CPU": f"{_processor()}, {os.cpu_count()} cores",
        "memory": bytes_text(psutil.virtual_memory().total),
        "system": platform.platform(),
        "Python": platform.python_version(),
        "gamut-games": VERSION,
        **{name: version for name in _PACKAGES if (version := package_version(name))},
    }
