"""The learning rules: against plain versions, and against results that are known."""

import numpy as np
import pytest

import gamut
from gamut.analysis.maximin import maximin
from gamut.learners.entrant import agent_for
from gamut.learners.matches import around_one_seat
from gamut.learners.rules import LEARNERS
from gamut.learners.rules.maximin import maximin_2x4, maximin_slots
from gamut.learners.state import LANES, PADDED_OPTIONS_LENGTH
from tests.learners.plain_learners import PLAIN, Script, plain_agent, plain_match
from tests.learners.support import played, random_games, started, uniforms

ROW, COL = 0, 1
VARIANTS = [
    *(f"{name}:cooperate=0,defect=LAST" if issubclass(plain, Script) else name for name, plain in PLAIN.items()),
    "q:gamma=0.9,alpha=0.5,shrink=0.1,initial=2,epsilon=0.05",
    "q:memory=1,gamma=0.9,alpha=0.3,initial=1,epsilon=1,beta=0.01",
    "wolf:delta=0.02,delta_decay=0.01,ratio=4,alpha=0.2",
    "regret-matching:plus=true",
    "hedge:optimistic=1,eta=0.3",
]
SHAPES = [((2, 2), False), ((2, 2), True), ((3, 5), False), ((1, 2), False), ((2, 2, 2), False), ((2, 3, 1, 4), False)]
PENNIES = np.array([[1.0, -1], [-1, 1]])
ROCK_PAPER_SCISSORS = np.array([[0.0, -1, 1], [1, 0, -1], [-1, 1, 0]])


def zero_sum_batch(row, col, table, rounds, count=LANES):
    return started([row, col], np.array([[table, -table]] * count), rounds)


def counts_of_next(matches, rounds):
    """How often each profile comes up, indexed [match, row, column]."""
    before = matches.tally()
    matches.advance(rounds)
    return (matches.tally() - before).reshape(-1, *matches.stage.actions)


def test_every_learner_has_a_plain_version():
    assert set(PLAIN) == set(LEARNERS.names())


@pytest.mark.parametrize("name", LEARNERS.names())
def test_a_rules_options_are_parameters_that_fit_the_kernel(name):
    learner = LEARNERS[name]
    assert set(learner.option_names) <= {param.name for param in learner.params}
    assert len(learner.option_names) <= PADDED_OPTIONS_LENGTH


@pytest.mark.parametrize(("shape", "ties"), SHAPES)
@pytest.mark.parametrize("name", VARIANTS)
def test_a_rule_plays_as_its_plain_version_in_lanes_and_alone(name, shape, ties):
    rounds = 300
    games = random_games(LANES, shape, ties)
    opponent = agent_for("q:epsilon=0.6")
    for seat in range(len(shape)):
        agents = around_one_seat(agent_for(name.replace("LAST", str(min(shape) - 1))), opponent, seat, len(shape))
        batch = played(agents, games, rounds)
        for lane in (0, 17, LANES - 1):
            single = played(agents, games[[lane]], rounds, seeds=[lane])
            assert (single.recorded_actions[0] == batch.recorded_actions[lane]).all()
            for single_policies, batch_policies in zip(single.policies(), batch.policies(), strict=True):
                assert (single_policies[0] == batch_policies[lane]).all()

            if name == "minimax-q" and shape != (2, 2):
                continue  # It may have many maximin strategies; the next tests cover it.
            profiles, plain_agents = plain_match(agents, games[lane], uniforms(lane, rounds, len(shape)))
            assert batch.recorded_actions[lane].tolist() == profiles
            for batch_policies, plain in zip(batch.policies(), plain_agents, strict=True):
                assert batch_policies[lane] == pytest.approx(plain.policy, abs=1e-9)


@pytest.mark.parametrize("ties", [False, True])
def test_the_formula_for_four_columns_is_maximin(ties):
    for table in random_games(150, (2, 4), ties)[:, ROW]:
        first_probability, value = maximin_2x4(table.reshape(-1, 1), 0, 0)
        assert value == pytest.approx(maximin(table)[1], abs=1e-9)
        assert ([first_probability, 1 - first_probability] @ table).min() == pytest.approx(value, abs=1e-12)


