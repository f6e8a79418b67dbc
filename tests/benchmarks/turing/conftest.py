"""Data that the tournament's test modules share."""

import numpy as np
import pytest

from gamut.benchmarks.turing.data.tidy_writing import write_tidy
from gamut.benchmarks.turing.datasets import Dataset, Unit
from tests.benchmarks.turing.support import BATTLE


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Three sessions of noisy turn-takers. Each has a shape of its own."""
    rng = np.random.default_rng(0)
    folder = tmp_path_factory.mktemp("data")
    units = []
    for session in range(3):
        pairs = []
        for length in (9, 12, 15 + session):
            taking_turns = np.arange(length)[:, None] % 2
            slips = rng.random((length, 2)) < 0.1
            pairs.append(np.where(slips, 1 - taking_turns, taking_turns))
        units.append(Unit(f"test-s{session}", f"test-s{session}", Dataset.of(BATTLE, pairs)))
    write_tidy(folder, units)
    return folder
