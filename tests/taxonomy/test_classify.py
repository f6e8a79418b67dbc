"""`classify`, against the properties' plain definitions and on games that strain its tolerances."""

import numpy as np
import pytest

import gamut
from gamut.generators import GAMES
from tests import brute
from tests.support import scattered_seeds

SMALL_SHAPES = ((2, 2), (2, 3), (3, 3), (3, 3), (1, 3), (2, 2, 2), (2, 3, 2))
STRUCTURES = ("common payoff", "constant sum", "symmetric", "potential", None, None, None)


def classified(payoffs):
    return gamut.classify(gamut.Game(payoffs))


def small_games(count, shapes=SMALL_SHAPES):
    """Few distinct payoffs, so that ties abound; and some games with structure, which chance would not give."""
    rng = np.random.default_rng(0)
    for index in range(count):
        shape = shapes[index % len(shapes)]
        distinct_payoffs = rng.integers(2, 5)
        payoffs = rng.integers(distinct_payoffs, size=(len(shape), *shape))
        structure = STRUCTURES[rng.integers(len(STRUCTURES))]
        if structure == "common payoff":
            payoffs[:] = payoffs[0]
        elif structure == "constant sum":
            payoffs[-1] = 3 - payoffs[:-1].sum(axis=0)
        elif structure == "symmetric" and len(shape) == 2 and shape[0] == shape[1]:
            payoffs[1] = payoffs[0].T
        elif structure == "potential":
            # Each player gets the potential, and a term that their own action does not affect.
            potential = payoffs[0]
            payoffs = np.array([potential + table.take([0], axis=player) for player, table in enumerate(payoffs)])
        yield payoffs


def by_brute_force(payoffs):
    return {
        "ConstantSum": np.ptp(payoffs.sum(axis=0)) == 0,
        "CommonPayoff": (payoffs == payoffs[0]).all(),
        "Symmetric": brute.is_symmetric(payoffs),
        "ExactPotential": brute.has_exact_potential(payoffs),
        "PureNash": bool(brute.pure_equilibria(payoffs)),
        "NoPureNash": not brute.pure_equilibria(payoffs),
        "StrictNash": bool(brute.strict_equilibria(payoffs)),
        "DominantStrategy": all(brute.dominant_actions(payoffs, player) for player in range(len(payoffs))),
        "DominanceSolvable": brute.is_dominance_solvable(payoffs),
        "Supermodular": brute.is_supermodular(payoffs),
    }


def test_against_brute_force():
    seen = set()
    for payoffs in small_games(500):
        found = classified(payoffs)
        expected = by_brute_force(payoffs)
        assert {name: found[name] for name in expected} == expected, payoffs.tolist()
        seen.update(found.items())
    # Each of the 11 properties was both true and false.
    assert len(seen - {("UniqueNash", None)}) == 22


@pytest.mark.slow
def test_uniqueness_against_gambits_exact_enumeration():
    pygambit = pytest.importorskip("pygambit")
    rng = np.random.default_rng(1)
    degenerate = small_games(300, ((2, 2), (2, 3), (3, 3), (4, 3), (4, 4)))
    generic = (rng.integers(1000, size=(2, 4, 5)) for _ in range(60))
    for payoffs in [*degenerate, *generic]:
        extreme = pygambit.nash.enummixed_solve(gamut.to_gambit(gamut.Game(payoffs)), rational=True).equilibria
        assert classified(payoffs)["UniqueNash"] == (len(extreme) == 1), payoffs.tolist()


@pytest.mark.parametrize(("factor", "shift"), [(1e-200, 0), (1e300, 0), (0.1, 0.3), (1 / 3, 1e6)])
def test_scale_changes_nothing(factor, shift):
    for payoffs in small_games(100):
        assert classified(payoffs * factor + shift) == classified(payoffs), payoffs.tolist()


