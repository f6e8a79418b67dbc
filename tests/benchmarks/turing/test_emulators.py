"""The built-in emulators' rules, fitting and play."""

import numpy as np
import pytest

from gamut.benchmarks.turing import features
from gamut.benchmarks.turing.data.tidy import read_tidy
from gamut.benchmarks.turing.datasets import Dataset, StageGame
from gamut.benchmarks.turing.emulators import EMULATORS
from gamut.benchmarks.turing.emulators.action_learning import _follow, _tables
from gamut.benchmarks.turing.emulators.automata import automata
from gamut.benchmarks.turing.entrants import CLASSICAL
from tests.benchmarks.turing.support import BATTLE, DILEMMA


def emulator(name, **options):
    declared = EMULATORS[name]
    return declared.make(**{param.name: param.default for param in declared.params} | options)


def played(made, game, pairs=200, rounds=30):
    lengths = np.full(pairs, rounds)
    return Dataset(game, lengths, made.play(game, lengths, np.random.default_rng(0)))


def test_the_likelihoods_are_those_of_the_published_rules():
    actions = np.random.default_rng(0).integers(2, size=(20, 2))
    expected = {"ewa": 0.0, "reinforcement": 0.0}
    for player, u in enumerate(_tables(BATTLE)):
        attraction, experience, propensity, reference = u.mean(axis=1), 1, np.full(2, 9 * u.mean() / 2), 0
        for a, b in actions[:, :: 1 - 2 * player]:
            expected["ewa"] += 8 * attraction[a] - np.log(np.exp(8 * attraction).sum())
            expected["reinforcement"] += np.log(propensity[a] / propensity.sum())
            mine, reward = np.arange(2) == a, u[a, b] - reference
            attraction = (0.9 * experience * attraction + (0.5 + 0.5 * mine) * u[:, b]) / (0.8 * experience + 1)
            experience, propensity = 0.8 * experience + 1, 0.9 * propensity + np.where(mine, 0.8, 0.2) * reward
            reference += (0.01 if reward >= 0 else 0.02) * reward
    for name, likelihood in expected.items():
        rules = np.tile(emulator(name).default(BATTLE), (1, 2, 1))
        assert _follow(_tables(BATTLE), rules, np.array([20]), np.empty((0, 2)), actions) == pytest.approx(likelihood)


def test_fitting_recovers_the_parameters():
    truth = played(emulator("ewa", precision=5.0, delta=0.8, phi=0.6, rho=0.6), BATTLE, pairs=600)
    assert emulator("ewa").fitted([truth])[0, 2:4] == pytest.approx([0.8, 0.6], abs=0.06)


def test_only_the_better_emulators_take_turns_and_reciprocate(data):
    assert len(automata(2, 2)) == len({each.tobytes() for each in automata(2, 2)}) == 26

    def turns(made):
        return features.pair_features(played(made, BATTLE))[:, features.TURN_TAKING].mean()

    for name in EMULATORS.names():
        made = emulator(name)
        made.fit([unit.data for unit in read_tidy(data)])
        assert turns(made) < 0.3 if name in CLASSICAL else turns(made) > 0.4, name
    assert (
        (played(emulator("automata"), DILEMMA).actions == 0).mean()
        > 0.5
        > (played(emulator("ewa"), DILEMMA).actions == 0).mean()
    )


@pytest.mark.parametrize("name", EMULATORS.names())
def test_every_emulator_plays_any_shape(name):
    for shape in ((1, 3), (4, 2)):
        game, rounds = StageGame("odd", np.random.default_rng(0).integers(-3, 3, (2, *shape))), np.array([1, 7, 2])
        actions = emulator(name).play(game, rounds, np.random.default_rng(0))
        assert actions.shape == (10, 2) and ((actions >= 0) & (actions < shape)).all()
