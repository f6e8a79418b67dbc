"""Timing whole processes."""

import compileall
import os
import statistics
import subprocess
import sys
from pathlib import Path

import gamut
from tests.performance.table import Cost

COMMAND = [str(Path(sys.executable).with_name("gamut"))]
JAVA = "GAMUT 1.0.1"
"""What the table calls the original."""

# A child's peak memory starts from its parent's, so a small process stands between pytest and the one measured.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(status, time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
"""


def compile_package():
    """An installation by pip has its bytecode ready; a checkout may not."""
    for folder, _, _ in os.walk(Path(gamut.__file__).parent, followlinks=True):
        compileall.compile_dir(folder, maxlevels=0, quiet=1)


def cost(command, folder):
    """Wall time and peak memory of a command that must succeed."""
    done = subprocess.run([sys.executable, "-S", "-c", _MEASURE, *command], cwd=folder, capture_output=True, text=True)
    # The measurements follow whatever the command itself has printed.
    *_, status, seconds, megabytes = done.stdout.split()
    assert status == "0", f"{command}: {done.stderr}"
    return Cost(float(seconds), float(megabytes))


def median(costs):
    """The median time and the median memory, which may come from different processes."""
    return Cost(
        seconds=statistics.median(measured.seconds for measured in costs),
        megabytes=statistics.median(measured.megabytes for measured in costs),
    )


def worst(costs):
    """The longest time and the largest memory, which may come from different processes."""
    return Cost(
        seconds=max(measured.seconds for measured in costs),
        megabytes=max(measured.megabytes for measured in costs),
    )
