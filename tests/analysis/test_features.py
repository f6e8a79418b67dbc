"""The features of a game, against their definitions."""

import itertools

import numpy as np
import pytest

import gamut
from gamut.analysis.features import features_of


def potential_distance_by_least_squares(payoffs):
    actions = payoffs.shape[1:]
    profiles = list(np.ndindex(actions))
    edges, gains = [], []
    for start, end in itertools.combinations(profiles, 2):
        movers = np.flatnonzero(np.not_equal(start, end))
        if len(movers) == 1:
            edges.append([(profile == end) - (profile == start) for profile in profiles])
            gains.append(payoffs[movers[0]][end] - payoffs[movers[0]][start])
    potential, *_ = np.linalg.lstsq(np.array(edges), gains)
    return np.linalg.norm(edges @ potential - gains) / np.linalg.norm(gains)


@pytest.mark.parametrize("actions", [(2, 2), (3, 5), (2, 3, 4), (1, 3, 2)])
def test_the_potential_distance_is_that_of_least_squares(actions):
    payoffs = np.random.default_rng(0).random((len(actions), *actions))
    for scale in (1, 1e-200, 1e300):
        found = features_of(payoffs * scale).potential_distance
        assert found == pytest.approx(potential_distance_by_least_squares(payoffs), abs=1e-8)


def test_known_games():
    def features(name, **parameters):
        return features_of(gamut.generate(name, seed=1, **parameters).payoffs)

    assert features("MatchingPennies") == (0, 4, pytest.approx(-1), 1)
    assert features("CovariantGame", players=3, actions=20, r=0.4).payoff_correlation == pytest.approx(0.4, abs=0.03)
    assert features("RandomPotentialGame", players=3, actions=4).potential_distance == 0
    assert features("PrisonersDilemma")[:2] == (1, 2)
    assert features_of(np.ones((2, 2, 3))) == (6, 5, None, 0)


def test_dominance_is_iterated():
    assert features_of(np.array([[[1.0, 1, 0], [0, 0, 2]], [[0, 2, 1], [3, 1, 0]]])).undominated_actions == 2
