"""`gamut solve` on games that need no compiled solver, beside importing NumPy."""

import os
import sys

import pytest

import gamut
from tests.performance.processes import COMMAND, compile_package, cost, median
from tests.performance.table import Row

pytestmark = pytest.mark.skipif(os.name != "posix", reason="measures processes through POSIX calls")

GAMES = {
    "PrisonersDilemma": "-g PrisonersDilemma",
    "MinimumEffortGame 6x5": "-g MinimumEffortGame -players 6 -actions 5 -random_params",
    "RockPaperScissors": "-g RockPaperScissors",
    "RandomZeroSum 2x150": "-g RandomZeroSum -actions 150",
}
MOST_TIMES_NUMPY = 6


@pytest.mark.parametrize("name", GAMES)
def test_the_first_answer(name, benchmark, record, tmp_path):
    compile_package()
    gamut.write(gamut.from_args(f"{GAMES[name]} -random_seed 1"), tmp_path / "g.nfg")
    solves, imports = [], []

    def one_of_each():
        solves.append(cost([*COMMAND, "solve", "g.nfg"], tmp_path))
        imports.append(cost([sys.executable, "-c", "import numpy"], tmp_path))

    benchmark.pedantic(one_of_each, rounds=9)
    record(Row(f"gamut solve, {name}", median(solves), "import numpy", median(imports)))
    assert median(solves).seconds <= MOST_TIMES_NUMPY * median(imports).seconds
