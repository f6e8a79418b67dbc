"""The mixed-integer program, against the list of all equilibria."""

import numpy as np
import pytest

import gamut
from gamut.solvers.algorithms import SOLVERS
from gamut.solvers.entrant import problem_for


def answer(game, welfare):
    return SOLVERS["mip"].load(problem_for("mip", game, 0, 1e-6, {"welfare": welfare})).solve()


def welfare_of(game, profile):
    row, column = profile
    return row @ game.payoffs.sum(axis=0) @ column


def games():
    rng = np.random.default_rng(0)
    for actions in [(2, 2), (1, 4), (5, 5), (3, 8), (7, 7)] * 4:
        # The players' units differ, so the best equilibrium of the scaled game is often another.
        yield gamut.Game(rng.normal(size=(2, *actions)) * np.reshape([1, 20], (2, 1, 1)))
        yield gamut.Game(rng.integers(3, size=(2, *actions)))
    yield gamut.Game(np.zeros((2, 3, 3)))


def test_it_finds_an_equilibrium():
    for game in games():
        assert gamut.regret(game, answer(game, welfare=False).profile) <= 1e-6


def test_it_finds_the_greatest_welfare():
    for game in games():
        profile = answer(game, welfare=True).profile
        assert gamut.regret(game, profile) <= 1e-6
        best = max(welfare_of(game, extreme) for extreme in gamut.equilibria(game))
        assert welfare_of(game, profile) == pytest.approx(best, abs=1e-5)


@pytest.mark.parametrize("penalty", [1e3, 1e4, 1e5])
def test_a_penalty_hides_no_equilibrium(penalty):
    rng = np.random.default_rng(1)
    for _ in range(25):
        payoffs = rng.random((2, 4, 4))
        payoffs[tuple(rng.integers(payoffs.shape))] = -penalty
        game = gamut.Game(payoffs)
        best = max(welfare_of(game, extreme) for extreme in gamut.equilibria(game))
        assert welfare_of(game, answer(game, welfare=True).profile) == pytest.approx(best, abs=1e-3)


def test_it_names_no_best_equilibrium_beside_a_penalty_that_hides_the_other_payoffs():
    payoffs = np.random.default_rng(1).random((2, 4, 4))
    payoffs[0, 0, 0] = -1e9
    assert gamut.solve(gamut.Game(payoffs), "mip:welfare=1").status == "unsupported"


def test_a_support_that_is_only_nearly_an_equilibrium_is_refused(monkeypatch):
    """The best cell is 1e-10 from an equilibrium, which is within HiGHS's tolerance and beyond the one asked for."""
    monkeypatch.setattr("gamut.solvers.algorithms.mip._LARGEST_OUTLIER_RATIO", np.inf)
    game = gamut.Game([[[1, 0], [1 + 1e-10, 0.1]], [[1, 0], [0, 0.1]]])
    loose, strict = (
        SOLVERS["mip"].load(problem_for("mip", game, 0, tolerance, {"welfare": True})).solve().profile
        for tolerance in (1e-6, 1e-12)
    )
    assert welfare_of(game, loose) == pytest.approx(2)
    assert welfare_of(game, strict) == pytest.approx(0.2)
