"""`solve_batch`, and `regret` on many games. Answers are judged a game at a time, or in exact arithmetic."""

import signal
import subprocess
import sys
import time

import numpy as np
import pytest

import gamut
from gamut import GamutError, GamutWarning
from gamut.analysis.outliers import may_have_outliers, spreads_of
from gamut.analysis.regret import pure_profile
from gamut.solvers import auto_table
from tests import brute
from tests.solvers.outlier_games import KINDS, exact_gain, outlier_game
from tests.support import quietly

pytest.importorskip("numba")


def profile_of(found, game):
    return [strategies[game] for strategies in found.profiles]


def assert_all_solved(payoffs, found):
    assert found.solved.all()
    for game, own in enumerate(payoffs):
        alone = gamut.regret(gamut.Game(own), profile_of(found, game))
        assert alone <= 1e-6
        assert found.regrets[game] == pytest.approx(alone, abs=1e-14)


@pytest.mark.parametrize(
    ("name", "players", "actions"),
    [
        ("RandomGame", 2, 8),
        ("RandomGame", 2, [1, 5]),
        ("RandomGame", 2, [2, 9]),
        ("RandomZeroSum", 2, 20),
        ("RandomNoPureNashGame", 3, [2, 3, 4]),
        ("RandomConstantSumGame", 4, 2),
        ("RandomSymmetricGame", 3, 3),
        ("RankingGame", 2, 6),
        ("AllPayAuction", 3, 4),
        ("MorrisGame", 2, 14),
    ],
)
def test_every_game_is_solved(name, players, actions):
    games = gamut.batch(name, 60, players=players, actions=actions, seed=1)
    assert_all_solved(games.payoffs, gamut.solve_batch(games))


@pytest.mark.parametrize("shape", [(1, 4), (2, 4, 4), (3, 2, 3, 2), (3, 3, 1, 3)])
def test_games_full_of_ties(shape):
    payoffs = np.random.default_rng(0).integers(0, 3, (400, *shape))
    payoffs[::2, -1] = -payoffs[::2, 0]
    assert_all_solved(payoffs, gamut.solve_batch(payoffs))


def test_the_label_is_the_first_pure_equilibrium():
    games = gamut.batch("RandomGame", 100, players=3, actions=[2, 3, 2], seed=1)
    found = gamut.solve_batch(games)
    firsts = [min(brute.pure_equilibria(own), default=None) for own in games.payoffs]
    assert 50 < sum(first is not None for first in firsts) < 100
    for game, first in enumerate(firsts):
        if first is not None:
            np.testing.assert_array_equal(
                np.concatenate(profile_of(found, game)), np.concatenate(pure_profile((2, 3, 2), first))
            )


