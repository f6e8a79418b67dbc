"""Taikun as a Gymnasium environment."""

import warnings

import numpy as np

import gamut
from gamut.benchmarks.taikun import learner
from gamut.benchmarks.taikun.settings import Interpretation


def test_the_environment_passes_gymnasiums_checker():
    from gymnasium.utils.env_checker import check_env

    with warnings.catch_warnings(action="error"):
        check_env(gamut.taikun_env("frequency", "automatic-win", render_mode="ansi"))


def test_the_environment_plays_the_compiled_game(trained_policy):
    games = 200
    seed = 5
    env = gamut.taikun_env("case1+3")
    env.np_random = np.random.default_rng([seed, 1])  # The stream from which a policy is tested.
    actions = trained_policy.reshape(20, 20, 20, 2)
    rewards = []
    lies = 0
    for _ in range(games):
        observation, info = env.reset()
        over = False
        while not over:
            observation, reward, over, _, info = env.step(actions[tuple(observation)])
        rewards.append(reward)
        lies += info["lies"]

    tally = learner.evaluate(trained_policy, Interpretation().rules(("case1+3", "refusal")), games, seed)
    assert rewards.count(1000) == tally.agent_wins
    assert rewards.count(-100) == tally.adversary_wins
    assert rewards.count(500) == tally.draws
    assert lies == tally.lies
