import numpy as np
import pytest

from gamut.analysis.maximin import maximin


def test_the_strategy_equalises_the_columns():
    strategy, value = maximin(np.array([[3.0, -1.0], [-2.0, 1.0]]))
    assert strategy == pytest.approx([3 / 7, 4 / 7])
    assert value == pytest.approx(1 / 7)
