"""The features of a pair's play, and what a game's payoffs say about its outcomes."""

import numpy as np
import pytest

import gamut
from gamut.benchmarks.turing import features, structure
from gamut.benchmarks.turing.datasets import Dataset, StageGame
from tests.benchmarks.turing.support import BATTLE


def test_features_and_structure_of_known_play():
    turns, settled = [[0, 0], [1, 1]] * 5, [[0, 1]] * 5 + [[0, 0]] * 5
    rows = features.pair_features(Dataset.of(BATTLE, [turns, settled]))
    named = [features.TURN_TAKING, features.STAYING, features.SHORTFALL, features.PAYOFF_CHANGE, features.NASH_GAP]
    assert rows[:, named] == pytest.approx(np.array([[1, 0, 0, 0, 0.25], [0, 4 / 9, 0.375, 0.75, 0.25]]))
    assert rows.shape[1] == 70 and np.isfinite(features.pair_features(Dataset.of(BATTLE, [[[0, 1]]]))).all()
    games = {
        name: StageGame(name, gamut.generate(f"Turing-{name}").payoffs)
        for name in ("BattleOfTheSexes", "PrisonersDilemma", "Chicken", "StagHunt", "Centipede")
    }
    assert [name for name, game in games.items() if structure.is_battle(game)] == ["BattleOfTheSexes"]
    assert [name for name, game in games.items() if structure.cooperation(game)] == ["PrisonersDilemma"]
