"""Streams that are stepped together give each game the draws that it would have alone."""

import numpy as np
import pytest

from gamut.generation.stream import Stream
from gamut.generation.streams import Streams
from tests.support import scattered_seeds

SEEDS = [0, 1, 2**48 - 1, 2**63 - 1, *scattered_seeds(60)]
FIVE_DOUBLES = (1.0, 1.0 + 4 * np.finfo(float).eps)

DRAWS = {
    "uniform": lambda stream: stream.uniform(-3, 8),
    "integer": lambda stream: stream.integer(2, 99),
    "long": lambda stream: stream.long(-5, 1000),
    "boolean": lambda stream: stream.boolean(),
    "pick": lambda stream: stream.pick(("a", "bb", "c")),
    "below a power of two": lambda stream: stream.below(8),
    "below, with half the draws rejected": lambda stream: stream.below(2**30 + 1),
    "no uniforms": lambda stream: stream.uniforms(0),
    "a few uniforms": lambda stream: stream.uniforms(5, -1, 1),
    "uniforms in two blocks": lambda stream: stream.uniforms(6000, 0, 100, every=3),
    "sorted": lambda stream: stream.sorted_distinct(4),
    "sorted, with many ties": lambda stream: stream.sorted_distinct(3, *FIVE_DOUBLES),
    "gaussians, with spares": lambda stream: np.concatenate([stream.gaussians(count) for count in (3, 0, 1, 1, 40)]),
    "ahead": lambda stream: stream.ahead(40_000).uniforms(30),
    "first accepted": lambda stream: stream.first_accepted(lambda own: own.uniforms(2), lambda pair: pair[0] < 0.1),
}


@pytest.mark.parametrize("name", DRAWS)
def test_each_game_gets_its_own_draws_and_stands_where_it_would_alone(name):
    draw = DRAWS[name]
    together = Streams(np.array(SEEDS))
    alone = [Stream(seed) for seed in SEEDS]
    for _ in range(2):
        expected = np.stack([draw(stream) for stream in alone], axis=-1)
        np.testing.assert_array_equal(draw(together), expected, strict=True)
        assert together.seed_from_here.tolist() == [stream.seed_from_here for stream in alone]
