"""Many games at once, and reading a large one."""

import os
import shlex
import sys

import pytest

import gamut
from tests.performance.processes import COMMAND, cost, median

pytestmark = pytest.mark.skipif(os.name != "posix", reason="measures processes through POSIX calls")


def test_a_hundred_games(benchmark, report, java, tmp_path):
    line = shlex.split(
        "-g RandomGame -players 6 -actions 5 -normalize -min_payoff 0 -max_payoff 1 -output GambitOutput"
    )
    mine = benchmark.pedantic(cost, args=([*COMMAND, *line, "-count", "100", "-dir", "games"], tmp_path)).seconds
    text = f"100 games of 6 x 5: {mine:.2f} s"
    if java:
        theirs = sum(cost([*java, *line, "-f", f"java-{index}.nfg"], tmp_path).seconds for index in range(100))
        text += f"; Java {theirs:.1f} s; {theirs / mine:.0f}x faster"
    report(text)


def test_reading_a_large_game(benchmark, report, tmp_path):
    pytest.importorskip("pygambit")
    game = gamut.generate("RandomGame", players=18, actions=2, normalize=(0, 1), seed=1)
    gamut.write(game, tmp_path / "g.nfg")
    ours = []
    benchmark.pedantic(
        lambda: ours.append(cost([sys.executable, "-c", "import gamut; gamut.read('g.nfg')"], tmp_path)), rounds=3
    )
    mine, theirs = median(ours), cost([sys.executable, "-c", "import pygambit; pygambit.read_nfg('g.nfg')"], tmp_path)
    report(
        f"reading 18 x 2: {mine.seconds:.2f} s, {mine.megabytes:.0f} MB "
        f"({mine.megabytes * 1e6 / game.payoffs.nbytes:.1f} times the table); "
        f"pygambit {theirs.seconds:.1f} s, {theirs.megabytes:.0f} MB; {theirs.seconds / mine.seconds:.0f}x faster"
    )
