"""The learning rules: against plain versions, and against results that are known."""

import numpy as np
import pytest

import gamut
from gamut.analysis.maximin import maximin
from gamut.learners.entrant import agent_for, scaled
from gamut.learners.kernel import streams, uniforms
from gamut.learners.matches import Batch, Single
from gamut.learners.rules import LEARNERS
from gamut.learners.state import LANES, memory
from tests.learners.plain_learners import PLAIN, plain_agent, plain_match

VARIANTS = [
    *PLAIN,
    "q:gamma=0.9,alpha=0.5,shrink=0.1,initial=2,epsilon=0.05",
    "wolf:delta=0.02,delta_decay=0.01,ratio=4,alpha=0.2",
    "regret-matching:plus=true",
    "hedge:optimistic=1,eta=0.3",
]
PENNIES = np.array([[1.0, -1], [-1, 1]])
ROCK_PAPER_SCISSORS = np.array([[0.0, -1, 1], [1, 0, -1], [-1, 1, 0]])


def random_games(count, shape, ties=False):
    rng = np.random.default_rng(1)
    return scaled(rng.integers(0, 3, (count, 2, *shape)) * 1.0 if ties else rng.random((count, 2, *shape)))


def zero_sum_batch(row, col, table, rounds, count=LANES):
    games = np.array([[table, -table]] * count)
    return Batch((agent_for(row), agent_for(col)), games, streams(range(count)), rounds)


def test_every_learner_has_a_plain_version():
    assert set(PLAIN) == set(LEARNERS.names())


def test_the_stream_is_xoroshiro128_plus():
    (a, b), expected = map(int, streams([5])[:, 0]), []
    for _ in range(100):
        bits, b = (a + b) % 2**64, b ^ a
        a, b = ((a << 24 | a >> 40) ^ b ^ b << 16) % 2**64, (b << 37 | b >> 27) % 2**64
        expected.append([(bits >> 33) / 2**31, (bits >> 2) % 2**31 / 2**31])
    assert uniforms(streams([5]), 100).tolist() == expected


@pytest.mark.parametrize(("shape", "ties"), [((2, 2), False), ((2, 2), True), ((3, 5), False), ((1, 2), False)])
@pytest.mark.parametrize("name", VARIANTS)
def test_a_rule_plays_as_its_plain_version_in_lanes_and_alone(name, shape, ties):
    rounds, games = 300, random_games(LANES, shape, ties)
    agent, other = agent_for(name), agent_for("q:epsilon=0.6")
    for pairing in ((agent, other), (other, agent)):
        batch, history = Batch(pairing, games, streams(range(LANES)), rounds), np.empty((LANES, rounds, 2))
        batch.advance(rounds, history)
        for lane in (0, 17, LANES - 1):
            single, alone = Single(pairing, games[lane], lane, rounds), np.empty((1, rounds, 2))
            single.advance(rounds, alone)
            assert (alone[0] == history[lane]).all()
            assert all((x[0] == y[lane]).all() for x, y in zip(single.policies(), batch.policies(), strict=True))
            if name == "minimax-q" and shape != (2, 2):
                continue  # It may have many maximin strategies; the next test covers it.
            actions, *plain = plain_match(pairing, games[lane], uniforms(streams([lane]), rounds).tolist())
            assert (history[lane] == actions).all()
            for ours, theirs in zip(batch.policies(), plain, strict=True):
                assert ours[lane] == pytest.approx(theirs.policy, abs=1e-9)


