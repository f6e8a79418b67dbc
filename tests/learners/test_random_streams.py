"""The matches' random numbers."""

from gamut.learners.random_streams import noise_streams, streams
from tests.learners.support import uniforms


def rotated_left(word, bits):
    return ((word << bits) | (word >> (64 - bits))) % 2**64


def test_the_stream_is_xoroshiro128_plus():
    first, second = streams([5])[:, 0].tolist()
    expected = []
    for _ in range(100):
        output = (first + second) % 2**64
        mixed = second ^ first
        first = (rotated_left(first, 24) ^ mixed ^ (mixed << 16)) % 2**64
        second = rotated_left(mixed, 37)
        expected.append([(output >> 33) / 2**31, (output >> 2) % 2**31 / 2**31])
    assert uniforms(5, 100) == expected


def test_noise_has_streams_of_its_own():
    seeds = range(50)
    assert not set(streams(seeds).ravel()) & set(noise_streams(seeds).ravel())
