"""What is known exactly of random games, and of the hard and complete families."""

import collections
import itertools
import math

import numpy as np
import pytest

import gamut
from gamut.generators.morris import SIZES
from gamut.suites.definition import build_suite, built_in_suites
from tests import brute

GAMES = 4000
STANDARD_ERRORS = 3.5
MORRIS_PIVOTS = {4: 12, 6: 32, 8: 80, 10: 196, 12: 476, 14: 1152, 16: 2784}


def pure_counts(name, **size):
    payoffs = np.array([game.payoffs for game in gamut.sample(name, GAMES, seed=1, **size)])
    players = payoffs.shape[1]
    is_stable = [payoffs[:, i] == payoffs[:, i].max(axis=1 + i, keepdims=True) for i in range(players)]
    return np.all(is_stable, axis=0).reshape(GAMES, -1).sum(axis=1)


def check_share(is_so, chance):
    assert np.mean(is_so) == pytest.approx(chance, abs=STANDARD_ERRORS * math.sqrt(chance * (1 - chance) / len(is_so)))


@pytest.mark.parametrize(
    ("players", "actions", "chance"),
    [(2, 2, 0.875), (2, 3, 0.78601), (2, 10, 0.67155), (2, 100, 1 - 1 / math.e), (3, 2, 3134 / 4096)],
)
def test_random_games_have_pure_equilibria_as_often_as_they_should(players, actions, chance):
    """At 2 x 100 the limit is within 0.004 of the truth."""
    counts = pure_counts("RandomGame", players=players, actions=actions)
    check_share(counts > 0, chance)
    assert counts.mean() == pytest.approx(1, abs=STANDARD_ERRORS * counts.std() / math.sqrt(GAMES))


@pytest.mark.parametrize("n", [2, 3, 5])
def test_zero_sum_games_have_saddle_points_as_often_as_they_should(n):
    check_share(pure_counts("RandomZeroSum", actions=n) > 0, math.factorial(n) ** 2 / math.factorial(2 * n - 1))


def test_every_odd_support_of_a_skew_symmetric_game_is_equally_likely():
    sizes = []
    for game in gamut.sample("RandomSkewSymmetric", 600, actions=5, seed=1):
        ((row, column),) = gamut.equilibria(game)
        assert row.tolist() == column.tolist()
        sizes.append(np.count_nonzero(row))
    assert set(sizes) == {1, 3, 5}
    for size in set(sizes):
        check_share(np.equal(sizes, size), math.comb(5, size) / 2**4)


def test_the_ordinal_suite_has_every_strict_ordinal_game_once():
    suite = build_suite(built_in_suites()["ordinal-2x2"])
    games = [gamut.from_args(cell.series.spec(0).tokens) for cell in suite.cells]
    assert [game.params["number"] for game in games] == list(range(1, 145))
    reordered = [
        tuple(game.payoffs[:, rows][:, :, columns].ravel())
        for game in games
        for rows, columns in itertools.product([[0, 1], [1, 0]], repeat=2)
    ]
    orders = list(itertools.permutations([1, 2, 3, 4]))
    assert sorted(reordered) == [row + column for row in orders for column in orders]
    assert collections.Counter(len(brute.pure_equilibria(game.payoffs)) for game in games) == {0: 18, 1: 108, 2: 18}
    assert games[1].payoffs.ravel().tolist() == [4, 3, 2, 1, 4, 3, 1, 2]
    assert games[143].payoffs.ravel().tolist() == [4, 1, 2, 3, 1, 2, 3, 4]


@pytest.mark.parametrize("actions", SIZES)
@pytest.mark.parametrize("normalize", [None, (0, 1)])
def test_morris_pivots(actions, normalize):
    solution = gamut.solve(gamut.generate("MorrisGame", actions=actions, normalize=normalize), "lemke-howson")
    assert (solution.status, solution.steps, solution.detail) == ("solved", MORRIS_PIVOTS[actions], "")


@pytest.mark.slow
def test_morris_pivots_in_quantecon():
    game_theory = pytest.importorskip("quantecon.game_theory")
    for actions in SIZES:
        game = gamut.to_quantecon(gamut.generate("MorrisGame", actions=actions))
        _, result = game_theory.lemke_howson(game, full_output=True)
        assert result.num_iter == MORRIS_PIVOTS[actions]


@pytest.mark.parametrize(
    "actions", [size if size <= 12 else pytest.param(size, marks=pytest.mark.slow) for size in SIZES]
)
def test_morris_games_have_one_equilibrium_and_it_is_completely_mixed(actions):
    found = gamut.equilibria(gamut.generate("MorrisGame", actions=actions), exact=True, cap=1000)
    assert found.complete
    (profile,) = found
    assert all(strategy.min() > 0 for strategy in profile)


@pytest.mark.parametrize("actions", [2, 7, 18, [4, 6]])
def test_other_sizes_of_morris_games_are_refused(actions):
    with pytest.raises(gamut.GamutError, match=r"MorrisGame needs (an even number of actions= from 4 to 16|equal)"):
        gamut.generate("MorrisGame", actions=actions)