@pytest.mark.parametrize("players", [2, 3])
def test_an_answer_depends_on_its_game_alone(players):
    games = gamut.batch("CovariantGame", 100, players=players, actions=20 // players, r=-0.5, seed=1)
    whole = gamut.solve_batch(games, jobs=1)
    for part, jobs in [(slice(None), 3), (slice(None, None, -7), 2), (slice(30), 8)]:
        found = gamut.solve_batch(games[part], jobs=jobs)
        for strategies, expected in zip(found.profiles, whole.profiles, strict=True):
            np.testing.assert_array_equal(strategies, expected[part])
        np.testing.assert_array_equal(found.regrets, whole.regrets[part])


def test_any_array_of_real_numbers(tmp_path):
    payoffs = gamut.batch("RandomZeroSum", 50, actions=3, int_payoffs=True, int_mult=1, seed=1).payoffs
    np.save(tmp_path / "games.npy", payoffs)
    expected = gamut.solve_batch(payoffs)
    mapped = np.load(tmp_path / "games.npy", mmap_mode="r")
    others = [payoffs.astype(np.int8), payoffs.astype(">f4"), np.asfortranarray(payoffs), payoffs.tolist(), mapped]
    for given in [*others, payoffs * 2.0**1017, payoffs * 2.0**-1060, payoffs + 2.0**52]:
        np.testing.assert_allclose(gamut.solve_batch(given).profiles, expected.profiles, atol=1e-12)


def test_no_games():
    games = gamut.batch("RandomGame", 0, players=2, actions=[2, 3])
    found = gamut.solve_batch(games)
    assert [strategies.shape for strategies in found.profiles] == [(0, 2), (0, 3)]
    assert gamut.regret(games, found.profiles).shape == (0,)


def test_a_game_that_is_out_of_steps_is_marked_and_has_no_answer():
    hard = gamut.generate("MorrisGame", actions=12).payoffs
    payoffs = np.array([np.ones_like(hard), hard])
    with pytest.warns(GamutWarning, match="1 of 2 games could not be solved"):
        found = gamut.solve_batch(payoffs, max_steps=50)
    assert found.solved.tolist() == [True, False]
    assert np.isnan(profile_of(found, 1)).all()
    np.testing.assert_array_equal(gamut.regret(payoffs, found.profiles), [0, np.nan])
    np.testing.assert_array_equal(found.regrets, [0, np.nan])


@pytest.mark.parametrize("max_steps", [1500, 20_000])
def test_the_methods_share_the_bound(max_steps, monkeypatch):
    budgets = []

    def fail(*arguments, budget, **options):
        budgets.append(budget)
        return auto_table.Answer(None, budget)

    for method in ["run_global_newton", "run_simplicial"]:
        monkeypatch.setattr(auto_table, method, fail)
    problem = auto_table.Problem(np.zeros((3, 2, 2, 2)), 0, 1e-6, {})
    assert list(auto_table.profiles_within(problem, max_steps)) == []
    assert sum(budgets) == max_steps


@pytest.mark.parametrize("kind", ["action", "cell", "cells", "spoiler", "offset"])
@pytest.mark.parametrize("actions", [(4, 4), (3, 3, 3)])
def test_a_huge_penalty_does_not_pass_a_wrong_answer(kind, actions):
    payoffs = np.array([outlier_game(kind, actions, 1e15, seed) for seed in range(20)])
    found = quietly(gamut.solve_batch, payoffs)
    assert found.solved.sum() >= 19
    for game in np.flatnonzero(found.solved):
        assert exact_gain(payoffs[game], profile_of(found, game)) <= 1e-4


@pytest.mark.parametrize("actions", [(2, 2), (3, 5), (3, 3, 3), (50, 50)])
def test_the_screen_for_outliers_misses_none_and_clears_most_other_games(actions):
    sizes = [3e3, 1e5, 1e12]
    payoffs = [outlier_game(kind, actions, size, seed) for kind in KINDS for size in sizes for seed in (0, 1)]
    has_outliers = np.array([any(spread.has_outliers for spread in spreads_of(own)) for own in payoffs])
    assert has_outliers.sum() > 20
    assert may_have_outliers(np.array(payoffs))[has_outliers].all()
    assert may_have_outliers(gamut.batch("RandomGame", 100, players=2, actions=8, seed=1).payoffs).sum() == 0


@pytest.mark.parametrize(
    ("games", "options", "message"),
    [
        (gamut.Game(np.zeros((2, 2, 2))), {}, "For one, use gamut.solve"),
        (np.zeros((2, 3, 3)), {}, r"these have the shape \(2, 3, 3\)"),
        (np.zeros((5, 2, 0, 3)), {}, "these have the shape"),
        ([np.zeros((2, 2, 2)), np.zeros((2, 3, 3))], {}, "For Games of one size"),
        ("games.npy", {}, "Many games are a batch"),
        (np.array([np.zeros((2, 2, 2))] * 70 + [np.full((2, 2, 2), np.inf)]), {}, "game 70 must be finite"),
        (np.full((1, 2, 2, 2), 2**60), {}, r"above 2\^53"),
        (np.zeros((1, 2, 2, 2)), {"tolerance": 0}, "tolerance= must be a positive"),
        (np.zeros((1, 2, 2, 2)), {"max_steps": 0}, "max_steps= must be a positive"),
        (np.zeros((1, 2, 2, 2)), {"jobs": -1}, "jobs= must be a positive"),
    ],
)
def test_refusals(games, options, message):
    with pytest.raises(GamutError, match=message):
        gamut.solve_batch(games, **options)


@pytest.mark.parametrize("actions", [(4,), (2, 5), (3, 2, 4), (2, 2, 1, 3)])
def test_the_regrets_of_many_games_are_those_of_each(actions):
    rng = np.random.default_rng(0)
    payoffs = rng.normal(size=(30, len(actions), *actions)) * 10.0 ** rng.integers(-5, 5, (30, 1, *[1] * len(actions)))
    payoffs[0] = 7
    *others, shared = [rng.dirichlet(np.ones(count), 30).astype(np.float32) for count in actions]
    regrets = gamut.regret(payoffs, [*others, shared[0]])
    for game, own in enumerate(payoffs):
        profile = [*(strategies[game] for strategies in others), shared[0]]
        assert regrets[game] == pytest.approx(gamut.regret(gamut.Game(own), profile), abs=1e-14)


@pytest.mark.parametrize(
    ("profiles", "message"),
    [
        (np.full((5, 2, 2), 0.5), "Put the player first"),
        ([np.full((5, 2), 0.5)], r"of the shapes \[\(5, 2\), \(5, 2\)\], not \[\(5, 2\)\]"),
        ([np.full((4, 2), 0.5)] * 2, "of the shapes"),
        ([[0.5, 0.5], [[1, 0]] * 3 + [[2, -1], [1, 0]]], "In game 3, player 2's numbers are no probabilities"),
        ([[0.5, 0.5], [np.inf, 0]], "no probabilities"),
        (None, "holds no such arrays"),
    ],
)
def test_profiles_that_do_not_fit_many_games(profiles, message):
    with pytest.raises(GamutError, match=message):
        gamut.regret(gamut.batch("Chicken", 5), profiles)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_it_soon():
    program = """
import gamut, numpy
hard = gamut.generate("CovariantGame", players=2, actions=400, r=-0.6, seed=1).payoffs
gamut.solve_batch([hard], max_steps=2000)
print(flush=True)
gamut.solve_batch(numpy.broadcast_to(hard, (100, *hard.shape)), max_steps=10**9)  # Even one would take minutes.
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        try:
            _, complaint = process.communicate(timeout=30)
        finally:
            process.kill()
    assert b"KeyboardInterrupt" in complaint
