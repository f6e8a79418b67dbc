"""The random numbers of matches: one xoroshiro128+ stream for each lane (Blackman and Vigna 2021).

A stream's state is two 64-bit words, and many streams are one array `words[word, lane]`. Unlike NumPy's generators,
they can all take a step at once with vector instructions.
"""

from collections.abc import Sequence

import numpy as np

from gamut.core.arrays import Floats, Words
from gamut.execution.compiling import compiled, shared
from gamut.learners.state import lane_array

_WORDS_PER_STREAM = 2


def _blank_streams(lanes: int) -> Words:
    return lane_array(_WORDS_PER_STREAM, lanes).view(np.uint64)


def streams(seeds: Sequence[int]) -> Words:
    """One stream for each seed."""
    words = _blank_streams(len(seeds))
    words.T[...] = [np.random.SeedSequence(seed).generate_state(_WORDS_PER_STREAM, np.uint64) for seed in seeds]
    return words


def streams_from_generator(rng: np.random.Generator, lanes: int) -> Words:
    """One stream for each lane, started from `rng`. No word is zero, since a stream of two zeros stays at zero."""
    words = _blank_streams(lanes)
    words[...] = rng.integers(1, 2**64, words.shape, dtype=np.uint64)
    return words


@shared
def draw_pair(words: Words, lane: int) -> tuple[float, float]:
    """Take one step of a lane's stream, and cut its output into a uniform number of 31 bits for each player."""
    first = words[0, lane]
    second = words[1, lane]
    output = first + second

    mixed = second ^ first
    rotated_first = (first << np.uint64(24)) | (first >> np.uint64(40))
    words[0, lane] = rotated_first ^ mixed ^ (mixed << np.uint64(16))
    words[1, lane] = (mixed << np.uint64(37)) | (mixed >> np.uint64(27))

    high_bits = np.int32(output >> np.uint64(33))
    low_bits = np.int32((output >> np.uint64(2)) & np.uint64(2**31 - 1))
    return high_bits * 2.0**-31, low_bits * 2.0**-31


@compiled
def uniforms(words: Words, rounds: int) -> Floats:
    """The next numbers of the first lane's stream, indexed [round, player]."""
    drawn = np.empty((rounds, 2))
    for t in range(rounds):
        drawn[t, 0], drawn[t, 1] = draw_pair(words, 0)
    return drawn
