"""Taikun's training, compiled and not."""

import os
import subprocess
import sys

TIMED = """
import sys, time
from gamut.benchmarks.taikun.learner import Interpretation, train
games = int(sys.argv[1])
train(Interpretation(train_games=1), ("baseline", "none"), 0)
start = time.process_time()
train(Interpretation(train_games=games), ("baseline", "none"), 0)
print((time.process_time() - start) / games * 1e6)
"""


def microseconds(games, **environment):
    return float(subprocess.check_output([sys.executable, "-c", TIMED, str(games)], env=os.environ | environment))


def test_training(benchmark, report):
    ours, plain = benchmark.pedantic(lambda: (microseconds(1_500_000), microseconds(10_000, NUMBA_DISABLE_JIT="1")))
    report(f"Taikun: {ours:.2f} us a training game, uncompiled {plain:.0f} us: {plain / ours:.0f}x")
