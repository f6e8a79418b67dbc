import numpy as np
import pytest

import gamut
from gamut.generators import GAMES
from tests import brute
from tests.support import scattered_seeds


def small_games(count, shapes=((2, 2), (2, 3), (3, 3), (3, 3), (1, 3), (2, 2, 2), (2, 3, 2))):
    """Few distinct payoffs, so that ties abound; and some games with structure, which chance would not give."""
    rng = np.random.default_rng(0)
    for index in range(count):
        shape = shapes[index % len(shapes)]
        u = rng.integers(rng.integers(2, 5), size=(len(shape), *shape))
        kind = rng.integers(7)
        if kind == 0:
            u[:] = u[0]
        elif kind == 1:
            u[-1] = 3 - u[:-1].sum(axis=0)
        elif kind == 2 and len(shape) == 2 and shape[0] == shape[1]:
            u[1] = u[0].T
        elif kind == 3:
            u = np.array([u[0] + own.take([0], axis=i) for i, own in enumerate(u)])
        yield u


def by_brute_force(u):
    return {
        "ConstantSum": np.ptp(u.sum(axis=0)) == 0,
        "CommonPayoff": (u == u[0]).all(),
        "Symmetric": brute.is_symmetric(u),
        "ExactPotential": brute.has_exact_potential(u),
        "PureNash": bool(brute.pure_equilibria(u)),
        "NoPureNash": not brute.pure_equilibria(u),
        "StrictNash": bool(brute.strict_equilibria(u)),
        "DominantStrategy": all(brute.dominant_actions(u, player) for player in range(len(u))),
        "DominanceSolvable": brute.is_dominance_solvable(u),
        "Supermodular": brute.is_supermodular(u),
    }


def test_against_brute_force():
    seen = set()
    for u in small_games(500):
        found, expected = gamut.classify(gamut.Game(u)), by_brute_force(u)
        assert {name: found[name] for name in expected} == expected, u.tolist()
        seen.update(found.items())
    assert len(seen - {("UniqueNash", None)}) == 22


def test_uniqueness_against_gambits_exact_enumeration():
    pygambit = pytest.importorskip("pygambit")
    rng = np.random.default_rng(1)
    generic = (rng.integers(1000, size=(2, 4, 5)) for _ in range(60))
    for u in [*small_games(300, ((2, 2), (2, 3), (3, 3), (4, 3), (4, 4))), *generic]:
        extreme = pygambit.nash.enummixed_solve(gamut.to_gambit(gamut.Game(u)), rational=True).equilibria
        assert gamut.classify(gamut.Game(u))["UniqueNash"] == (len(extreme) == 1), u.tolist()


@pytest.mark.parametrize(("factor", "shift"), [(1e-200, 0), (1e300, 0), (0.1, 0.3), (1 / 3, 1e6)])
def test_scale_changes_nothing(factor, shift):
    for u in small_games(100):
        assert gamut.classify(gamut.Game(u * factor + shift)) == gamut.classify(gamut.Game(u)), u.tolist()


def test_a_small_flaw_is_seen():
    u = np.array(gamut.generate("DispersionGame", players=3, actions=3, normalize=(0, 1), seed=1).payoffs)
    u[1, 0, 1, 2] += 1e-7
    found = gamut.classify(gamut.Game(u))
    assert (found["CommonPayoff"], found["Symmetric"], found["ExactPotential"]) == (False, False, False)


def test_shuffled_actions_stay_supermodular():
    u = gamut.generate("MinimumEffortGame", players=2, actions=12, random_params=True, seed=1).payoffs
    rng = np.random.default_rng(0)
    assert gamut.classify(gamut.Game(u[:, rng.permutation(12)][:, :, rng.permutation(12)]))["Supermodular"]


def test_what_is_too_costly_is_none():
    huge = gamut.generate("MinimumEffortGame", players=30, actions=3, random_params=True, seed=1)
    assert set(gamut.classify(huge).values()) == {None}
    assert gamut.classify(gamut.generate("RandomNoPureNashGame", players=2, actions=60, seed=1))["UniqueNash"] is None
    assert gamut.classify(gamut.generate("RandomZeroSum", actions=60, seed=1))["UniqueNash"]


@pytest.mark.parametrize("name", GAMES.entries())
def test_every_generator_can_be_classified(name):
    size = {key: 3 for key in ("players", "actions") if key in GAMES[name].params}
    for seed in scattered_seeds(2):
        found = gamut.classify(gamut.generate(name, **size, random_params=True, seed=seed))
        assert found["PureNash"] != found["NoPureNash"] and set(map(type, found.values())) <= {bool, type(None)}


def test_a_huge_payoff_hides_nothing():
    for huge in (-1e10, -1e30):
        pennies = np.array([[[1, -1], [-1, 1], [huge] * 2], [[-1, 1], [1, -1], [huge] * 2]])
        found = gamut.classify(gamut.Game(pennies))
        assert found["NoPureNash"] and not (found["CommonPayoff"] or found["ExactPotential"] or found["Supermodular"])
    steep = gamut.classify(gamut.generate("CournotDuopoly", actions=40, random_params=True, seed=428710919))
    assert steep["StrictNash"] and steep["UniqueNash"]
    assert not gamut.classify(gamut.generate("CournotDuopoly", actions=20, random_params=True, seed=171860001))[
        "Symmetric"
    ]


def test_payoffs_that_differ_by_rounding_tie():
    assert not gamut.classify(gamut.Game([[[0.1 + 0.2], [0.3]], [[0], [0]]]))["StrictNash"]
