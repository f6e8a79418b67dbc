"""GIGA-WoLF."""

import math
from typing import Any

from gamut.core.arrays import Floats
from gamut.core.parameters import Real
from gamut.execution.compiling import shared
from gamut.learners.rules import START, Options, exploration, learner
from gamut.learners.state import POLICY, gains, memory


@shared
def _project(s: Floats, i: int, first: int, n: int) -> None:
    """Replace a point by the nearest mixture, by Michelot's method: raise a floor until it drops nothing more."""
    floor, before = -math.inf, n + 1
    while True:
        total, count = 0.0, 0
        for a in range(first, first + n):
            if s[a, i] > floor:
                total, count = total + s[a, i], count + 1
        if count >= before:
            break
        floor, before = (total - 1) / count, count
    for a in range(first, first + n):
        s[a, i] = max(s[a, i] - floor, 0.0)


def _begin(s: Floats, n: int, m: int, options: dict[str, Any]) -> None:
    s[memory(n) : memory(n) + n] = s[POLICY : POLICY + n]


@learner(
    "giga-wolf",
    lambda n, m: 2 * n,
    params=[Real("eta", 0, 1e6, "the step is eta / sqrt(t + 1)", default=0.1), exploration(0.0), START],
    begin=_begin,
)
def giga_wolf(s: Floats, i: int, n: int, m: int, t: int, rounds: int, options: Options) -> None:
    """GIGA-WoLF (Bowling 2004): gradient ascent, pulled towards a second policy that climbs more slowly."""
    eta, slow, stepped = options[0] / math.sqrt(t + 1), memory(n), memory(n) + n
    for a in range(n):
        s[POLICY + a, i] += eta * s[gains(n) + a, i]
        s[stepped + a, i] = s[slow + a, i] + eta * s[gains(n) + a, i] / 3
    _project(s, i, POLICY, n)
    _project(s, i, stepped, n)
    moved, apart = 0.0, 0.0
    for a in range(n):
        moved += (s[stepped + a, i] - s[slow + a, i]) ** 2
        apart += (s[stepped + a, i] - s[POLICY + a, i]) ** 2
    pull = math.sqrt(moved / apart) if moved < apart else 1.0
    for a in range(n):
        s[POLICY + a, i] += pull * (s[stepped + a, i] - s[POLICY + a, i])
        s[slow + a, i] = s[stepped + a, i]
