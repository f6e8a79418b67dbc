"""Many games at once, and reading a large one."""

import os
import shlex
import sys

import pytest

import gamut
from tests.performance.processes import COMMAND, JAVA, cost, median
from tests.performance.table import Cost, Row

pytestmark = pytest.mark.skipif(os.name != "posix", reason="measures processes through POSIX calls")


def test_a_hundred_games(benchmark, record, java, tmp_path):
    tokens = shlex.split(
        "-g RandomGame -players 6 -actions 5 -normalize -min_payoff 0 -max_payoff 1 -output GambitOutput"
    )
    ours = benchmark.pedantic(cost, args=([*COMMAND, *tokens, "-count", "100", "-dir", "games"], tmp_path))
    theirs = None
    if java:
        one_by_one = [cost([*java, *tokens, "-f", f"java-{index}.nfg"], tmp_path) for index in range(100)]
        theirs = Cost(sum(process.seconds for process in one_by_one))
    record(Row("100 games of 6 x 5: one run with -count, and 100 of Java", ours, JAVA, theirs))


def test_reading_a_large_game(benchmark, record, tmp_path):
    pytest.importorskip("pygambit")
    game = gamut.generate("RandomGame", players=18, actions=2, normalize=(0, 1), seed=1)
    gamut.write(game, tmp_path / "g.nfg")
    readings = []
    benchmark.pedantic(
        lambda: readings.append(cost([sys.executable, "-c", "import gamut; gamut.read('g.nfg')"], tmp_path)), rounds=3
    )
    ours = median(readings)
    theirs = cost([sys.executable, "-c", "import pygambit; pygambit.read_nfg('g.nfg')"], tmp_path)
    times_the_table = ours.megabytes * 1e6 / game.payoffs.nbytes
    record(Row(f"Reading 18 x 2, in {times_the_table:.1f}x the table's memory", ours, "pygambit", theirs))
