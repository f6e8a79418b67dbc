"""Many small games: as one array, solved, as a data set and as a suite."""

import io
import json
import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import time

import pytest

import gamut
from gamut.generators import GAMES
from tests.generation.test_batch import sized
from tests.performance.processes import COMMAND, compile_package, cost
from tests.performance.table import Cost, Row
from tests.support import ROOT, quietly

pytestmark = pytest.mark.skipif(os.name != "posix", reason="measures processes through POSIX calls")

FIRST_RELEASE = "7f82298"
NORMALISED = {"normalize": (0, 1), "seed": 1}
TWO_BY_EIGHT = {"players": 2, "actions": 8}
TIMED_APART = {
    "RandomGame": TWO_BY_EIGHT,
    "RandomZeroSum": TWO_BY_EIGHT,
    "CovariantGame": TWO_BY_EIGHT,
    **{name: {} for name in ["BattleOfTheSexes", "Chicken", "HawkAndDove", "MatchingPennies", "PrisonersDilemma"]},
    "StagHunt": {},
    "TwoByTwoGame": {"random_params": True},
}
IN_GAGE = {"RandomGame": "random_uniform", "RandomZeroSum": "zero_sum", "CovariantGame": "covariant"}
SUITE = 'sizes = ["2x8"]\ndistributions = ["RandomGame"]'
ROUNDS = 5

_TIME_SAMPLE = """
import gamut, json, sys, time
name, keywords = json.loads(sys.argv[1])
next(gamut.sample(name, 1, **keywords)).payoffs
start = time.perf_counter()
for game in gamut.sample(name, 300, **keywords):
    game.payoffs
print((time.perf_counter() - start) / 300)
"""


def seconds_each(count, function, *arguments, **keywords):
    start = time.perf_counter()
    function(*arguments, **keywords)
    return Cost((time.perf_counter() - start) / count)


