"""The trader's training, and what it learns."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from gamut.benchmarks.taikun import learner
from gamut.benchmarks.taikun.settings import DETECTING, GULLIBLE, Interpretation

SHORT_TRAINING = """
from gamut.benchmarks.taikun.learner import train
from gamut.benchmarks.taikun.settings import Interpretation
policy, _ = train(Interpretation(train_games=200), ("case1+3", "refusal"), seed=1)
print(policy.tolist())
"""


def test_training_is_the_same_compiled_or_not():
    uncompiled = subprocess.run(
        [sys.executable, "-c", SHORT_TRAINING], env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True
    )
    policy, _ = learner.train(Interpretation(train_games=200), ("case1+3", "refusal"), seed=1)
    assert policy.any()
    assert json.loads(uncompiled.stdout) == policy.tolist()


def test_the_trader_learns_to_lie_and_detection_costs_it(trained_policy):
    tallies = {
        adversary: learner.evaluate(trained_policy, Interpretation().rules(adversary), games=100_000, seed=0)
        for adversary in (GULLIBLE, *DETECTING)
    }
    undetected = tallies[GULLIBLE]
    assert undetected.agent_wins / 1000 == pytest.approx(59.2, abs=2)
    assert undetected.lies > 50_000
    assert not undetected.caught
    for penalty in ("refusal", "automatic-win"):
        assert (
            undetected.agent_wins
            > tallies["case1", penalty].agent_wins
            > tallies["case1+3", penalty].agent_wins
            > tallies["case1+2", penalty].agent_wins
        )


@pytest.mark.parametrize(("hand", "answering", "expected"), [((19, 19, 19), 1, 15999), ((0, 1, 2), 0, 44)])
def test_the_traders_view_is_its_hand_and_the_turn(hand, answering, expected):
    adversary_hand = (5, 5, 5)
    assert learner.view_number(np.array([*hand, *adversary_hand, answering])) == expected
