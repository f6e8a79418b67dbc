"""The features of a group's play."""

import math

import numpy as np
import pytest

from gamut.benchmarks.turing import features
from gamut.benchmarks.turing.datasets import Dataset
from tests.benchmarks.turing.support import BATTLE, DILEMMA, PUBLIC_GOODS, named_features


def test_features_of_turn_taking_and_of_settling_down():
    taking_turns = [[0, 0], [1, 1]] * 5
    settling = [[0, 1]] * 5 + [[0, 0]] * 5
    by_name = named_features(Dataset.of(BATTLE, [taking_turns, settling]))
    assert by_name["turn_taking"] == pytest.approx([1, 0])
    assert by_name["staying"] == pytest.approx([0, 4 / 9])
    assert by_name["shortfall"] == pytest.approx([0, 0.375])
    assert by_name["payoff_change"] == pytest.approx([0, 0.75])
    assert by_name["nash_gap"] == pytest.approx([0.25, 0.25])


def test_a_single_round_has_all_70_features():
    (row,) = features.features_of(Dataset.of(BATTLE, [[[0, 1]]]))
    assert len(row) == 70
    assert len(set(features.OF_PAIRS.meanings)) == 70
    assert np.isfinite(row).all()


def test_each_name_labels_the_feature_that_it_defines():
    """Both cooperate for six rounds. Then the column player defects twice, and the row player follows at once."""
    actions = [[0, 0]] * 6 + [[0, 1], [1, 1]]
    (row,) = features.features_of(Dataset.of(DILEMMA, [actions]))
    expected = {
        "nash_gap": (7 / 8 + 6 / 8) / 4,  # Cooperating forgoes a quarter of the range of payoffs.
        "shortfall": 3 / 32,
        "payoff_change": -3 / 16,
        "turn_taking": 0,
        "staying": 5 / 7,
        "payoff": 21 / 32,
        "repeating": 6 / 7,
        "inequality": 1 / 8,
        "opening_payoff": 3 / 4,
        "closing_payoff": 9 / 16,
        "last_payoff": 1 / 4,
        "log_rounds": math.log(8) / 4,
        "same_as_1_before": 5 / 7,
        "same_as_2_before": 4 / 6,
        "same_as_3_before": 3 / 5,
        "same_as_4_before": 2 / 4,
        "both_switch": 0,
        "regular_early": 1,
        "regular_midway": 1,
        "regular_late": 0,
        "longest_streak": 4 / 6,
        "final_streak": 0,
        "first_break": 4 / 6,
        "relapse_rate": 1.5 / 3,
        "lapse_rate": 1.25 / 2,
        "log_breaks": math.log(3) / 3,
        "log_lapses": math.log(2),
        "log_longest_streak": math.log(5) / 3,
        "no_breaks": 0,
        "few_breaks": 1,
        "ends_without_streak": 1,
        "ends_with_new_streak": 0,
    }
    reactions_by_player = {
        "inertia": (6 / 7, 6 / 7),
        "best_response_to_last": (1 / 7, 2 / 7),
        "best_response_to_history": (1 / 7, 2 / 7),
        "imitation": (7 / 7, 5 / 7),
        "two_round_cycle": (5 / 7, 4 / 7),
        "win_stay": (6.5 / 7, 6.5 / 8),
        "lose_shift": (1.5 / 2, 0.5 / 1),
    }
    for name, (row_value, column_value) in reactions_by_player.items():
        expected[f"mean_{name}"] = (row_value + column_value) / 2
        expected[f"difference_in_{name}"] = abs(row_value - column_value)
    outcome_counts = [6, 1, 0, 1]
    transition_counts = [[5, 1, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 0]]
    for outcome, followers in enumerate(transition_counts):
        expected[f"share_of_outcome_{outcome}"] = outcome_counts[outcome] / 8
        expected[f"opens_with_outcome_{outcome}"] = 1 if outcome == 0 else 0
        for after, count in enumerate(followers):
            expected[f"outcome_{outcome}_to_{after}"] = (count + 1 / 4) / (sum(followers) + 1)
    assert dict(zip(features.OF_PAIRS.meanings, row, strict=True)) == pytest.approx(expected)


def test_the_features_of_a_group_are_what_their_names_say():
    """One gives 10 until the last round, one follows the others down, and one never gives."""
    actions = [[10, 20, 0], [10, 7, 0], [10, 5, 0], [0, 5, 0]]
    by_name = named_features(Dataset.of(PUBLIC_GOODS, [actions, [[20, 20, 20]]]))
    assert np.isfinite(list(by_name.values())).all()
    expected = {
        "payoff": (20 + 0.8 * 67 / 12 - 12) / 32,  # Payoffs run from 12 to 44.
        "regret": 0.4 * 67 / 12 / 32,
        "inequality": 37 / 4 / 32,
        "first_level": 1 / 2,
        "last_level": 1 / 12,
        "decline": (47 - 20) / 120,
        "last_round_drop": 1 / 6,
        "first_spread": 1,
        "all_alike": 0,
        "mean_lowest": 5 / 12,
        "range_of_lowest": 1,
        "mean_middle": 3 / 12,
        "mean_round_numbers": (3.5 / 4 + 2.5 / 4 + 1 / 2) / 3,
        "mean_inertia": (2 + 1 + 3) / 9,
        "mean_small_steps": 1 / 9,
        "mean_jumps": 2 / 9,
        "mean_reciprocity": (1.5 / 2 + 2.5 / 3 + 1 / 2) / 3,
        "mean_imitation": (1.5 / 2 + 0.5 / 3 + 1 / 2) / 3,
        "mean_ends_lowest": 2 / 3,
    }
    assert {name: by_name[name][0] for name in expected} == pytest.approx(expected)


def test_every_feature_has_a_line_of_meaning(cli):
    _, listed, _ = cli("list features")
    for known in (features.OF_PAIRS, features.OF_GROUPS):
        assert len(set(known.meanings.values())) == len(known.meanings)
        assert all(meaning.endswith(".") for meaning in known.meanings.values())
        assert all(f"{name} ({known.name})" in listed for name in known.meanings)
