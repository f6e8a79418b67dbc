"""A huge penalty or bonus must not make "solved" mislead."""

import itertools
import json
import warnings
from pathlib import Path

import numpy as np
import pytest

import gamut
from gamut.analysis.pure import pure_equilibria
from gamut.benchmarks.solvers.report import notes
from tests.solvers.outlier_games import KINDS, exact_gain, outlier_game

pytestmark = pytest.mark.filterwarnings("error::gamut.GamutWarning")

FORBIDDEN_MOVE = Path(__file__).with_name("forbidden_move_3p.nfg")
EQUILIBRIUM = [1 / 3, 2 / 3, 0, 1 / 4, 3 / 4, 0.4, 0.6]


def with_penalty(size):
    payoffs = gamut.read(FORBIDDEN_MOVE).payoffs
    return gamut.Game(np.where(payoffs < 0, -size, payoffs))


def stable_but_for_the_penalised_player(game):
    return [[1, 0, 0], [0, 1], [0, 1]]


def without_pure_equilibrium(kind, actions, size, count):
    games = (outlier_game(kind, actions, size, seed) for seed in range(100))
    return itertools.islice((payoffs for payoffs in games if not pure_equilibria(payoffs).any()), count)


@pytest.mark.parametrize("size", [1e4, 1e7, 1e18, 1.7e308])
def test_a_forbidden_move(size):
    solution = gamut.solve(with_penalty(size))
    assert solution.status == "solved"
    assert np.concatenate(solution.profile) == pytest.approx(EQUILIBRIUM, abs=1e-12)


def test_a_worker_goes_on_too():
    solution = gamut.solve(with_penalty(1e18), memory=2000)
    assert np.concatenate(solution.profile) == pytest.approx(EQUILIBRIUM, abs=1e-12)


def test_an_equilibrium_that_needs_a_probability_of_1e_minus_18():
    solution = gamut.solve(gamut.Game([[[1, -1e18], [0, 0]], [[0, 1], [1, 0]]]))
    assert solution.profile[0] == pytest.approx([0.5, 0.5])
    assert solution.profile[1] == pytest.approx([1, 1e-18], rel=1e-12, abs=0)


def test_outliers_that_are_really_at_stake_raise_no_warning():
    payoffs = np.array([[[1, -1e18], [-2e18, 2]], [[0, 1], [3, 0]]])
    solution = gamut.solve(gamut.Game(payoffs))
    assert np.concatenate(solution.profile) == pytest.approx([3 / 4, 1 / 4, 1 / 3, 2 / 3])
    assert solution.gain == pytest.approx(exact_gain(payoffs, solution.profile))


def assert_solved_exactly(payoffs):
    solution = gamut.solve(gamut.Game(payoffs))
    gain = exact_gain(payoffs, solution.profile)
    assert solution.status == "solved"
    assert solution.gain == pytest.approx(gain, rel=1e-9, abs=1e-9)
    # Where outliers are in play, the last bit of a probability is worth this much.
    in_play = max(np.max(values) for values in gamut.deviation_payoffs(gamut.Game(abs(payoffs)), solution.profile))
    assert gain <= 3e-6 or gain <= 1e-14 * in_play


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_outlier(kind):
    (payoffs,) = without_pure_equilibrium(kind, (3, 3), 1e18, count=1)
    assert_solved_exactly(payoffs)


@pytest.mark.slow
@pytest.mark.parametrize("actions", [(2, 2), (5, 4), (30, 30), (2, 2, 2), (3, 3, 3), (2, 2, 2, 2)], ids=str)
@pytest.mark.parametrize("size", [1e6, 1e18])
def test_many_seeded_games(actions, size):
    for kind in KINDS:
        for payoffs in without_pure_equilibrium(kind, actions, size, count=3):
            assert_solved_exactly(payoffs)


@pytest.mark.parametrize("size", [1e7, 1e18])
def test_another_solver_gets_a_warning(size):
    game = with_penalty(size)
    with pytest.warns(gamut.GamutWarning, match="gains 1 by deviating.*outliers"):
        solution = gamut.solve(game, stable_but_for_the_penalised_player)
    assert solution.status == "solved"
    assert solution.gain == 1
    assert solution.regret == gamut.regret(game, solution.profile)


def test_the_command_prints_the_gain(cli):
    _, out, _ = cli(f"solve {FORBIDDEN_MOVE}")
    assert "; gain " in out
    assert " plays 1: 0.25, 2: 0.75" in out
    _, out, _ = cli(f"solve {FORBIDDEN_MOVE} --json")
    assert json.loads(out)["gain"] < 1e-12


def test_a_benchmark_keeps_its_definition_and_warns(tmp_path):
    def spared_by_the_penalty(game):
        return [[1, 0], [1, 0]]

    ordinary = gamut.Game([[[1, 0], [2, 3]], [[1, 0], [0, 1]]])
    penalised = gamut.Game([[[1, -1e18], [2, 3]], [[1, 0], [0, 1]]])
    with warnings.catch_warnings(action="error"):
        rows = gamut.bench_solvers(spared_by_the_penalty, games=[ordinary], jobs=1)
    assert list(notes(rows)) == []
    assert list(rows["status"]) == ["wrong"]
    assert json.loads(rows["profile"][0]) == [[1, 0], [1, 0]]

    with pytest.warns(gamut.GamutWarning, match="Outliers set the payoff range of 1 game"):
        rows = gamut.bench_solvers(spared_by_the_penalty, games=[penalised], jobs=1, out=tmp_path)
    assert list(rows["status"]) == ["solved"]
    assert list(rows["gain"]) == [1]
    (note,) = notes(gamut.results(tmp_path))
    assert "The largest gain in their solved rows is 1." in note
