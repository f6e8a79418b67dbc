"""`gamut.correlated_equilibrium`, against the whole program written out from the definition."""

import contextlib

import numpy as np
import pytest
from scipy.optimize import linprog

import gamut
from gamut.analysis.joint import best_deviations, entropy
from gamut.generators import GAMES
from tests.solvers.whole_program import constraint_matrix, greatest_welfare
from tests.support import quietly

CHICKEN = np.array([[[6, 2], [7, 0]], [[6, 7], [2, 0]]], dtype=float)
TIGHT = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}


def checked(payoffs, coarse, maximize):
    distribution = quietly(gamut.correlated_equilibrium, gamut.Game(payoffs), coarse, maximize)
    assert distribution.shape == payoffs.shape[1:]
    assert distribution.min() >= 0
    assert distribution.sum() == pytest.approx(1, abs=1e-12)
    assert (constraint_matrix(payoffs, coarse) @ distribution.ravel()).max() <= 1e-7
    return distribution


def check_welfare(payoffs, coarse):
    welfare = (payoffs * checked(payoffs, coarse, "welfare")).sum()
    unit = np.ptp(payoffs) or 1  # HiGHS fails on a huge objective.
    assert welfare / unit == pytest.approx(greatest_welfare(payoffs / unit, coarse, **TIGHT).welfare, abs=1e-6)


def check_entropy(payoffs, coarse):
    """The entropy is concave, so no equilibrium beats the answer by more than its tangent plane allows."""
    probabilities = checked(payoffs, coarse, "entropy").ravel()
    matrix = constraint_matrix(payoffs, coarse)
    slopes = -np.log(np.maximum(probabilities, 1e-300))
    steepest = linprog(-slopes, matrix, np.zeros(len(matrix)), np.ones((1, len(slopes))), [1], options=TIGHT)
    assert -steepest.fun <= slopes @ probabilities + 1e-3


def some_games():
    rng = np.random.default_rng(0)
    for actions in [(2, 2), (6, 4), (1, 5), (1, 1), (3, 3, 3), (2, 1, 4), (2, 2, 2, 2, 2), (14, 14)]:
        yield rng.normal(size=(len(actions), *actions))
        yield rng.integers(3, size=(len(actions), *actions)).astype(float)
    yield np.zeros((2, 3, 3))
    yield gamut.generate("RandomZeroSum", actions=15, seed=1).payoffs
    # With the players' scales apart, it is as hard, and no longer constant-sum.
    yield gamut.generate("RandomZeroSum", actions=15, seed=2).payoffs * np.reshape([1, 2], (2, 1, 1))
    yield gamut.generate("CovariantGame", players=2, actions=20, r=-0.7, seed=1).payoffs


@pytest.mark.parametrize("coarse", [False, True])
@pytest.mark.parametrize("check", [check_welfare, check_entropy])
def test_the_answer_is_the_whole_programs(check, coarse):
    for payoffs in some_games():
        check(payoffs, coarse)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES.entries())
def test_every_generator(name):
    games = []
    for players, actions in [(2, 4), (2, 8), (3, 3)]:
        size = {
            key: value for key, value in {"players": players, "actions": actions}.items() if key in GAMES[name].params
        }
        with contextlib.suppress(gamut.GamutError):
            games += quietly(list, gamut.sample(name, 3, random_params=True, seed=2, **size))
    assert games
    for game in games:
        if game.payoffs[0].size <= 1000:
            for coarse in (False, True):
                check_welfare(game.payoffs, coarse)
                checked(game.payoffs, coarse, "entropy")


@pytest.mark.parametrize("maximize", ["welfare", "entropy"])
@pytest.mark.parametrize("actions", [8, 40])
def test_no_hair_of_regret_lets_the_travelers_earn_more(actions, maximize):
    game = gamut.generate("TravelersDilemma", players=2, actions=actions, reward=1.1, seed=1)
    assert not checked(game.payoffs, False, maximize)[2:, 2:].any()


def test_a_welfare_that_rests_on_a_hair_of_regret_is_refused(monkeypatch):
    monkeypatch.setattr("gamut.solvers.correlated.search.unpruned_profiles", lambda *_: np.ones(64, dtype=bool))
    with pytest.raises(gamut.GamutError, match="rounding"):
        gamut.correlated_equilibrium(gamut.generate("TravelersDilemma", players=2, actions=8, reward=1.11, seed=1))


@pytest.mark.parametrize("maximize", ["welfare", "entropy"])
def test_tiny_noise_on_ties(maximize):
    rng = np.random.default_rng(0)
    for _ in range(40):
        checked(rng.integers(2, size=(2, 3, 3)) + rng.integers(10, size=(2, 3, 3)) * 1e-11, False, maximize)
    checked(
        gamut.generate("ArmsRace", actions=4, seed=0, random_params=True, normalize=(0, 1)).payoffs, False, maximize
    )


