"""What is known of learning and of scripts, each from a start that is away from the answer."""

import numpy as np
import pytest

import gamut
from gamut.analysis.joint import best_deviations
from gamut.learners.cooperation import dilemma_actions
from tests.learners.support import DILEMMA, played, random_games

SCRIPTS = ["tit-for-tat", "grim", "win-stay-lose-shift"]


def coarse_gap(game, profiles):
    """By the verifier of correlated equilibria, as a share of the payoff range."""
    distribution = np.zeros(game.shape[1:])
    np.add.at(distribution, tuple(profiles.T), 1 / len(profiles))
    return max(best_deviations(game, distribution, coarse=True)).regret


def frequencies(history):
    by_player = zip(history.actions.T, history.policies, strict=True)
    return [np.bincount(own, minlength=policies.shape[1]) / len(own) for own, policies in by_player]


@pytest.mark.parametrize("name", ["hedge", "regret-matching", "giga-wolf", "exp3"])
def test_no_regret_play_closes_the_coarse_correlated_gap_with_three_players(name):
    games = random_games(10, (3, 3, 3))
    rounds = 200_000
    matches = played([name] * 3, games, rounds)
    early, late = (
        np.mean([coarse_gap(game, own[:end]) for game, own in zip(games, matches.recorded_actions, strict=True)])
        for end in (5, rounds)
    )
    assert early > 0.08
    assert late < 0.01


def test_random_play_does_not_close_it():
    games = random_games(10, (3, 3, 3))
    matches = played(["random"] * 3, games, 20_000)
    assert np.mean(list(map(coarse_gap, games, matches.recorded_actions))) > 0.05


def test_fictitious_play_cycles_on_shapleys_game():
    wins = np.roll(np.eye(3), 1, axis=1)
    game = gamut.Game([np.eye(3), wins])
    for seed in range(5):
        history = gamut.play(game, "fictitious-play", "fictitious-play", rounds=200_000, seed=seed)
        assert gamut.regret(game, frequencies(history)) > 0.05
        # It goes round the same six profiles, and stays longer each time.
        changes = np.flatnonzero(np.diff(history.actions, axis=0).any(axis=1))[-13:]
        visited = history.actions[changes + 1].tolist()
        assert len(set(map(tuple, visited))) == 6
        assert visited[:7] == visited[6:]
        assert (np.diff(changes)[1:] > 1.3 * np.diff(changes)[:-1]).all()


@pytest.mark.parametrize("players", [2, 3, 5])
def test_fictitious_play_converges_in_potential_games(players):
    rng = np.random.default_rng(players)
    starting_regrets = []
    for seed in range(10):
        potential = rng.random((3,) * players)
        # What a player gets whatever they do keeps the potential, and makes the payoffs differ.
        game = gamut.Game(
            [potential + rng.random(potential.shape).mean(axis, keepdims=True) for axis in range(players)]
        )
        history = gamut.play(game, "fictitious-play", "fictitious-play", rounds=50_000, seed=seed)
        starting_regrets.append(gamut.regret(game, np.eye(3)[history.actions[0]]))
        assert gamut.regret(game, frequencies(history)) < 0.01
    assert np.mean(starting_regrets) > 0.15


@pytest.mark.parametrize("other", SCRIPTS)
@pytest.mark.parametrize("name", SCRIPTS)
def test_scripts_cooperate_with_each_other_wherever_that_action_is(name, other):
    rows_swapped = gamut.Game(DILEMMA[:, ::-1] * [[[1]], [[100]]])
    assert (gamut.play(rows_swapped, name, other, rounds=50).actions == [1, 0]).all()
    public_goods = gamut.generate("PublicGoodsGame", players=4, actions=3, multiplier=2)
    assert (gamut.play(public_goods, name, other, rounds=50).actions == 2).all()


@pytest.mark.parametrize(
    ("name", "answers"),
    [("tit-for-tat", "CCDCCDDC"), ("grim", "CCDDDDDD"), ("win-stay-lose-shift", "CCDDDCDD")],
)
def test_how_scripts_answer_defections(name, answers):
    class Replay:
        def __init__(self, seat):
            self.moves = iter("CDCCDDCC")

        def act(self):
            return "CD".index(next(self.moves))

        def learn(self, own, other, payoff):
            pass

    history = gamut.play(gamut.Game(DILEMMA), name, Replay, rounds=8)
    assert "".join("CD"[action] for action in history.actions[:, 0]) == answers


@pytest.mark.parametrize("name", ["PrisonersDilemma", "Chicken", "HawkAndDove", "StagHunt"])
def test_the_first_action_of_the_classics_cooperates(name):
    for game in gamut.sample(name, 50, seed=1):
        assert [tuple(dilemma_actions(game.payoffs, player)) for player in (0, 1)] == [(0, 1, 0)] * 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("defect=0", "give it another action as cooperate"),
        ("cooperate=1,defect=1", "give it another action as cooperate"),
        ("cooperate=2", r"a player has the actions 0\.\.1"),
    ],
)
def test_actions_that_cannot_be_meant_are_refused(options, message):
    with pytest.raises(gamut.GamutError, match=message):
        gamut.play(gamut.generate("RandomGame", players=2, actions=[3, 2], seed=1), f"grim:{options}", "q")


def test_the_harshest_action_defects():
    public_goods = gamut.generate("PublicGoodsGame", players=3, actions=4, multiplier=2)
    assert dilemma_actions(public_goods.payoffs, player=1) == (3, 0, 15)


def test_under_noise_win_stay_lose_shift_recovers_and_the_others_do_not():
    def mean_payoff(name):
        return gamut.play(gamut.Game(DILEMMA), name, name, rounds=200_000, noise={"actions": 0.01}).payoffs.mean()

    assert mean_payoff("win-stay-lose-shift") > 2.9
    assert mean_payoff("tit-for-tat") == pytest.approx(DILEMMA.mean(), abs=0.06)
    assert mean_payoff("grim") < 1.1


def test_q_learning_needs_memory_to_answer_tit_for_tat_with_cooperation():
    def late_cooperation(memory):
        agent = f"q:memory={memory},gamma=0.95,alpha=0.15,decay=0,epsilon=1,beta=1e-4"
        matches = played([agent, "tit-for-tat"], np.array([DILEMMA] * 20), 100_000)
        return (matches.recorded_actions[:, -1000:] == 0).mean()

    assert late_cooperation(memory=1) > 0.99
    assert late_cooperation(memory=0) < 0.5
