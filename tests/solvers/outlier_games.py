"""Seeded games with huge penalties or bonuses, and their gains in exact arithmetic."""

import itertools
import math
from fractions import Fraction

import numpy as np

KINDS = ["action", "cell", "cells", "shared", "magnitudes", "ladder", "bonus", "offset", "zero-sum", "spoiler"]


def exact_gain(payoffs, profile):
    strategies = [[Fraction(float(chance)) for chance in strategy] for strategy in profile]
    strategies = [[chance / sum(strategy) for chance in strategy] for strategy in strategies]
    gains = []
    for player, own_payoffs in enumerate(payoffs):
        values = [Fraction(0)] * len(strategies[player])
        choices = [[a for a, p in enumerate(s) if p or other == player] for other, s in enumerate(strategies)]
        for chosen in itertools.product(*choices):
            chance = math.prod(strategies[other][action] for other, action in enumerate(chosen) if other != player)
            values[chosen[player]] += chance * Fraction(float(own_payoffs[chosen]))
        gains.append(max(values) - sum(p * value for p, value in zip(strategies[player], values, strict=True)))
    return float(max(gains))


def outlier_game(kind, actions, size, seed):
    """Ordinary payoffs are the integers 0..3 for an odd seed, and else uniform in that range."""
    rng = np.random.default_rng([seed, KINDS.index(kind), *actions])
    shape = (len(actions), *actions)
    payoffs = rng.integers(0, 4, shape).astype(float) if seed % 2 else 3 * rng.random(shape)
    if len(actions) == 2:
        payoffs[1] = (
            3 - payoffs[0] if kind == "zero-sum" else np.where(rng.random(actions) < 0.7, 3 - payoffs[0], payoffs[1])
        )

    def cells(count):
        return [tuple(rng.integers(shape)) for _ in range(count)]

    match kind:
        case "action":
            payoffs[0, -1] = -size
        case "spoiler":
            payoffs[:, -1] = -size
        case "cell":
            payoffs[cells(1)[0]] = -size
        case "cells":
            for cell in cells(4):
                payoffs[cell] = -size
        case "shared":
            for _, *profile in cells(2):
                payoffs[:, *profile] = -size
        case "magnitudes":
            for cell, power in zip(cells(3), (1, 2 / 3, 1 / 2), strict=True):
                payoffs[cell] = -(size**power)
        case "ladder":
            for step, cell in enumerate(cells(payoffs.size // 4)):
                payoffs[cell] = -size / 10 ** (step % math.log10(size))
        case "bonus":
            for cell in cells(2):
                payoffs[cell] = size
        case "offset":
            payoffs += 1e12
            payoffs[cells(1)[0]] -= size
        case "zero-sum":
            for (_, *profile), sign in zip(cells(2), (1, -1), strict=True):
                payoffs[0, *profile] = sign * size
            payoffs[-1] = -payoffs[:-1].sum(axis=0)
    return payoffs
