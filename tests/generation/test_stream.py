import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamut.generation.stream import Stream

seeds = st.integers(0, 2**63 - 1)


def test_known_draws():
    stream = Stream(42)
    for expected in [
        (35, 194, 0.047939305137387644, True, 0.2669736057242196, 2, 2),
        (52, 760, 0.762090173108902, True, -0.5252767454241688, 3, 3),
        (10, 885, 0.7982866194453608, False, -0.7849147514147984, 7, 1),
    ]:
        drawn = (
            stream.integer(0, 99),
            stream.long(1, 1000),
            stream.uniform(),
            stream.boolean(),
            stream.gaussians(1).item(),
            stream.below(10),
            stream.below(8),
        )
        assert drawn == pytest.approx(expected, rel=1e-15)
        stream.skip(1)


@pytest.mark.parametrize(("count", "every"), [(0, 1), (5, 3), (24, 1), (16384, 1), (40001, 1), (5000, 7)])
def test_blocks_equal_single_draws(count, every):
    block, single = Stream(9), Stream(9)
    expected = [single.uniform(-3, 8) for _ in range(count * every)][::every]
    assert block.uniforms(count, -3, 8, every).tolist() == expected
    assert block.uniform() == single.uniform()


@given(seeds, st.lists(st.integers(0, 60), max_size=5))
def test_gaussians_follow_the_polar_method_however_they_are_batched(seed, counts):
    block, single = Stream(seed), Stream(seed)
    expected = []
    while len(expected) < sum(counts):
        x, y = 2 * single.uniform() - 1, 2 * single.uniform() - 1
        square = x * x + y * y
        if 0 < square < 1:
            expected += [value * math.sqrt(-2 * math.log(square) / square) for value in (x, y)]
    drawn = [value for count in counts for value in block.gaussians(count)]
    np.testing.assert_allclose(drawn, expected[: len(drawn)], rtol=1e-14)
    assert block.uniform() == single.uniform()


def test_a_long_skip_equals_its_steps():
    stream = Stream(3)
    ahead = stream.ahead(100_000)
    for _ in range(50_000):
        stream.uniform()
    assert ahead.uniform() == stream.uniform()
