"""Users' rules, compiled."""

import numba
import numpy as np
import pytest

import gamut
from gamut.learners import matches as matches_module
from gamut.learners.state import LANES
from tests.learners import own_rules
from tests.learners.support import DILEMMA, played, random_games

GAME = gamut.Game(DILEMMA)


@pytest.mark.parametrize("shape", [(2, 2), (3, 2, 2)])
@pytest.mark.parametrize("rule", [own_rules.EpsilonGreedy, own_rules.HedgeOnArrays, own_rules.KeepsEverything])
def test_a_rule_plays_as_it_does_in_python_in_lanes_and_alone(rule, shape, monkeypatch):
    games = 10 * random_games(LANES, shape)
    agents = [rule] + ["q:epsilon=0.6"] * (len(shape) - 1)
    together = played(agents, games, 200).recorded_actions
    assert len(np.unique(together[:, 20:, 0])) == shape[0]
    for is_compiled in (True, False):
        monkeypatch.setattr(matches_module, "compiles_rules", lambda is_compiled=is_compiled: is_compiled)
        for lane in (0, 17, LANES - 1):
            assert (played(agents, games[[lane]], 200, seeds=[lane]).recorded_actions[0] == together[lane]).all()


def test_a_rule_plays_a_large_compact_game():
    game = gamut.generate("PolymatrixGame-Road", players=100, actions=3, seed=1)
    history = gamut.play(game, "q", own_rules.Hedge, rounds=500)
    assert history.payoffs[-50:].mean() > history.payoffs[0].mean() + 0.05 * np.ptp(history.payoffs)


@numba.njit
def tosses_a_coin():
    return np.random.random()


def replaces_an_array(self):
    self.policy = self.values + 0.5


def reads_past_the_end(self, own):
    self.values[own + 2] = 1


def draws_through_a_helper(self):
    self.values[0] = tosses_a_coin()


def breaks_its_policy(self, t):
    self.policy[0] = np.nan if t == 3 else 0.5


def sets_a_new_attribute(self, own):
    self.previous = own


def uses_text(self):
    print(self.name)


def misnames_a_parameter(self, reward):
    pass


def raises(self, t):
    if t == 7:
        raise ValueError("too late")


@numba.njit
def set_entry(array, index):
    array[index] = 1


@numba.njit
def add_a_quarter(rule):
    rule.count += 0.25


def writes_past_the_end_in_a_helper(self, own):
    set_entry(self.values, own + 3)


def counts_in_a_helper(self):
    add_a_quarter(self)


def swaps_arrays(self):
    self.policy, self.values = self.values, self.policy


def takes_a_power_of_an_integer(self, t):
    self.values[0] = (t + 2) ** -1


def uses_a_view(self):
    self.view[0] = self.values[1]


def indexes_by_a_fraction(self):
    self.values[self.rate] = 1


def uses_a_dict(self):
    self.values[0] = {"a": object()}["a"]


@pytest.mark.parametrize(
    ("learn", "message"),
    [
        (replaces_an_array, "Change each array in place"),
        (reads_past_the_end, "raised IndexError in learn, in round 0"),
        (draws_through_a_helper, "draws random numbers in learn"),
        (breaks_its_policy, "not 2 probabilities that add up to 1. Mend what learn set in round 3"),
        (sets_a_new_attribute, "uses self.previous, and can use only the numbers and arrays that __init__ sets"),
        (writes_past_the_end_in_a_helper, "raised IndexError in learn, in round 0"),
        (counts_in_a_helper, "passes self to a function"),
        (takes_a_power_of_an_integer, "sets self.values to other values when it is compiled"),
        (swaps_arrays, "replaces the array self.policy"),
        (uses_a_view, "has one array as both self.values and self.view"),
        (indexes_by_a_fraction, "Numba cannot compile, in line"),
        (uses_text, "uses self.name, a str"),
        (misnames_a_parameter, "cannot take reward. It may take own, other"),
        (raises, "raised ValueError in learn, in round 7: too late"),
        (uses_a_dict, ": Untyped global name 'object'"),
        (None, "has no method learn"),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_agent(learn, message):
    def begin(self, seat):
        own_rules.EpsilonGreedy.__init__(self, seat)
        self.name, self.count, self.view = "mine", 0, self.values[:1]

    with pytest.raises(gamut.GamutError, match=r"^The column agent [^\n]*$") as raised:
        gamut.play(GAME, "q", type("Mistaken", (gamut.Rule,), {"__init__": begin, "learn": learn}))
    assert message in str(raised.value)


def test_a_rule_sees_the_present_values_of_its_globals_and_keeps_truth_values():
    chance = 0.9

    class Alternates(gamut.Rule):
        def __init__(self, seat):
            self.policy, self.is_first, self.actions = np.array([0.5, 0.5]), np.True_, seat.actions

        def learn(self):
            self.is_first = ~self.is_first
            last = self.actions[0] - 1
            self.policy[last] = 1 - chance if self.is_first else chance
            self.policy[0] = 1 - self.policy[last]

    assert gamut.play(GAME, Alternates, "q", rounds=4).policies[0][:, 0] == pytest.approx([0.5, 0.1, 0.9, 0.1])
    chance = 0.8
    assert gamut.play(GAME, Alternates, "q", rounds=4).policies[0][:, 0] == pytest.approx([0.5, 0.2, 0.8, 0.2])


def test_under_bandit_feedback_a_rule_gets_only_its_own_action_and_payoff():
    assert len(gamut.play(GAME, own_rules.EpsilonGreedy, "q", rounds=5, feedback="bandit").actions) == 5
    with pytest.raises(gamut.GamutError, match="takes action_payoffs, which bandit feedback hides"):
        gamut.play(GAME, own_rules.Hedge, "q", feedback="bandit")
    with pytest.raises(gamut.GamutError, match="takes other, which bandit feedback hides"):
        gamut.play(GAME, own_rules.KeepsEverything, "q", feedback="bandit")

    class KeepsTheMatrix(own_rules.KeepsEverything):
        def learn(self, own):
            self.total = self.payoffs[own, 0]

    with pytest.raises(gamut.GamutError, match=r"uses seat\.payoffs, which bandit feedback hides"):
        gamut.play(GAME, KeepsTheMatrix, "q", feedback="bandit")
