"""The three solvers on a few distributions, and what the harness adds to a task."""

import time

import pytest

import gamut
from gamut.analysis.regret import regret
from gamut.analysis.tolerance import unit_scaled
from gamut.solvers.algorithms import SOLVERS, Problem

DISTRIBUTIONS = ["BertrandOligopoly", "CovariantGame-Pos", "MinimumEffortGame", "PolymatrixGame-CG", "RandomGame"]
SIZES = {"lemke-howson": (2, 60), "simplicial-subdivision": (4, 4), "govindan-wilson": (4, 4)}


@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
@pytest.mark.parametrize("name", SIZES)
def test_five_games(name, distribution, benchmark):
    (players, actions), solver = SIZES[name], SOLVERS[name]
    games = [
        unit_scaled(each.payoffs)
        for each in gamut.sample(distribution, 5, players=players, actions=actions, random_params=True, seed=1)
    ]
    options = {param.name: param.default for param in solver.params}
    benchmark.group = f"{name}, five games of {players} x {actions}"
    answers = benchmark.pedantic(
        lambda: [solver.load(Problem(u, 0, 1e-6, options)).solve() for u in games], rounds=3, warmup_rounds=1
    )
    assert max(regret(u, answer.profile) for u, answer in zip(games, answers, strict=True)) <= 1e-6


def test_what_the_harness_adds(benchmark, report):
    def beyond_the_solves(instances):
        start = time.perf_counter()
        rows = gamut.bench_solvers("lemke-howson", games="RandomGame", size="2x3", instances=instances, jobs=1)
        return time.perf_counter() - start - rows["cpu_seconds"].sum()

    beyond_the_solves(1)
    few, many = beyond_the_solves(10), benchmark.pedantic(beyond_the_solves, args=(2010,))
    report(f"harness: {(many - few) / 2:.2f} ms a task, with making, verifying and storing; {few:.1f} s to start")
