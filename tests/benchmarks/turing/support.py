"""Games and helpers that the tournament's test modules share."""

import os
from pathlib import Path

import numpy as np
import pytest

from gamut.benchmarks.turing.data.games_file import game_from
from gamut.benchmarks.turing.data.tidy import read_tidy
from gamut.benchmarks.turing.data.tidy_writing import write_tidy
from gamut.benchmarks.turing.datasets import Dataset, Unit
from gamut.benchmarks.turing.emulators import EMULATORS
from gamut.benchmarks.turing.features import feature_set, features_of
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


def named_features(dataset):
    """Each feature's value in each group."""
    return dict(zip(feature_set(dataset.game).meanings, features_of(dataset).T, strict=True))


def make_emulator(name, **options):
    declared = EMULATORS[name]
    defaults = {param.name: param.default for param in declared.params}
    return declared.make(**defaults | options)


def played(emulator, game, groups=200, rounds=30, seed=0):
    lengths = np.full(groups, rounds)
    return Dataset(game, lengths, emulator.play(game, lengths, np.random.default_rng(seed)))


def write_simulated(folder, emulator, game, sizes, rounds=15, seed=0):
    """A session for each number of groups. It is not marked as simulated, so that it can take the people's place."""
    datasets = [played(emulator, game, groups, rounds, [seed, number]) for number, groups in enumerate(sizes)]
    write_tidy(
        Path(folder), [Unit(f"{seed}-s{number}", f"{seed}-s{number}", own) for number, own in enumerate(datasets)]
    )
    return Path(folder)


def entrants(module, *names):
    """Classes of a test module, each labelled with its name."""
    return {name: f"{module.__file__}:{name}" for name in names}