@pytest.mark.parametrize(
    ("shape", "ties"),
    [
        ((3, 3), False),
        ((2, 5), False),
        ((6, 4), True),
        ((4, 1), False),
        ((2, 2, 2), False),
        ((2, 2, 2), True),
        ((3, 2, 2), False),
    ],
)
def test_minimax_q_is_maximin_for_the_plain_q_values_in_every_round(shape, ties):
    game = random_games(1, shape, ties)[0]
    history = gamut.play(gamut.Game(game), "minimax-q", "q:epsilon=1", rounds=150)
    plain = plain_agent(agent_for("minimax-q"), game[ROW].reshape(shape[0], -1), 150)
    for t, (own, *others) in enumerate(history.actions[:-1]):
        plain.learn(t, own, np.ravel_multi_index(others, shape[1:]))
        policy = history.policies[ROW][t + 1]
        assert policy.min() >= 0
        assert policy.sum() == pytest.approx(1)
        assert (policy @ plain.q_values).min() == pytest.approx(plain.value, abs=1e-7)


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize("shape", [(2, 2), (3, 4), (8, 8)])
def test_minimax_q_ends_with_the_games_own_maximin_strategy(shape, ties):
    games = random_games(12, shape, ties)
    batch = started(["minimax-q:shrink=1,epsilon=1", "q:epsilon=1"], games, 1)
    batch.advance(60_000)
    for game, policy in zip(games, batch.policies()[ROW], strict=True):
        _, value = maximin(game[ROW])
        assert (policy @ game[ROW]).min() == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize(
    ("table", "starts", "rounds", "count", "near"),
    [
        (PENNIES, ("0.9/0.1", "0.2/0.8"), 10**5, LANES, 0.04),
        (ROCK_PAPER_SCISSORS, ("0.8/0.1/0.1", "0.1/0.8/0.1"), 10**6, 16, 0.03),
    ],
)
def test_wolf_approaches_the_mixed_equilibrium_where_plain_hill_climbing_cycles(table, starts, rounds, count, near):
    def distances(batch):
        """The total variation distance of each lane's row policy from the equilibrium, which is uniform."""
        return np.abs(batch.policies()[ROW] - 1 / len(table)).sum(axis=1) / 2

    def mean_late_distance(ratio):
        row, col = (f"wolf:ratio={ratio},start={start}" for start in starts)
        batch = zero_sum_batch(row, col, table, rounds, count)
        assert distances(batch).min() > 0.39
        batch.advance(rounds * 9 // 10)
        samples = []
        for _ in range(100):
            batch.advance(rounds // 1000)
            samples.append(distances(batch))
        return np.mean(samples)

    assert mean_late_distance(ratio=2) < near
    assert mean_late_distance(ratio=1) > 0.2


def test_fictitious_play_splits_ties_that_rounding_would_hide():
    game = gamut.Game([[[3, 0], [0, 2]], [[2, 0], [0, 3]]])
    ties = 0
    for seed in range(20):
        history = gamut.play(game, "fictitious-play", "q:epsilon=1", rounds=60, seed=seed)
        gains = game.payoffs[ROW].T[history.actions[:-1, COL]]
        first_totals, second_totals = gains.cumsum(axis=0).T
        first_probabilities = (np.sign(first_totals - second_totals) + 1) / 2
        assert (history.policies[ROW][1:, 0] == first_probabilities).all()
        ties += (first_totals == second_totals).sum()
    assert ties > 10


def test_minimax_q_finds_the_maximin_strategy_and_value():
    batch = zero_sum_batch("minimax-q:initial=0", "q", np.array([[3.0, -1], [-2, 1]]) / 3, 10**5)
    batch.advance(10**5)
    assert batch.policies()[ROW][:, 0] == pytest.approx(3 / 7, abs=1e-12)
    discounted_values = batch._states[ROW][maximin_slots(2, 2).value]
    one_less_gamma = 0.1
    assert one_less_gamma * discounted_values == pytest.approx(1 / 21, abs=1e-12)


@pytest.mark.parametrize("epsilon", [0.2, 0.05])
def test_q_learning_best_responds_to_a_stationary_opponent(epsilon):
    batch = zero_sum_batch(f"q:epsilon={epsilon}", "wolf:delta=0,epsilon=0,start=0.3/0.7", PENNIES, 10**5)
    batch.advance(90_000)
    earned = (counts_of_next(batch, 10_000) * PENNIES).sum() / LANES / 10_000
    assert (batch.policies()[ROW] == [0, 1]).all()
    assert earned == pytest.approx(0.4 * (1 - epsilon), abs=0.006)


@pytest.mark.parametrize("name", ["fictitious-play", "regret-matching", "hedge", "exp3", "giga-wolf"])
def test_frequencies_approach_the_equilibrium_of_a_lopsided_zero_sum_game(name):
    counts = counts_of_next(zero_sum_batch(name, name, np.array([[1.0, -0.4], [-0.6, -0.1]]), 50_000), 50_000)
    assert counts[:, 0].sum() / counts.sum() == pytest.approx(0.5 / 1.9, abs=0.03)
