"""Data that the tournament's test modules share."""

import numpy as np
import pytest

from gamut.benchmarks.turing.data.tidy import write_tidy
from gamut.benchmarks.turing.datasets import Dataset, Unit
from tests.benchmarks.turing.support import BATTLE


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Three sessions of noisy turn-takers. Each has a shape of its own."""
    rng, units, folder = np.random.default_rng(0), [], tmp_path_factory.mktemp("data")
    for session in range(3):
        pairs = [(np.arange(length)[:, None] + (rng.random((length, 2)) < 0.1)) % 2 for length in (9, 12, 15 + session)]
        units.append(Unit(f"test-s{session}", f"test-s{session}", Dataset.of(BATTLE, pairs)))
    write_tidy(folder, units)
    return folder
