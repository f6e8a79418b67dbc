"""The built-in emulators' rules, fitting and play."""

import itertools

import numpy as np
import pytest

import gamut
from gamut.benchmarks.turing.configuration import CLASSICAL
from gamut.benchmarks.turing.data.tidy import read_tidy
from gamut.benchmarks.turing.datasets import Dataset
from gamut.benchmarks.turing.emulators import EMULATORS
from gamut.benchmarks.turing.emulators.automata import automata
from gamut.benchmarks.turing.stage_game import StageGame
from tests.benchmarks.turing.support import BATTLE, DILEMMA, PUBLIC_GOODS, make_emulator, named_features, played

FOR_PUBLIC_GOODS = ["conditional-cooperator", "evolutionary"]
FOR_PAIRS = [name for name in EMULATORS.names() if name not in FOR_PUBLIC_GOODS]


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
    row_table, column_table = BATTLE.unit[0], BATTLE.unit[1].T
    expected = published(row_table, row_actions, column_actions) + published(column_table, column_actions, row_actions)
    assert make_emulator(name).log_likelihood(Dataset.of(BATTLE, [actions])) == pytest.approx(expected)


def test_fitting_recovers_the_parameters():
    truth = played(make_emulator("ewa", precision=5.0, delta=0.8, phi=0.6, rho=0.6), BATTLE, groups=600)
    (rule,) = make_emulator("ewa").fitted([truth])
    assert rule["delta"] == pytest.approx(0.8, abs=0.06)
    assert rule["phi"] == pytest.approx(0.6, abs=0.06)


def test_a_two_by_two_game_has_26_different_automata():
    found = automata(2, 2)
    assert len(found) == 26
    assert len({automaton.tobytes() for automaton in found}) == 26


@pytest.mark.parametrize("name", FOR_PAIRS)
def test_only_the_better_emulators_take_turns(name, data):
    emulator = make_emulator(name)
    emulator.fit([unit.data for unit in read_tidy(data)])
    turn_taking = named_features(played(emulator, BATTLE))["turn_taking"].mean()
    if name in CLASSICAL:
        assert turn_taking < 0.3
    else:
        assert turn_taking > 0.4


def test_automata_cooperate_where_ewa_does_not():
    def cooperation(name):
        return (played(make_emulator(name), DILEMMA).actions == 0).mean()

    assert cooperation("automata") > 0.5
    assert cooperation("ewa") < 0.5


@pytest.mark.parametrize("name", FOR_PAIRS)
def test_every_emulator_plays_any_shape(name):
    rounds = np.array([1, 7, 2])
    for action_counts in ((1, 3), (4, 2)):
        game = StageGame("odd", np.random.default_rng(0).integers(-3, 3, (2, *action_counts)))
        actions = make_emulator(name).play(game, rounds, np.random.default_rng(0))
        assert actions.shape == (10, 2)
        assert (actions >= 0).all()
        assert (actions < action_counts).all()


SMALL_GOODS = StageGame("small", gamut.generate("PublicGoodsGame", players=2, actions=3, multiplier=1.5))
TRIO = StageGame("trio", np.random.default_rng(0).random((3, 2, 2, 2)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "game", "rounds", "options"),
    [
        ("mixed", TRIO, 2, {}),
        ("memory-k", BATTLE, 3, {}),
        ("automata", DILEMMA, 3, {"omega": 0.0, "review": 0.3, "tremble": 0.1}),
        ("conditional-cooperator", SMALL_GOODS, 2, {}),
        ("evolutionary", SMALL_GOODS, 2, {}),
    ],
)
def test_a_likelihood_is_how_often_the_emulator_plays_so(name, game, rounds, options):
    emulator = make_emulator(name, **options)
    profiles = list(np.ndindex(game.actions))
    matches = list(itertools.product(profiles, repeat=rounds))
    chances = np.exp([emulator.log_likelihood(Dataset.of(game, [match])) for match in matches])
    simulated = played(emulator, game, groups=40_000, rounds=rounds).actions.reshape(40_000, 1, -1)
    shares = (simulated == np.reshape(matches, (len(matches), -1))).all(axis=2).mean(axis=0)
    # That of `evolutionary` is itself simulated.
    assert np.abs(chances - shares).sum() < (0.15 if name == "evolutionary" else 0.05)


@pytest.mark.slow
def test_fitting_recovers_a_mixture_of_contributors():
    emulator = make_emulator("conditional-cooperator")
    default = emulator.default(PUBLIC_GOODS)
    shift = np.random.default_rng(0).normal(0, 0.4, default.weights.shape[1])
    truth = default._replace(shares=np.array([0.5, 0.3, 0.2]), weights=default.weights + shift)
    rounds = np.full(600, 15)
    emulator.fit(
        [Dataset(PUBLIC_GOODS, rounds, emulator.simulate(truth, PUBLIC_GOODS, rounds, np.random.default_rng(1)))]
    )
    found, known = emulator.estimates(PUBLIC_GOODS), emulator.estimates_in(truth)
    errors = {name: abs(found[name] - known[name]) for name in known}
    assert max(error for name, error in errors.items() if name.endswith("share")) < 0.05
    assert np.median(list(errors.values())) < 0.1  # Their starting values are 0.3 away.


@pytest.mark.slow
def test_fitting_recovers_the_regard_for_others():
    truth = make_emulator("evolutionary", selfish=0.3, envy=16.0, tremble=0.1)
    emulator = make_emulator("evolutionary")
    # Envy shows only in the few players who give everything, so it takes many groups.
    emulator.fit([played(truth, PUBLIC_GOODS, groups=1000, rounds=15)])
    found = emulator.estimates(PUBLIC_GOODS)
    assert found["selfish"] == pytest.approx(0.3, abs=0.1)
    assert found["envy"] == pytest.approx(16, rel=0.25)
    assert found["tremble"] == pytest.approx(0.1, abs=0.03)
