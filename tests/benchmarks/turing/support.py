"""Games and helpers that the tournament's test modules share."""

import os
from pathlib import Path

import pytest

from gamut.benchmarks.turing.data.games_file import game_from
from gamut.benchmarks.turing.data.tidy import read_tidy
from gamut.benchmarks.turing.stage_game import StageGame

GAMES = {"pd": {"row": [[3, 0], [4, 1]], "col": [[3, 4], [0, 1]], "row_labels": ["C", "D"], "col_labels": ["C", "D"]}}
GOODS = {"goods": {"command": "-g PublicGoodsGame -players 3 -actions 21 -multiplier 1.8"}}
BATTLE = StageGame("battle", [[[5, 1], [1, 3]], [[3, 1], [1, 5]]])
DILEMMA = StageGame("dilemma", [[[3, 0], [4, 1]], [[3, 4], [0, 1]]])
PUBLIC_GOODS = game_from("goods", GOODS["goods"], "the tests")


def from_environment(name, what):
    """The path in that environment variable. Without it the test is skipped."""
    if name not in os.environ:
        pytest.skip(f"{name} does not name {what}")
    return Path(os.environ[name])


def human_data():
    return from_environment("GAMUT_HUMAN", "a folder of the studies in the tidy form")


def summary(folder):
    """The session and the pairs' actions of each data set in a folder in the tidy form."""
    return [(unit.session, [pair.tolist() for pair in unit.data.pairs]) for unit in read_tidy(Path(folder))]
