"""What agents are shown, and noise."""

import pickle

import numpy as np
import pytest

import gamut
from gamut.learners.built_in import compiled_update
from gamut.learners.conditions import Conditions
from gamut.learners.rules import LEARNERS
from gamut.learners.state import LANES, OTHER_ACTION, gains_start
from tests.learners.support import DILEMMA, played, random_games, started

GAME = gamut.generate("RandomGame", players=3, actions=[2, 3, 4], seed=1)
BANDITS = ["q", "wolf", "exp3", "random"]


def agent_that(on_seat=lambda seat: None, on_round=lambda own, other, payoff: None):
    class Watcher:
        def __init__(self, seat):
            on_seat(seat)

        def act(self):
            return 0

        def learn(self, own, other, payoff):
            on_round(own, other, payoff)

    return Watcher


def test_a_seat_shows_the_others_as_one_opponent():
    seats, rounds = [], []
    watcher = agent_that(seats.append, lambda *shown: rounds.append(shown))
    history = gamut.play(GAME, watcher, "random", rounds=30, row_seat=1)
    (seat,) = seats
    assert (seat.player, seat.actions, seat.game, seat.feedback) == (1, (2, 3, 4), GAME, "full")
    assert len(seat) == 5
    for (own, other, payoff), profile, payoffs in zip(rounds, history.actions, history.payoffs, strict=True):
        assert np.unravel_index(other, np.delete(seat.actions, seat.player)) == (profile[0], profile[2])
        assert payoff == seat.payoffs[own, other] == payoffs[1]
        assert seat.other_payoffs[own, other] == pytest.approx(payoffs[[0, 2]].mean())


def test_a_seat_can_still_be_made_by_hand_copied_and_pickled():
    seat = gamut.Seat(np.ones((2, 3)), np.zeros((2, 3)), 10, 1, np.random.default_rng(0))
    assert seat.actions == (3, 2)
    assert (seat.game.payoffs[1] == 1).all()
    changed = pickle.loads(pickle.dumps(seat._replace(rounds=5, feedback="bandit")))
    assert (changed.rounds, changed.feedback) == (5, "bandit")


@pytest.mark.parametrize("name", [*LEARNERS.names(), "q:memory=1"])
def test_under_bandit_feedback_a_learner_plays_the_same_or_not_at_all(name):
    if name in BANDITS:
        hidden, shown = (gamut.play(GAME, name, name, rounds=100, feedback=kind) for kind in ("bandit", "full"))
        assert (hidden.actions == shown.actions).all()
    else:
        with pytest.raises(gamut.GamutError, match=r"player 1 needs .* which bandit feedback hides"):
            gamut.play(GAME, "q", name, feedback="bandit")


@pytest.mark.parametrize("name", BANDITS)
def test_a_bandit_learner_reads_nothing_that_is_hidden(name):
    matches = started([name, name], random_games(1, (3, 3)), 100)
    matches.advance(20)
    state = matches._states[0]
    blinded = state.copy()
    blinded[OTHER_ACTION] = blinded[gains_start(3) : gains_start(3) + 3] = np.nan
    was_kept = ~np.isnan(blinded)
    for own in (state, blinded):
        compiled_update(LEARNERS[name])(own, 3, 3, 20, 100, matches._lineup.options[0])
    assert (blinded[was_kept] == state[was_kept]).all()


PEEKS = [
    lambda hidden: hidden[0],
    lambda hidden: hidden.max(),
    lambda hidden: np.array(hidden),
    lambda hidden: np.zeros((9, 9))[0, hidden],
    lambda hidden: np.zeros(2) @ hidden,
    lambda hidden: [0, 1][hidden],
    lambda hidden: {0: 1}.get(hidden),
    lambda hidden: hidden == 1,
    lambda hidden: 1 - hidden,
    lambda hidden: 1 if hidden else 0,
    lambda hidden: f"{hidden}",
    list,
]


