"""Compact games: our solvers against their peers, and how the whole path grows with the players."""

import os
import sys
import time
from statistics import geometric_mean

import pytest

import gamut
from tests.performance.processes import cost, median
from tests.performance.table import Cost, Row

TOLERANCE = 1e-6
CAP = 30
WHOLE_PATH = """
import sys, time, numpy, gamut
def whole_path(players, file):
    gamut.write(gamut.generate("PolymatrixGame-Road", players=players, actions=5, normalize=(0, 1), seed=1), file)
    assert gamut.regret(gamut.read(file), numpy.full((players, 5), 0.2)) > 0
whole_path(20, sys.argv[2])  # So that no import is timed, which would flatter the ratio.
started = time.process_time()
whole_path(int(sys.argv[1]), sys.argv[2])
open("seconds", "a").write(f"{time.process_time() - started} ")
"""


def mean_cost(rows):
    """A timeout counts as the cap, and any other failure as the time that it took."""
    return Cost(geometric_mean(rows["cpu_seconds"]))


def solved(rows):
    return int((rows["status"] == "solved").sum())


def test_howson(benchmark, record):
    game_theory = pytest.importorskip("quantecon.game_theory")
    games = list(gamut.sample("PolymatrixGame-CG", 30, players=20, actions=5, normalize=(0, 1), seed=1))
    ours = benchmark.pedantic(lambda: gamut.bench_solvers("howson", games=games, cap=CAP, jobs=1))

    # Neither side's conversion of the game is timed, and the peer's kernels are compiled first.
    game_theory.polym_lcp_solver(gamut.to_quantecon(games[0], compact=True))
    their_seconds, they_solved = [], 0
    for game in games:
        converted = gamut.to_quantecon(game, compact=True)
        started = time.process_time()
        profile = game_theory.polym_lcp_solver(converted)
        their_seconds.append(time.process_time() - started)
        they_solved += gamut.regret(game, profile) <= TOLERANCE
    assert solved(ours) >= they_solved
    work = f"howson, PolymatrixGame-CG 20x5, solving {solved(ours)} to {they_solved} of {len(games)}"
    record(Row(work, mean_cost(ours), "polym_lcp_solver", Cost(geometric_mean(their_seconds))))


@pytest.mark.parametrize(("name", "actions"), [("UniformLEG-SG", 4), ("GraphicalGame-Road", 3)])
def test_govindan_wilson(name, actions, benchmark, record, tmp_path):
    pytest.importorskip("pygambit")
    games = list(gamut.sample(name, 8, players=20, actions=actions, random_params=True, normalize=(0, 1), seed=1))
    for index, game in enumerate(games):
        gamut.write(game, tmp_path / f"{index}.agg")
    solvers = ["govindan-wilson", "gambit-gnm"]
    rows = benchmark.pedantic(lambda: gamut.bench_solvers(solvers, files=tmp_path, cap=CAP, jobs=1))
    on_files, theirs = (rows[rows["solver"] == solver] for solver in solvers)
    on_generated = gamut.bench_solvers("govindan-wilson", games=games, cap=CAP, jobs=1)
    for form, ours in [("as .agg", on_files), ("as generated", on_generated)]:
        assert solved(ours) >= solved(theirs)
        work = (
            f"govindan-wilson, {name} 20x{actions} {form}, solving {solved(ours)} to {solved(theirs)} of {len(games)}"
        )
        record(Row(work, mean_cost(ours), "gnm_solve", mean_cost(theirs)))


@pytest.mark.skipif(os.name != "posix", reason="measures processes through POSIX calls")
@pytest.mark.parametrize("ending", ["json", "npz"])
def test_ten_times_the_players(ending, benchmark, record, tmp_path):
    def whole_path(players):
        process = cost([sys.executable, "-c", WHOLE_PATH, str(players), f"g.{ending}"], tmp_path)
        *_, seconds = (tmp_path / "seconds").read_text().split()
        return process._replace(seconds=float(seconds))

    by_turns = benchmark.pedantic(lambda: [(whole_path(10_000), whole_path(1000)) for _ in range(5)])
    many, few = map(median, zip(*by_turns, strict=True))
    record(Row(f"10,000 players: generate, normalise, write and read .{ending}, check", many, "1,000 players", few))
