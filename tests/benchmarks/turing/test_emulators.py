"""The built-in emulators' rules, fitting and play."""

import numpy as np
import pytest

from gamut.benchmarks.turing import features
from gamut.benchmarks.turing.configuration import CLASSICAL
from gamut.benchmarks.turing.data.tidy import read_tidy
from gamut.benchmarks.turing.datasets import Dataset
from gamut.benchmarks.turing.emulators import EMULATORS
from gamut.benchmarks.turing.emulators.action_learning import _log_likelihood, _payoff_tables
from gamut.benchmarks.turing.emulators.automata import automata
from gamut.benchmarks.turing.stage_game import StageGame
from tests.benchmarks.turing.support import BATTLE, DILEMMA


def make_emulator(name, **options):
    declared = EMULATORS[name]
    defaults = {param.name: param.default for param in declared.params}
    return declared.make(**defaults | options)


def played(emulator, game, pairs=200, rounds=30):
    lengths = np.full(pairs, rounds)
    return Dataset(game, lengths, emulator.play(game, lengths, np.random.default_rng(0)))


def ewa_log_likelihood(payoffs, own_actions, other_actions):
    """One player's, by Camerer and Ho's formulas with the emulator's defaults."""
    precision, delta, phi, rho = 8, 0.5, 0.9, 0.8
    attractions = payoffs.mean(axis=1)
    experience = 1
    total = 0.0
    for own, other in zip(own_actions, other_actions, strict=True):
        total += precision * attractions[own] - np.log(np.exp(precision * attractions).sum())
        weights = np.where(np.arange(2) == own, 1, delta)
        attractions = (phi * experience * attractions + weights * payoffs[:, other]) / (rho * experience + 1)
        experience = rho * experience + 1
    return total


def reinforcement_log_likelihood(payoffs, own_actions, other_actions):
    """One player's, by Roth and Erev's formulas with the emulator's defaults."""
    strength, spill, forgetting = 9, 0.2, 0.1
    propensities = np.full(2, strength * payoffs.mean() / 2)
    reference_point = 0
    total = 0.0
    for own, other in zip(own_actions, other_actions, strict=True):
        total += np.log(propensities[own] / propensities.sum())
        reward = payoffs[own, other] - reference_point
        shares = np.where(np.arange(2) == own, 1 - spill, spill)
        propensities = (1 - forgetting) * propensities + shares * reward
        reference_point += (0.01 if reward >= 0 else 0.02) * reward
    return total


@pytest.mark.parametrize(
    ("name", "published"), [("ewa", ewa_log_likelihood), ("reinforcement", reinforcement_log_likelihood)]
)
def test_the_likelihoods_are_those_of_the_published_rules(name, published):
    actions = np.random.default_rng(0).integers(2, size=(20, 2))
    row_actions, column_actions = actions.T
    row_table, column_table = _payoff_tables(BATTLE)
    expected = published(row_table, row_actions, column_actions) + published(column_table, column_actions, row_actions)
    rule = make_emulator(name).default(BATTLE)
    assert _log_likelihood(rule, Dataset.of(BATTLE, [actions])) == pytest.approx(expected)


def test_fitting_recovers_the_parameters():
    truth = played(make_emulator("ewa", precision=5.0, delta=0.8, phi=0.6, rho=0.6), BATTLE, pairs=600)
    (rule,) = make_emulator("ewa").fitted([truth])
    assert rule["delta"] == pytest.approx(0.8, abs=0.06)
    assert rule["phi"] == pytest.approx(0.6, abs=0.06)


def test_a_two_by_two_game_has_26_different_automata():
    found = automata(2, 2)
    assert len(found) == 26
    assert len({automaton.tobytes() for automaton in found}) == 26


@pytest.mark.parametrize("name", EMULATORS.names())
def test_only_the_better_emulators_take_turns(name, data):
    emulator = make_emulator(name)
    emulator.fit([unit.data for unit in read_tidy(data)])
    turn_taking = features.pair_features(played(emulator, BATTLE))[:, features.TURN_TAKING].mean()
    if name in CLASSICAL:
        assert turn_taking < 0.3
    else:
        assert turn_taking > 0.4


def test_automata_cooperate_where_ewa_does_not():
    def cooperation(name):
        return (played(make_emulator(name), DILEMMA).actions == 0).mean()

    assert cooperation("automata") > 0.5
    assert cooperation("ewa") < 0.5


@pytest.mark.parametrize("name", EMULATORS.names())
def test_every_emulator_plays_any_shape(name):
    rounds = np.array([1, 7, 2])
    for action_counts in ((1, 3), (4, 2)):
        game = StageGame("odd", np.random.default_rng(0).integers(-3, 3, (2, *action_counts)))
        actions = make_emulator(name).play(game, rounds, np.random.default_rng(0))
        assert actions.shape == (10, 2)
        assert (actions >= 0).all()
        assert (actions < action_counts).all()