def test_uniqueness_is_decided_by_enumeration_in_larger_games():
    verdicts = set()
    for game in gamut.sample("CovariantGame", 12, players=2, actions=11, r=-0.9, seed=1):
        verdicts.add(verdict := gamut.classify(game)["UniqueNash"])
        assert verdict == (len(gamut.equilibria(game)) == 1)
    assert verdicts == {True, False}


def test_equilibria_that_rounding_hides_still_count():
    """The last row earns what the others' even mixture does, but for rounding."""
    row_payoffs = np.array([[3, 0], [0, 3], [1.5, 1.5]]) * np.pi
    row_payoffs[2] *= 1 - 1e-14
    payoffs = np.array([row_payoffs, [[0, 1], [1, 0], [0, 0]]])
    assert len(gamut.equilibria(gamut.Game(payoffs))) == 1
    assert classified(payoffs)["UniqueNash"] is False


def test_equilibria_that_lie_close_together_are_still_several():
    payoffs = np.pi * np.array([[[7, 7, 8], [7, 3, 1], [7, 4, 7]], [[6, 4, 1], [5, 6, 4], [3, 4, 5]]])
    payoffs[1, 0, :] *= 1e-8
    payoffs[0, :, 0] *= 1e-8
    profiles = np.array(list(gamut.equilibria(gamut.Game(payoffs))))
    assert len(profiles) == 3
    assert np.ptp(profiles, axis=0).max() < 1e-6
    assert classified(payoffs)["UniqueNash"] is False


def test_a_small_flaw_is_seen():
    payoffs = np.array(gamut.generate("DispersionGame", players=3, actions=3, normalize=(0, 1), seed=1).payoffs)
    payoffs[1, 0, 1, 2] += 1e-7
    found = classified(payoffs)
    assert found["CommonPayoff"] is False
    assert found["Symmetric"] is False
    assert found["ExactPotential"] is False


def test_shuffled_actions_stay_supermodular():
    payoffs = gamut.generate("MinimumEffortGame", players=2, actions=12, random_params=True, seed=1).payoffs
    rng = np.random.default_rng(0)
    shuffled = brute.with_actions(payoffs, [rng.permutation(12), rng.permutation(12)])
    assert classified(shuffled)["Supermodular"]


def test_what_is_too_costly_is_none():
    huge = gamut.generate("MinimumEffortGame", players=30, actions=3, random_params=True, seed=1)
    assert set(gamut.classify(huge).values()) == {None}
    assert gamut.classify(gamut.generate("RandomNoPureNashGame", players=2, actions=60, seed=1))["UniqueNash"] is None
    assert gamut.classify(gamut.generate("RandomZeroSum", actions=60, seed=1))["UniqueNash"]


@pytest.mark.parametrize("name", GAMES.entries())
def test_every_generator_can_be_classified(name):
    size = {key: 4 if name == "MorrisGame" else 3 for key in ("players", "actions") if key in GAMES[name].params}
    for seed in scattered_seeds(2):
        found = gamut.classify(gamut.generate(name, **size, random_params=True, seed=seed))
        assert found["PureNash"] != found["NoPureNash"]
        assert {type(verdict) for verdict in found.values()} <= {bool, type(None)}


def test_a_huge_payoff_hides_nothing():
    for huge in (-1e10, -1e30):
        pennies = np.array([[[1, -1], [-1, 1], [huge, huge]], [[-1, 1], [1, -1], [huge, huge]]])
        found = classified(pennies)
        assert found["NoPureNash"]
        assert not found["CommonPayoff"]
        assert not found["ExactPotential"]
        assert not found["Supermodular"]

    steep = gamut.classify(gamut.generate("CournotDuopoly", actions=40, random_params=True, seed=428710919))
    assert steep["StrictNash"]
    assert steep["UniqueNash"]

    asymmetric = gamut.classify(gamut.generate("CournotDuopoly", actions=20, random_params=True, seed=171860001))
    assert not asymmetric["Symmetric"]


def test_payoffs_that_differ_by_rounding_tie():
    assert not classified([[[0.1 + 0.2], [0.3]], [[0], [0]]])["StrictNash"]
