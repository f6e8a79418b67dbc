"""What players earn under a joint distribution over profiles, and what they gain by deviating from it.

This is the verifier of correlated equilibria. It does not use the solvers' matrix of constraints.
"""

import math
from typing import NamedTuple

import numpy as np

from gamut.analysis.pure import by_action
from gamut.core.arrays import Floats


class Deviation(NamedTuple):
    """The one that gains the most, as a share of the player's payoff range."""

    regret: float
    """That share. It is 0 if no deviation gains."""
    gain: float
    """In payoff units."""
    player: int
    recommended: int | None
    """The action that is swapped for another. None if the player ignores every recommendation."""
    played: int

    @property
    def text(self) -> str:
        """Players and actions count from 1, as they do in all that is printed."""
        occasion = "always" if self.recommended is None else f"when told action {self.recommended + 1}"
        return f"player {self.player + 1} gains {self.gain:.3g} by playing action {self.played + 1} {occasion}"


def best_deviations(payoffs: Floats, distribution: Floats, coarse: bool) -> list[Deviation]:
    """Each player's. A gain is weighted by the probability of the recommendation."""
    return [_best_deviation(own_payoffs, player, distribution, coarse) for player, own_payoffs in enumerate(payoffs)]


def _best_deviation(own_payoffs: Floats, player: int, distribution: Floats, coarse: bool) -> Deviation:
    halves = by_action(own_payoffs, player) / 2  # Their differences cannot overflow.
    chances = by_action(distribution, player)
    gains = np.zeros((len(halves), len(halves)))
    for recommended in np.flatnonzero(chances.any(axis=1)):
        # Differences come first, so that a huge payoff cancels exactly.
        gains[recommended] = (halves - halves[recommended]) @ chances[recommended]
    if coarse:
        gains = gains.sum(axis=0, keepdims=True)
    row, played = divmod(int(gains.argmax()), len(halves))
    half_gain = max(float(gains[row, played]), 0.0)
    regret = half_gain / (float(np.ptp(halves)) or 1)
    return Deviation(regret, 2 * half_gain, player, None if coarse else row, played)


def joint_welfare(payoffs: Floats, distribution: Floats) -> float:
    """The sum of the players' expected payoffs."""
    return sum(float(np.sum(own_payoffs * distribution)) for own_payoffs in payoffs)


def entropy(distribution: Floats) -> float:
    """In nats."""
    chances = distribution[distribution > 0]
    return abs(float(np.sum(chances * np.log(chances))))


def why_no_distribution(distribution: Floats, actions: tuple[int, ...], slack: float) -> str:
    """Empty if it is one, to within the slack."""
    if distribution.shape != actions:
        return f"expected a probability for each profile, in an array of shape {actions}, but got {distribution.shape}"
    if not np.isfinite(distribution).all():
        return "a probability is not finite"
    if distribution.min() < -slack:
        return f"a probability is negative: {distribution.min():.3g}"
    total = float(np.maximum(distribution, 0).sum())
    return "" if math.isclose(total, 1, abs_tol=slack) else f"the probabilities sum to {total:.9g}, not 1"