@pytest.mark.parametrize("peek", PEEKS)
def test_any_use_of_what_is_hidden_ends_the_match(peek):
    peekers = {
        "seat.payoffs": agent_that(on_seat=lambda seat: peek(seat.payoffs)),
        "seat.other_payoffs": agent_that(on_seat=lambda seat: peek(seat.other_payoffs)),
        "seat.game": agent_that(on_seat=lambda seat: peek(seat.game)),
        "other": agent_that(on_round=lambda own, other, payoff: peek(other)),
    }
    for name, peeker in peekers.items():
        with pytest.raises(gamut.GamutError, match=f"player 0 uses {name}, which bandit feedback hides"):
            gamut.play(GAME, peeker, "q", feedback="bandit")


def test_an_agent_that_needs_only_the_sizes_plays_on():
    sizes = []
    counter = agent_that(lambda seat: sizes.append((len(seat.payoffs), seat.payoffs.shape)))
    gamut.play(GAME, counter, "q", rounds=5, feedback="bandit")
    assert sizes == [(2, (2, 12))]


def test_an_agent_that_asks_for_what_is_hidden_is_unsupported():
    class Asks(agent_that()):
        def learn(self, own, other, payoff, profile):
            pass

    with pytest.raises(gamut.GamutError, match="asks for profile, which bandit feedback hides"):
        gamut.play(GAME, Asks, "q", feedback="bandit")


def test_an_extra_that_defaults_to_none_is_given_where_it_is_shown():
    shown = []

    class Flexible(agent_that()):
        def learn(self, own, other, payoff, action_payoffs=None, profile=False):
            shown.append((action_payoffs is not None, profile))

    for feedback in ("full", "bandit"):
        gamut.play(GAME, Flexible, "q", rounds=1, feedback=feedback)
    assert shown == [(True, False), (False, False)]


def test_action_noise_picks_evenly_among_the_other_actions_and_is_seen_by_all():
    rounds = []
    watcher = agent_that(on_round=lambda *shown: rounds.append(shown))
    others = ["random:start=0/1", "random:start=0/0/1"]
    history = gamut.play(GAME, watcher, others, rounds=20_000, row_seat=2, noise="actions=0.3")
    expected = [[0.3, 0.7], [0.15, 0.15, 0.7], [0.7, 0.1, 0.1, 0.1]]
    for actions, shares in zip(history.actions.T, expected, strict=True):
        assert np.bincount(actions) / 20_000 == pytest.approx(shares, abs=0.012)
    own, other, payoffs = np.array(rounds).T
    assert (own == history.actions[:, 2]).all()
    assert (other == history.actions[:, :2] @ [3, 1]).all()
    assert (payoffs == history.payoffs[:, 2]).all()


def test_payoff_noise_is_normal_and_leaves_the_true_payoffs_alone():
    from scipy.stats import kstest

    shown = []
    watcher = agent_that(on_round=lambda own, other, payoff: shown.append(payoff))
    noisy = gamut.play(GAME, watcher, "random", rounds=5000, noise={"payoffs": 0.1})
    errors = (shown - noisy.payoffs[:, 0]) / (0.1 * np.ptp(GAME.payoffs))
    assert kstest(errors, "norm").pvalue > 0.01
    assert (noisy.payoffs == gamut.play(GAME, watcher, "random", rounds=5000).payoffs).all()


def test_a_built_in_learner_meets_the_same_share_of_the_range():
    matches = started(["random", "random"], np.array([DILEMMA] * 2000), 1, conditions=Conditions(payoff_noise=0.1))
    clean = started(["random", "random"], np.array([DILEMMA] * 2000), 1)
    for own in (matches, clean):
        own.advance(1)
    errors = (matches._states[0] - clean._states[0])[gains_start(2)]
    scaled_range = 2
    assert errors.std() == pytest.approx(0.1 * scaled_range, rel=0.05)


def test_noisy_matches_do_not_depend_on_those_beside_them():
    games = random_games(LANES, (2, 2, 2))
    agents, conditions = ["q", "hedge", "grim"], Conditions("full", 0.05, 0.2)
    together = played(agents, games, 300, conditions=conditions).recorded_actions
    assert (played(agents, games[[9]], 300, seeds=[9], conditions=conditions).recorded_actions[0] == together[9]).all()


def test_exp3_allows_for_noisy_actions():
    """Its estimates would otherwise be largest for the action that it seldom chooses."""
    matches = played(["exp3", "random"], np.array([DILEMMA] * 20), 50_000, conditions=Conditions(action_noise=0.2))
    assert (matches.policies()[0][:, 1] > 0.99).all()
