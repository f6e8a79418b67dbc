"""The random numbers of matches: one xoroshiro128+ stream for each lane (Blackman and Vigna 2021).

A stream's state is two 64-bit words, and many streams are one array `words[word, lane]`. Unlike NumPy's generators,
they can all take a step at once with vector instructions.
"""

import functools
import math
from collections.abc import Sequence

import numpy as np

from gamut.core.arrays import Words
from gamut.execution.compiling import shared
from gamut.learners.state import lane_array

_WORDS_PER_STREAM = 2
_MOST_SEEDS_KEPT = 8192


def _blank_streams(lanes: int) -> Words:
    return lane_array(_WORDS_PER_STREAM, lanes).view(np.uint64)


@functools.lru_cache(_MOST_SEEDS_KEPT)
def _first_words(seed: int, spawn_key: tuple[int, ...]) -> tuple[int, ...]:
    """Every pairing plays the same seeds, and hashing one takes as long as thousands of rounds."""
    sequence = np.random.SeedSequence(seed, spawn_key=spawn_key)
    return tuple(sequence.generate_state(_WORDS_PER_STREAM, np.uint64).tolist())


def _seeded_streams(seeds: Sequence[int], spawn_key: tuple[int, ...]) -> Words:
    words = _blank_streams(len(seeds))
    by_lane = np.array([_first_words(seed, spawn_key) for seed in seeds], dtype=np.uint64)
    words.T[...] = by_lane.reshape(len(seeds), _WORDS_PER_STREAM)
    return words


def streams(seeds: Sequence[int]) -> Words:
    """One stream for each seed, from which the players' actions are drawn."""
    return _seeded_streams(seeds, spawn_key=())


def noise_streams(seeds: Sequence[int]) -> Words:
    """A second stream for each seed, so that noise does not shift the players' own draws."""
    return _seeded_streams(seeds, spawn_key=(0,))


def streams_from_generator(rng: np.random.Generator, lanes: int) -> Words:
    """One stream for each lane, started from `rng`. No word is zero, since a stream of two zeros stays at zero."""
    words = _blank_streams(lanes)
    words[...] = rng.integers(1, 2**64, words.shape, dtype=np.uint64)
    return words


@shared
def draw_pair(words: Words, lane: int) -> tuple[float, float]:
    """Take one step of a lane's stream, and cut its output into two uniform numbers of 31 bits."""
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


@shared
def draw_normal(words: Words, lane: int) -> float:
    """A standard normal number, by the method of Box and Muller."""
    for_radius, for_angle = draw_pair(words, lane)
    return math.sqrt(-2 * math.log(1 - for_radius)) * math.cos(2 * math.pi * for_angle)
