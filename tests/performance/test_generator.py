"""The generator's speed, beside GAMUT 1.0.1 when GAMUT_JAR is set. docs/performance.md has the method."""

import itertools
import os
import sys

import pytest

import gamut
from gamut.functions import FUNCTIONS
from gamut.generators import GAMES
from tests.performance.processes import COMMAND, compile_package, cost, median
from tests.support import scattered_seeds

pytestmark = pytest.mark.skipif(os.name != "posix", reason="measures processes through POSIX calls")

WRITE_NFG = "-random_params -normalize -min_payoff 0 -max_payoff 1 -output GambitOutput -f game.nfg"
PAPER = GAMES.members("OriginalPaperNPlayerDist")


@pytest.fixture(scope="module", autouse=True)
def bytecode():
    compile_package()


@pytest.fixture
def race(benchmark, java, tmp_path):
    """Runs each command line here and in Java by turns. Returns our costs and Java's, which may be empty."""

    def run(lines):
        ours, theirs = [], []
        waiting = iter(lines)

        def javas_turn():
            tokens = f"{next(waiting)} {WRITE_NFG}".split()
            if java:
                theirs.append(cost([*java, *tokens], tmp_path))
            (tmp_path / "game.nfg").unlink(missing_ok=True)
            return (tokens,), {}

        def our_turn(tokens):
            ours.append(cost([*COMMAND, *tokens], tmp_path))

        benchmark.pedantic(
            our_turn, setup=javas_turn, teardown=lambda _: os.unlink(tmp_path / "game.nfg"), rounds=len(lines)
        )
        return ours, theirs

    return run


def comparison(ours, theirs):
    mine = median(ours)
    text = f"median {mine.seconds:.3f} s, {mine.megabytes:.0f} MB"
    text += f" (worst {max(ours).seconds:.2f} s, {max(each.megabytes for each in ours):.0f} MB)"
    if theirs:
        java, ratios = median(theirs), [other.seconds / own.seconds for own, other in zip(ours, theirs, strict=True)]
        text += f"; Java {java.seconds:.3f} s, {java.megabytes:.0f} MB; {java.seconds / mine.seconds:.1f}x faster"
        text += f" (worst case {min(ratios):.1f}x)"
    return text


@pytest.mark.parametrize(("players", "actions"), [(18, 2), (6, 5), (2, 300)])
def test_the_papers_distributions(players, actions, race, report):
    seeds = scattered_seeds(len(PAPER))
    size = f"-players {players} -actions {actions}"
    lines = [f"-g {name} {size} -random_seed {seed}" for name, seed in zip(PAPER, seeds, strict=True)]
    report(f"{players} x {actions}: {comparison(*race(lines))}")


def test_local_effects_on_a_complete_graph(race, report):
    names = [name for name, declared in FUNCTIONS.entries().items() if declared.original]
    lines = [f"-g BidirectionalLEG-CG -players 2 -actions 300 -func {name} -random_seed 7919" for name in names]
    report(f"BidirectionalLEG-CG 2 x 300: {comparison(*race(lines))}")


def test_one_small_game_beside_importing_numpy(benchmark, report, tmp_path):
    ours, numpy = [], []
    benchmark.pedantic(
        lambda: ours.append(cost([*COMMAND, "-g", "PrisonersDilemma", *WRITE_NFG.split()], tmp_path)),
        setup=lambda: numpy.append(cost([sys.executable, "-c", "import numpy"], tmp_path)),
        rounds=30,
    )
    mine, floor = median(ours).seconds, median(numpy).seconds
    report(f"one 2 x 2 game: {mine:.3f} s; import numpy {floor:.3f} s; {mine / floor:.2f} times as long")


def test_generate_in_process(benchmark, report, java, tmp_path):
    turns, javas = itertools.count(), []

    def javas_turn():
        if java and next(turns) % 500 == 0:
            javas.append(cost([*java, "-g", "PrisonersDilemma", *WRITE_NFG.split()], tmp_path))

    benchmark.pedantic(
        lambda: gamut.generate("PrisonersDilemma", seed=7, normalize=(0, 1)).payoffs, setup=javas_turn, rounds=10_000
    )
    mine = benchmark.stats.stats.median
    text = f"generate, 2 x 2: {mine * 1e6:.0f} us"
    if java:
        theirs = median(javas).seconds
        text += f"; Java {theirs:.3f} s; {theirs / mine:.0f}x faster"
    report(text)


@pytest.mark.parametrize("name", ["RandomGame", "PolymatrixGame-CG"])
def test_growth_to_ten_times_the_table(name, benchmark, report, tmp_path):
    def run(players):
        return cost(
            [*COMMAND, *f"-g {name} -players {players} -actions 2 -random_seed 1 {WRITE_NFG}".split()], tmp_path
        )

    small, large = run(18), benchmark.pedantic(run, args=(21,))
    (tmp_path / "game.nfg").unlink()
    report(
        f"{name}, 18 x 2 to 21 x 2 (9.3 times the payoffs): {small.seconds:.2f} to {large.seconds:.2f} s, "
        f"{small.megabytes:.0f} to {large.megabytes:.0f} MB"
    )