def by_turns(benchmark, *timings):
    """The median cost of each, from rounds in which they take turns."""
    rounds = []
    benchmark.pedantic(lambda: rounds.append([timing() for timing in timings]), rounds=ROUNDS)
    return [Cost(statistics.median(seconds for seconds, _ in costs)) for costs in zip(*rounds, strict=True)]


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    """A folder in which Python imports that release."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("needs a clone that has the first release")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    compile_package()
    return folder


@pytest.mark.parametrize("name", TIMED_APART)
def test_batch_beside_sample(name, benchmark, record):
    keywords = TIMED_APART[name] | NORMALISED
    ours, sampled = by_turns(
        benchmark,
        lambda: seconds_each(100_000, gamut.batch, name, 100_000, **keywords),
        lambda: seconds_each(2000, list, (game.payoffs for game in gamut.sample(name, 2000, **keywords))),
    )
    record(Row(f"A {name} of a batch", ours, "sample", sampled))


@pytest.mark.parametrize("name", IN_GAGE)
def test_batch_beside_gage(name, benchmark, record):
    gage = pytest.importorskip("game_generators", reason="run: pip install --no-deps game-generators")
    ours, theirs = by_turns(
        benchmark,
        lambda: seconds_each(100_000, gamut.batch, name, 100_000, **TWO_BY_EIGHT, **NORMALISED),
        lambda: seconds_each(100_000, gage.generate_nfg, IN_GAGE[name], 2, 8, batch_size=100_000, seed=1),
    )
    record(Row(f"A {name} of a batch", ours, "GAGE", theirs))


def test_the_other_generators_beside_the_first_release(benchmark, record, first_release):
    rows = {}

    def race(name):
        keywords = sized(name, **TWO_BY_EIGHT) | NORMALISED
        command = [sys.executable, "-c", _TIME_SAMPLE, json.dumps([name, keywords])]
        count = 20_000 if GAMES[name].draw_tables else 300
        ours, theirs = [], []
        for _ in range(ROUNDS):
            sampled = subprocess.run(command, cwd=first_release, capture_output=True, text=True)
            if "There is no game named" in sampled.stderr:
                return
            theirs.append(float(sampled.stdout))
            ours.append(seconds_each(count, quietly, gamut.batch, name, count, **keywords).seconds)
        beside = f"sample at {FIRST_RELEASE}"
        rows[name] = Row("", Cost(statistics.median(ours)), beside, Cost(statistics.median(theirs)))

    def speedup(name):
        return rows[name].theirs.seconds / rows[name].ours.seconds

    benchmark.pedantic(lambda: [race(name) for name in GAMES.known_entries() if name not in TIMED_APART])
    in_turn = [name for name in rows if not GAMES[name].draw_tables]
    for kind, names in [("other generators", list(rows)), ("that are not vectorized", in_turn)]:
        _, middle = statistics.median_low((speedup(name), name) for name in names)
        record(rows[middle]._replace(work=f"The median of the {len(names)} {kind}, {middle}"))
    worst = min(rows, key=speedup)
    record(rows[worst]._replace(work=f"The worst of them, {worst}"))


def test_solve_batch_beside_quantecon(benchmark, record):
    game_theory = pytest.importorskip("quantecon.game_theory")
    payoffs = gamut.batch("RandomGame", 20_000, **TWO_BY_EIGHT, **NORMALISED).payoffs.copy()

    def loop():
        for row_payoffs, column_payoffs in payoffs:
            players = [game_theory.Player(row_payoffs), game_theory.Player(column_payoffs.T)]
            game_theory.lemke_howson(game_theory.NormalFormGame(players))

    loop()
    assert gamut.solve_batch(payoffs).solved.all()
    one_core, all_cores, theirs = by_turns(
        benchmark,
        lambda: seconds_each(len(payoffs), gamut.solve_batch, payoffs, jobs=1),
        lambda: seconds_each(len(payoffs), gamut.solve_batch, payoffs),
        lambda: seconds_each(len(payoffs), loop),
    )
    record(Row("solve_batch, a RandomGame of 2 x 8, on one core", one_core, "QuantEcon", theirs))
    record(Row("  on all cores", all_cores, "QuantEcon", theirs))


def test_a_suite_of_small_games(benchmark, record, first_release, tmp_path):
    (tmp_path / "s.toml").write_text(SUITE)

    def each_game(folder, instances, *flags):
        out = tmp_path / "games"
        arguments = ["suite", tmp_path / "s.toml", "--out", out, "--instances", str(instances), *flags]
        seconds, _ = cost([sys.executable, "-m", "gamut", *arguments], folder)
        shutil.rmtree(out)
        return Cost(seconds / instances)

    ours, unclassified, theirs = by_turns(
        benchmark,
        lambda: each_game(tmp_path, 20_000),
        lambda: each_game(tmp_path, 20_000, "--no-classify"),
        lambda: each_game(first_release, 500),
    )
    record(Row("gamut suite, a RandomGame of 2 x 8", ours, FIRST_RELEASE, theirs))
    record(Row("  with --no-classify", unclassified, FIRST_RELEASE, theirs))


def test_ten_times_the_games(benchmark, record, tmp_path):
    if shutil.disk_usage(tmp_path).free < 12e9:
        pytest.skip("needs 12 GB of disk")
    (tmp_path / "s.toml").write_text(SUITE)

    def dataset(instances):
        flags = f"--out data --instances {instances} --test-share 0.1"
        measured = cost([*COMMAND, "dataset", "s.toml", *flags.split()], tmp_path)
        shutil.rmtree(tmp_path / "data")
        return measured

    def batch(count):
        return seconds_each(1, gamut.batch, "RandomGame", count, players=2, actions=2, **NORMALISED)

    small = dataset(10**6)
    large = benchmark.pedantic(dataset, args=(10**7,))
    record(Row("gamut dataset, ten million games of 2 x 8", large, "one million", small))
    record(Row("gamut.batch, ten million games of 2 x 2", batch(10**7), "one million", batch(10**6)))