@pytest.mark.parametrize(("shape", "ties"), [((3, 3), False), ((2, 5), False), ((6, 4), True), ((4, 1), False)])
def test_minimax_q_is_maximin_for_the_plain_q_values_in_every_round(shape, ties):
    game = random_games(1, shape, ties)[0]
    history = gamut.play(gamut.Game(game), "minimax-q", "q:epsilon=1", rounds=150)
    plain = plain_agent(agent_for("minimax-q"), game[0], 150)
    for t, (own, other) in enumerate(history.actions[:-1]):
        plain.learn(t, own, other)
        policy = history.policies[0][t + 1]
        assert policy.min() >= 0 and policy.sum() == pytest.approx(1)
        assert (policy @ plain.q).min() == pytest.approx(plain.value, abs=1e-7)


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize("shape", [(2, 2), (3, 4), (8, 8)])
def test_minimax_q_ends_with_the_games_own_maximin_strategy(shape, ties):
    games = random_games(12, shape, ties)
    batch = Batch((agent_for("minimax-q:shrink=1,epsilon=1"), agent_for("q:epsilon=1")), games, streams(range(12)), 1)
    batch.advance(60_000)
    for game, policy in zip(games, batch.policies()[0], strict=True):
        assert (policy @ game[0]).min() == pytest.approx(maximin(game[0])[1], abs=1e-6)


@pytest.mark.parametrize(
    ("table", "starts", "rounds", "count", "near"),
    [
        (PENNIES, ("0.9/0.1", "0.2/0.8"), 10**5, LANES, 0.04),
        (ROCK_PAPER_SCISSORS, ("0.8/0.1/0.1", "0.1/0.8/0.1"), 10**6, 16, 0.03),
    ],
)
def test_wolf_approaches_the_mixed_equilibrium_where_plain_hill_climbing_cycles(table, starts, rounds, count, near):
    def distance(ratio):
        batch = zero_sum_batch(*(f"wolf:ratio={ratio},start={start}" for start in starts), table, rounds, count)
        assert np.abs(batch.policies()[0] - 1 / len(table)).sum(axis=1).min() / 2 > 0.39
        batch.advance(rounds * 9 // 10)
        distances = []
        for _ in range(100):
            batch.advance(rounds // 1000)
            distances.append(np.abs(batch.policies()[0] - 1 / len(table)).sum(axis=1) / 2)
        return np.mean(distances)

    assert distance(2) < near and distance(1) > 0.2


def test_fictitious_play_splits_ties_that_rounding_would_hide():
    game, ties = gamut.Game([[[3, 0], [0, 2]], [[2, 0], [0, 3]]]), 0
    for seed in range(20):
        history = gamut.play(game, "fictitious-play", "q:epsilon=1", rounds=60, seed=seed)
        totals = game.payoffs[0].T[history.actions[:-1, 1]].cumsum(axis=0)
        assert (history.policies[0][1:, 0] == (np.sign(totals[:, 0] - totals[:, 1]) + 1) / 2).all()
        ties += (totals[:, 0] == totals[:, 1]).sum()
    assert ties > 10


def test_minimax_q_finds_the_maximin_strategy_and_value():
    batch = zero_sum_batch("minimax-q:initial=0", "q", np.array([[3.0, -1], [-2, 1]]) / 3, 10**5)
    batch.advance(10**5)
    assert batch.policies()[0][:, 0] == pytest.approx(3 / 7, abs=1e-12)
    assert 0.1 * batch._sides[0].state[memory(2)] == pytest.approx(1 / 21, abs=1e-12)


@pytest.mark.parametrize("epsilon", [0.2, 0.05])
def test_q_learning_best_responds_to_a_stationary_opponent(epsilon):
    batch = zero_sum_batch(f"q:epsilon={epsilon}", "wolf:delta=0,epsilon=0,start=0.3/0.7", PENNIES, 10**5)
    batch.advance(90_000)
    earned = (batch.advance(10_000) * PENNIES).sum() / LANES / 10_000
    assert (batch.policies()[0] == [0, 1]).all() and earned == pytest.approx(0.4 * (1 - epsilon), abs=0.006)


@pytest.mark.parametrize("name", ["fictitious-play", "regret-matching", "hedge", "exp3", "giga-wolf"])
def test_frequencies_approach_the_equilibrium_of_a_lopsided_zero_sum_game(name):
    counts = zero_sum_batch(name, name, np.array([[1.0, -0.4], [-0.6, -0.1]]), 50_000).advance(50_000)
    assert counts[:, 0].sum() / counts.sum() == pytest.approx(0.5 / 1.9, abs=0.03)
