"""Taikun's training, compiled and not."""

import os
import subprocess
import sys

from tests.performance.table import Cost, Row

TIMED = """
import sys, time
from gamut.benchmarks.taikun.learner import train
from gamut.benchmarks.taikun.settings import GULLIBLE, Interpretation
games = int(sys.argv[1])
train(Interpretation(train_games=1), GULLIBLE, 0)
start = time.process_time()
train(Interpretation(train_games=games), GULLIBLE, 0)
print((time.process_time() - start) / games)
"""


def cost_per_game(games, **environment):
    """The CPU time of a training game, in a new process with these environment variables."""
    seconds = subprocess.check_output([sys.executable, "-c", TIMED, str(games)], env=os.environ | environment)
    return Cost(float(seconds))


def test_training(benchmark, record):
    def both():
        return cost_per_game(1_500_000), cost_per_game(10_000, NUMBA_DISABLE_JIT="1")

    compiled, uncompiled = benchmark.pedantic(both)
    record(Row("Taikun: a training game", compiled, "uncompiled", uncompiled))