def test_a_coarse_equilibrium_may_earn_more_than_any_correlated_one():
    cycle = np.array([[0, 2, -5], [-5, 0, 2], [2, -5, 0]], dtype=float)
    payoffs = np.array([cycle, cycle.T])
    assert (payoffs * checked(payoffs, True, "welfare")).sum() == pytest.approx(0, abs=1e-9)
    assert (payoffs * checked(payoffs, False, "welfare")).sum() == pytest.approx(-2)


def test_a_zero_sum_game_has_only_its_nash_equilibrium():
    game = gamut.generate("RandomZeroSum", actions=12, seed=5)
    (profile,) = gamut.equilibria(game)
    for maximize in ("welfare", "entropy"):
        assert checked(game.payoffs, False, maximize) == pytest.approx(np.outer(*profile), abs=1e-5)


def test_a_large_zero_sum_game_is_quick():
    game = gamut.generate("RandomZeroSum", actions=100, seed=5)
    distribution = gamut.correlated_equilibrium(game, maximize="entropy", cap=5)
    assert gamut.regret(game, [distribution.sum(axis=1), distribution.sum(axis=0)]) < 1e-9


def test_welfare_is_in_the_games_own_units():
    battle = np.array([[[2, 0], [0, 1]], [[1, 0], [0, 2]]], dtype=float)
    assert checked(battle * np.reshape([10, 1], (2, 1, 1)), False, "welfare")[0, 0] == 1
    assert checked(battle * np.reshape([1, 10], (2, 1, 1)), False, "welfare")[1, 1] == 1


@pytest.mark.parametrize("maximize", ["welfare", "entropy"])
def test_scale_and_penalties_change_nothing(maximize):
    expected = gamut.correlated_equilibrium(gamut.Game(CHICKEN), maximize=maximize)
    for payoffs in (CHICKEN * 1e-300, CHICKEN * 2e307, CHICKEN + 1e9):
        assert gamut.correlated_equilibrium(gamut.Game(payoffs), maximize=maximize) == pytest.approx(expected, abs=1e-6)
    with_a_penalty = np.concatenate([CHICKEN, [[[-1e7, -1e7]], [[0, 0]]]], axis=1)
    found = gamut.correlated_equilibrium(gamut.Game(with_a_penalty), maximize=maximize)
    assert found[:2] == pytest.approx(expected, abs=1e-6)


def test_outliers_beyond_the_solvers_precision_get_a_warning():
    payoffs = np.concatenate([CHICKEN, [[[-1e18, 9]], [[0, 0]]]], axis=1)
    with pytest.warns(gamut.GamutWarning, match="may take them for ties"):
        gamut.correlated_equilibrium(gamut.Game(payoffs))


def test_an_answer_that_fails_the_verifier_is_not_returned(monkeypatch):
    monkeypatch.setattr(
        "gamut.solvers.correlated.finding.best_distribution", lambda *_: (np.array([[1.0, 0], [0, 0]]), False)
    )
    with pytest.raises(gamut.GamutError, match="gains 1 by playing action 2 when told action 1"):
        gamut.correlated_equilibrium(gamut.Game(CHICKEN))


@pytest.mark.parametrize("maximize", ["welfare", "entropy"])
def test_the_cap(maximize):
    with pytest.raises(gamut.GamutError, match=r"reached its cap of 0.05 s. Raise cap="):
        gamut.correlated_equilibrium(
            gamut.generate("CovariantGame", players=2, actions=60, r=-0.99, seed=1), maximize=maximize, cap=0.05
        )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"maximize": "gini"}, "welfare or entropy"), ({"coarse": "entropy"}, "True or False"), ({"game": 1}, "a Game")],
)
def test_bad_input(arguments, message):
    with pytest.raises(gamut.GamutError, match=message):
        gamut.correlated_equilibrium(**{"game": gamut.Game(CHICKEN), **arguments})


@pytest.mark.parametrize("coarse", [False, True])
def test_the_verifier_against_the_definition(coarse):
    rng = np.random.default_rng(1)
    for payoffs in some_games():
        distribution = rng.dirichlet(np.full(payoffs[0].size, 0.3))
        expected = (constraint_matrix(payoffs, coarse) @ distribution).max()
        found = max(best_deviations(payoffs, distribution.reshape(payoffs.shape[1:]), coarse))
        assert found.regret == pytest.approx(expected, abs=1e-14)
    assert entropy(np.array([0.5, 0, 0.5])) == pytest.approx(np.log(2))
