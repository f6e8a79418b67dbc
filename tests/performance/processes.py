"""Timing whole processes."""

import compileall
import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import gamut

COMMAND = [str(Path(sys.executable).with_name("gamut"))]

# A child's peak memory starts from its parent's, so a small process stands between pytest and the one measured.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(status, time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def compile_package():
    """An installation by pip has its bytecode ready; a checkout may not."""
    for folder, _, _ in os.walk(Path(gamut.__file__).parent, followlinks=True):
        compileall.compile_dir(folder, maxlevels=0, quiet=1)


def cost(command, folder):
    """Wall time and peak memory of a command that must succeed."""
    done = subprocess.run([sys.executable, "-S", "-c", _MEASURE, *command], cwd=folder, capture_output=True, text=True)
    status, seconds, megabytes = done.stdout.split()[-3:]
    assert status == "0", f"{command}: {done.stderr}"
    return Cost(float(seconds), float(megabytes))


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))
