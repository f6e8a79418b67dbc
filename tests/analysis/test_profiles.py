"""`gamut.regret` and `gamut.deviation_payoffs`."""

import numpy as np
import pytest

import gamut
from tests.support import quietly

COMPACT = {
    "PolymatrixGame": {"actions": 3},
    "RandomGraphicalGame": {"actions": 2, "graph": "StarGraph"},
    "CongestionGame": {"facilities": 2},
    "RandomLEG": {"actions": 3},
    "UniformLEG": {"actions": 4},
}


def generated(name, players, seed, **more):
    return quietly(gamut.generate, name, players=players, seed=seed, random_params=True, **COMPACT[name], **more)


@pytest.mark.parametrize("name", COMPACT)
def test_a_compact_game_answers_as_its_table_does(name):
    rng = np.random.default_rng(0)
    for seed in range(10):
        game = generated(name, 4, seed)
        profile = [rng.dirichlet(np.ones(count)) for count in game.actions]
        values, regret = gamut.deviation_payoffs(game, profile), gamut.regret(game, profile)
        table = gamut.Game(game.payoffs)
        assert np.allclose(values, gamut.deviation_payoffs(table, profile))
        assert regret == pytest.approx(gamut.regret(table, profile))


@pytest.mark.parametrize("name", ["PolymatrixGame", "CongestionGame", "RandomLEG"])
def test_a_game_far_too_large_for_a_table(name):
    game = generated(name, 40, seed=1)
    uniform = [np.full(count, 1 / count) for count in game.actions]
    assert [len(values) for values in gamut.deviation_payoffs(game, uniform)] == list(game.actions)
    assert 0 < gamut.regret(game, uniform) < 1


@pytest.mark.parametrize("function", [gamut.regret, gamut.deviation_payoffs])
@pytest.mark.parametrize(
    ("profile", "message"),
    [
        (None, "NoneType holds no vectors"),
        (["ab", "cd"], "no vectors of real numbers"),
        ([[1j, 0], [1, 0]], "no vectors of real numbers"),
        ((0, 1), r"lengths \[2, 2\]"),
        ([[1, 0]], r"lengths \[2, 2\]"),
        ([[1, 0], [1, 0, 0]], r"lengths \[2, 2\]"),
        ([[1, 0], [1, 1]], "the sum 2"),
        ([[1.5, -0.5], [1, 0]], "the least is -0.5"),
        ([[np.nan, 1], [1, 0]], "no probabilities"),
        ([[np.inf, -np.inf], [1, 0]], "no probabilities"),
    ],
)
def test_a_bad_profile_is_refused(function, profile, message):
    with pytest.raises(gamut.GamutError, match=message):
        function(gamut.generate("MatchingPennies", seed=1), profile)


@pytest.mark.parametrize("function", [gamut.regret, gamut.deviation_payoffs])
def test_the_bare_array_of_one_game_is_refused(function):
    with pytest.raises(gamut.GamutError, match=r"gamut.Game\(payoffs\) wraps an array"):
        function(np.zeros((2, 2, 2)), [[1, 0], [1, 0]])
