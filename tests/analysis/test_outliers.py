"""Telling outliers from ordinary payoffs, and gains that stay exact beside them."""

import numpy as np
import pytest

import gamut
from gamut.analysis.gains import largest_gains
from gamut.analysis.outliers import outlier_ratio, spreads_of
from tests.solvers.outlier_games import KINDS, exact_gain, outlier_game
from tests.support import quietly


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", [1e6, 1e18])
def test_the_ordinary_range_leaves_out_every_outlier(kind, size):
    for actions in [(3, 3), (3, 2, 3), (60, 60)]:
        for seed in range(6):
            spreads = spreads_of(outlier_game(kind, actions, size, seed))
            assert outlier_ratio(spreads) > 1000
            # A player who only got a lesser penalty, such as -1,000 beside 0..3, has no outliers.
            assert all(spread.ordinary_range < 100 for spread in spreads if spread.whole_range > 1e5)


@pytest.mark.parametrize(
    "own_payoffs",
    [[0, 1, 1, -1e6], [1, 2, -1e6, 1e6], [0, 1, 2, 3, *[-1e9] * 96], [0, 1, 2, 3, 1, 2, *np.geomspace(1e6, 1e18, 14)]],
    ids=["two ordinary payoffs", "both signs", "mostly penalties", "mostly different bonuses"],
)
def test_few_ordinary_payoffs_are_enough(own_payoffs):
    (spread,) = spreads_of(np.array([own_payoffs]))
    assert spread.ordinary_range <= 3


@pytest.mark.parametrize(
    "name",
    ["RandomGame", "CovariantGame", "MinimumEffortGame", "TravelersDilemma", "WarOfAttrition", "CoordinationGame"],
)
def test_ordinary_games_have_none(name):
    for actions, count in [(2, 200), (5, 20), (80, 3)]:
        size = {"players": 2} if name == "CoordinationGame" else {"players": 2, "actions": actions}
        for game in quietly(list, gamut.sample(name, count, seed=1, random_params=True, **size)):
            for payoffs in (game.payoffs, game.payoffs * 1e-30, game.payoffs + 1e9):
                assert outlier_ratio(spreads_of(payoffs)) == 1, game.command


def test_an_offset_does_not_hide_a_penalty():
    (spread,) = spreads_of(np.array([[5000, 5001, 5001, 5000, -1e6, -1e6]]))
    assert spread.ordinary_range == 1


def test_ties_constants_and_rounding_are_no_outliers():
    for own_payoffs in ([5, 5, 5, 5], [0, 0, 0, 1e18], [0.3, 0.1 + 0.2, 0.3, 1], [0.3, 0.1 + 0.2], [-1e308, 0, 1e308]):
        assert outlier_ratio(spreads_of(np.array([own_payoffs], dtype=float))) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_the_gain_is_that_of_exact_arithmetic(kind):
    rng = np.random.default_rng(1)
    for seed in range(20):
        actions = [(3, 4), (2, 3, 2)][seed % 3 % 2]
        payoffs = outlier_game(kind, actions, 1e18, seed)
        weights = [rng.choice([0, 1e-18, 1, 1, 2], count) + 1e-30 for count in actions]
        profile = [own / own.sum() for own in weights]
        gain = largest_gains(payoffs, profile, spreads_of(payoffs)).gain
        assert gain == pytest.approx(exact_gain(payoffs, profile), rel=1e-10, abs=1e-10)


def test_a_gain_survives_outliers_that_cancel():
    payoffs = np.array([[[1e18, 1, -1e18], [0, 0, 0]], np.zeros((2, 3))])
    profile = [np.array([0.0, 1.0]), np.array([0.3, 0.4, 0.3])]
    assert largest_gains(payoffs, profile, spreads_of(payoffs)).gain == pytest.approx(0.4)
