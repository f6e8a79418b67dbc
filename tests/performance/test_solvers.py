"""The three solvers on a few distributions, and what the harness adds to a task."""

import time

import pytest

import gamut
from gamut.analysis.regret import quick_regret
from gamut.analysis.tolerance import unit_scaled
from gamut.solvers.algorithms import SOLVERS, Problem
from tests.performance.table import Cost, Row

DISTRIBUTIONS = ["BertrandOligopoly", "CovariantGame-Pos", "MinimumEffortGame", "PolymatrixGame-CG", "RandomGame"]
SIZES = {"lemke-howson": (2, 60), "simplicial-subdivision": (4, 4), "govindan-wilson": (4, 4)}
TOLERANCE = 1e-6


@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
@pytest.mark.parametrize("name", SIZES)
def test_five_games(name, distribution, benchmark, record):
    solver = SOLVERS[name]
    options = {param.name: param.default for param in solver.params}
    players, actions = SIZES[name]
    games = gamut.sample(distribution, 5, players=players, actions=actions, random_params=True, seed=1)
    tables = [unit_scaled(game.payoffs) for game in games]

    def solve_all():
        return [solver.load(Problem(payoffs, 0, TOLERANCE, options)).solve() for payoffs in tables]

    benchmark.group = f"{name}, five games of {players} x {actions}"
    answers = benchmark.pedantic(solve_all, rounds=3, warmup_rounds=1)
    for payoffs, answer in zip(tables, answers, strict=True):
        assert quick_regret(payoffs, answer.profile) <= TOLERANCE
    record(Row(f"{name}, 5 {distribution} {players}x{actions}", Cost(benchmark.stats.stats.median)))


def test_what_the_harness_adds(benchmark, record):
    def beyond_the_solves(instances):
        start = time.perf_counter()
        rows = gamut.bench_solvers("lemke-howson", games="RandomGame", size="2x3", instances=instances, jobs=1)
        return time.perf_counter() - start - rows["cpu_seconds"].sum()

    few_tasks = 10
    more_tasks = 2000
    beyond_the_solves(1)  # The first run may have to compile the solver.
    to_start = beyond_the_solves(few_tasks)
    with_more = benchmark.pedantic(beyond_the_solves, args=(few_tasks + more_tasks,))
    record(Row("Harness: making, verifying and storing a task", Cost((with_more - to_start) / more_tasks)))
    record(Row("Harness: starting a run", Cost(to_start)))
