"""The compiled loop, from a new process."""

import os
import subprocess
import sys

import pytest

from tests.learners import own_rules
from tests.support import ROOT


@pytest.mark.slow
def test_a_second_process_compiles_no_built_in_rule_and_no_kernel():
    program = """
import gamut
from numba.core import event
games = gamut.generate("Chicken"), gamut.generate("PolymatrixGame-Road", players=30, actions=2)
with event.install_recorder("numba:compile") as compiling:
    gamut.play(games[0], "q:memory=1", "grim", rounds=1)
    gamut.play(games[1], "q", "hedge", rounds=1)
print(len(compiling.buffer))
"""
    _, second = (subprocess.check_output([sys.executable, "-c", program], cwd=ROOT) for _ in range(2))
    assert int(second) == 0


@pytest.mark.slow
def test_matches_are_the_same_with_numba_turned_off():
    program = f"""
import gamut, {own_rules.__name__} as own_rules
game = gamut.generate("RandomGame", players=3, actions=2, seed=1)
print(gamut.play(game, own_rules.EpsilonGreedy, ["minimax-q", "grim"], rounds=60).actions.tolist())
"""
    compiled, plain = (
        subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=os.environ | {"NUMBA_DISABLE_JIT": off})
        for off in "01"
    )
    assert compiled == plain
