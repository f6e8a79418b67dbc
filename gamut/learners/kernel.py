"""The compiled loop that plays many matches of one pairing at once.

It calls each side's rule through a pointer, once a round for all lanes. So there is one kernel for each rule, where
one for each pairing would take minutes to compile.
"""

import functools
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from gamut.core.arrays import Floats, Words
from gamut.execution.compiling import compiled, compiler, depending_on, numba, shared
from gamut.learners.rules import LEARNERS, MOST_OPTIONS, Options
from gamut.learners.state import LANES, OTHER, OWN, POLICY, REWARD, gains, lane_array, pick

_STATE = Path(inspect.getfile(pick))
Update = Callable[[Floats, int, int, int, int, Options], None]


def streams(seeds: Sequence[int]) -> Words:
    """The state of one random stream a match."""
    words: Words = lane_array(2, len(seeds), np.uint64)
    words.T[...] = [np.random.SeedSequence(seed).generate_state(2, np.uint64) for seed in seeds]
    return words


@shared
def _draw(words: Words, i: int) -> tuple[float, float]:
    """One step of xoroshiro128+ (Blackman and Vigna 2021), cut into a uniform number for each player."""
    a, b = words[0, i], words[1, i]
    bits, b = a + b, b ^ a
    words[0, i] = (a << np.uint64(24) | a >> np.uint64(40)) ^ b ^ b << np.uint64(16)
    words[1, i] = b << np.uint64(37) | b >> np.uint64(27)
    high, low = np.int32(bits >> np.uint64(33)), np.int32(bits >> np.uint64(2) & np.uint64(2**31 - 1))
    return high * 2.0**-31, low * 2.0**-31


@compiled
def uniforms(words: Words, rounds: int) -> Floats:
    """The next numbers of the first lane's stream, as [round, player]."""
    drawn = np.empty((rounds, 2))
    for t in range(rounds):
        drawn[t, 0], drawn[t, 1] = _draw(words, 0)
    return drawn


@shared
def _choose(s: Floats, i: int, n: int, epsilon: float, uniform: float) -> float:
    action, total = 0.0, 0.0
    for a in range(n - 1):
        total += (1 - epsilon) * s[POLICY + a, i] + epsilon / n
        action += 1.0 if uniform >= total else 0.0
    return action


@shared
def _observe(s: Floats, i: int, n: int, m: int, payoffs: Floats, own: float, other: float) -> None:
    s[OWN, i], s[OTHER, i] = own, other
    for a in range(n):
        s[gains(n) + a, i] = pick(payoffs, i, a * m, m, other)
    s[REWARD, i] = pick(s, i, gains(n), n, own)


@compiled
def choose(s: Floats, n: int, epsilon: float, uniform: float) -> int:
    return int(_choose(s, 0, n, epsilon, uniform))


@compiled
def observe(s: Floats, n: int, m: int, payoffs: Floats, own: int, other: int) -> None:
    _observe(s, 0, n, m, payoffs, float(own), float(other))


@functools.cache
def _update_type() -> Any:
    types = numba().types
    return types.void(types.float64[:, ::1], *[types.int64] * 4, types.UniTuple(types.float64, MOST_OPTIONS))


@functools.cache
def update_of(name: str) -> Update:
    """A learner's rule, compiled for all lanes."""
    rule = LEARNERS[name].rule

    def update(s: Floats, n: int, m: int, t: int, rounds: int, options: Options) -> None:
        if s.shape[1] == LANES and n == 2 and m == 2:
            for i in range(LANES):
                rule(s, i, 2, 2, t, rounds, options)
        else:
            for i in range(s.shape[1]):
                rule(s, i, n, m, t, rounds, options)

    sources = [*sorted(Path(inspect.getfile(rule)).parent.glob("*.py")), _STATE]
    # Counting references to arrays would keep the loop from using vector instructions.
    return compiler(_update_type(), _nrt=False)(depending_on(update, name, *sources))


Side = tuple[Floats, Floats, float, Options]
"""A learner's state; its payoffs, as [own * m + other, lane]; its exploration; its options."""


@shared
def _round(row: Side, col: Side, words: Words, counts: Floats, lanes: int, n: int, m: int) -> None:
    # Several short loops, since the compiler gives up on one that writes to many arrays.
    (ours, our_payoffs, our_epsilon, _), (theirs, their_payoffs, their_epsilon, _) = row, col
    for i in range(lanes):
        ours[OWN, i], ours[OTHER, i] = _draw(words, i)
    for i in range(lanes):
        own = _choose(ours, i, n, our_epsilon, ours[OWN, i])
        _observe(ours, i, n, m, our_payoffs, own, _choose(theirs, i, m, their_epsilon, ours[OTHER, i]))
    for i in range(lanes):
        _observe(theirs, i, m, n, their_payoffs, ours[OTHER, i], ours[OWN, i])
    for i in range(lanes):
        cell = ours[OWN, i] * m + ours[OTHER, i]
        if n * m <= 4:
            for k in range(n * m):
                counts[k, i] += 1.0 if cell == k else 0.0
        else:
            counts[int(cell), i] += 1


def _play(
    row_update: Update,
    col_update: Update,
    row: Side,
    col: Side,
    words: Words,
    counts: Floats,
    n: int,
    span: tuple[int, int, int],
    history: Floats,
) -> None:
    (start, stop, rounds), m, lanes = span, len(counts) // n, counts.shape[1]
    widths = row[0].shape[1], row[1].shape[1], col[0].shape[1], col[1].shape[1], words.shape[1], lanes
    for t in range(start, stop):
        # Told that every array has this width, the compiler knows every address in the loops.
        if widths == (LANES, LANES, LANES, LANES, LANES, LANES) and n == 2 and m == 2:
            _round(row, col, words, counts, LANES, 2, 2)
        else:
            _round(row, col, words, counts, lanes, n, m)
        row_update(row[0], n, m, t, rounds, row[3])
        col_update(col[0], m, n, t, rounds, col[3])
        for i in range(history.shape[0]):
            history[i, t - start, 0], history[i, t - start, 1] = row[0][OWN, i], row[0][OTHER, i]


@functools.cache
def player() -> Callable[..., None]:
    """Plays the rounds start..stop of so many. It adds to `counts[cell, lane]`, and fills the lanes of `history`."""
    types = numba().types
    table, update = types.float64[:, ::1], types.FunctionType(_update_type())
    side = types.Tuple([table, table, types.float64, _update_type().args[-1]])
    span, words = types.UniTuple(types.int64, 3), types.uint64[:, ::1]
    signature = types.void(update, update, side, side, words, table, types.int64, span, types.float64[:, :, ::1])
    return compiler(signature, _nrt=False)(depending_on(_play, "", _STATE))
