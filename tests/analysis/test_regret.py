"""Regret, on games small enough to work by hand."""

import numpy as np
import pytest

import gamut
from gamut.analysis.gains import largest_gains
from gamut.analysis.outliers import spreads_of
from gamut.analysis.regret import action_values, pure_profile, quick_regret

PENNIES = np.array([[[1.0, -1.0], [-1.0, 1.0]], [[-1.0, 1.0], [1.0, -1.0]]])


def test_action_values_average_over_each_other_players_own_strategy():
    rng = np.random.default_rng(1)
    payoffs = rng.random((2, 3, 4))
    profile = [rng.dirichlet(np.ones(count)) for count in payoffs.shape]
    first, second, third = profile
    assert action_values(payoffs, 0, profile) == pytest.approx(np.einsum("ijk,j,k", payoffs, second, third))
    assert action_values(payoffs, 1, profile) == pytest.approx(np.einsum("ijk,i,k", payoffs, first, third))
    assert action_values(payoffs, 2, profile) == pytest.approx(np.einsum("ijk,i,j", payoffs, first, second))


def test_an_equilibrium_has_no_regret():
    assert quick_regret(PENNIES, [np.full(2, 0.5), np.full(2, 0.5)]) == 0


def test_the_largest_regret_and_the_largest_gain_may_be_different_players():
    row = [[0.0, 0.0], [1.0, 0.0]]
    column = [[0.0, 10.0], [0.0, 100.0]]
    payoffs = np.array([row, column])
    gains = largest_gains(payoffs, pure_profile((2, 2), (0, 0)), spreads_of(payoffs))
    assert gains.regret == pytest.approx(1)
    assert gains.gain == pytest.approx(10)


def test_a_range_beyond_the_largest_double_still_gives_a_regret():
    assert quick_regret(1e308 * PENNIES, pure_profile((2, 2), (0, 0))) == 1
    assert gamut.regret(gamut.Game(1e308 * PENNIES), [[1, 0], [1, 0]]) == 1
