"""Enumeration and correlated equilibria beside their peers. Each figure is a geometric mean over random games."""

import shutil
import time
from statistics import geometric_mean

import numpy as np
import pytest

import gamut
from tests.performance.table import Cost, Row
from tests.solvers.whole_program import greatest_welfare


@pytest.mark.parametrize(("peer", "actions", "games"), [("lrsnash", 15, 10), ("quantecon-vertex", 12, 50)])
def test_enumeration(peer, actions, games, benchmark, record):
    if peer == "lrsnash" and not shutil.which(peer):
        pytest.skip("lrsnash is not installed")
    if peer != "lrsnash":
        pytest.importorskip("quantecon")
    settings = {"concept": "all-nash", "games": "RandomGame", "size": f"2x{actions}", "instances": games, "jobs": 1}
    rows = benchmark.pedantic(gamut.bench_solvers, args=(["vertex-enumeration", peer],), kwargs=settings)
    assert set(rows["status"]) == {"solved"}
    seconds = rows.groupby("solver")["cpu_seconds"].agg(geometric_mean)
    record(Row(f"All equilibria at 2x{actions}", Cost(seconds["vertex-enumeration"]), peer, Cost(seconds[peer])))


def timed(function, *arguments, **keywords):
    start = time.thread_time()
    result = function(*arguments, **keywords)
    return result, time.thread_time() - start


@pytest.mark.parametrize(("players", "actions", "games"), [(6, 5, 10), (2, 50, 40)])
def test_correlated_equilibrium(players, actions, games, benchmark, record):
    """SciPy is timed in `linprog` alone, at its own looser tolerances. Ours includes the setup and the verification."""

    def race():
        for game in gamut.sample("RandomGame", games, players=players, actions=actions, seed=1):
            distribution, ours = timed(gamut.correlated_equilibrium, game)
            dense, sparse = (greatest_welfare(game.payoffs, as_dense=as_dense) for as_dense in (True, False))
            assert (game.payoffs * distribution).sum() == pytest.approx(sparse.welfare, rel=1e-5)
            yield ours, dense.seconds, sparse.seconds

    gamut.correlated_equilibrium(gamut.generate("Chicken", seed=1))  # It imports SciPy.
    ours, dense, sparse = map(geometric_mean, np.transpose(benchmark.pedantic(lambda: list(race()))))
    work = f"The best correlated equilibrium at {players}x{actions}"
    record(Row(work, Cost(ours), "whole LP, dense", Cost(dense)))
    record(Row(work, Cost(ours), "whole LP, sparse", Cost(sparse)))
