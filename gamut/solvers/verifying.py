"""Judging a solver's answer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.analysis.compact_gains import compact_gains, compact_spreads
from gamut.analysis.gains import Gains, largest_gains
from gamut.analysis.outliers import spreads_of
from gamut.analysis.profiles import normalized, why_no_profile
from gamut.core.arrays import Floats, Ints
from gamut.games.game import Game, contents
from gamut.solvers.solution import Solution

KeptActions = list[Ints]
"""Each player's actions that dominance did not remove."""

_LEAST_PROBABILITY_ERROR = 1e-9
_MOST_PROBABILITY_ERROR = 1e-3
_ROUNDED_DECIMALS = range(2, 11)


class Verified(NamedTuple):
    solution: Solution
    gains: Gains | None = None
    """None unless the answer is a mixed profile."""


class Verifier:
    """Measures gains in one game: from its structure if it stays compact, and otherwise from its table."""

    def __init__(self, game: Game) -> None:
        self._game = game
        held = contents(game)
        self._compact = held.without_rounding if held.stays_compact else None
        self.spreads = compact_spreads(self._compact) if self._compact else spreads_of(game.payoffs)

    def gains(self, profile: Sequence[Floats]) -> Gains:
        if self._compact:
            return compact_gains(self._compact, profile, self.spreads)
        return largest_gains(self._game.payoffs, profile, self.spreads)

    def welfare(self, profile: Sequence[Floats]) -> float:
        """The sum of the players' expected payoffs."""
        with np.errstate(over="ignore", invalid="ignore"):
            by_action = (self._compact or contents(self._game)).deviation_payoffs(profile)
            return float(np.concatenate(by_action) @ np.concatenate(profile))

    def verified(self, profile: Sequence[Floats], tolerance: float, kept: KeptActions | None = None) -> Verified:
        """Judge a profile over the kept actions on the whole game."""
        actions = self._game.actions
        kept = kept or [np.arange(count) for count in actions]
        if problem := why_no_profile(profile, [len(own) for own in kept], probability_slack(tolerance)):
            return Verified(Solution("wrong", detail=problem))

        whole = tuple(np.zeros(count) for count in actions)
        for strategy, own, probabilities in zip(whole, kept, profile, strict=True):
            strategy[own] = normalized(probabilities)
        gains = self.gains(whole)
        if gains.regret <= tolerance:
            return Verified(Solution("solved", whole, gains.regret, gain=gains.gain), gains)
        detail = f"the regret {gains.regret:.3g} is above the tolerance"
        return Verified(Solution("wrong", whole, gains.regret, detail=detail, gain=gains.gain), gains)


def probability_slack(tolerance: float) -> float:
    """How far an answer's probabilities may be off."""
    return min(max(tolerance, _LEAST_PROBABILITY_ERROR), _MOST_PROBABILITY_ERROR)


def rounding_hint(profile: Sequence[Floats]) -> str:
    """A clause for the detail of a program's wrong answer. It is empty unless the probabilities look rounded."""
    probabilities = np.concatenate(profile)
    if not ((probabilities >= 0) & (probabilities <= 1)).all():
        return ""
    for decimals in range(_ROUNDED_DECIMALS.stop):
        if (probabilities.round(decimals) == probabilities).all():
            if decimals not in _ROUNDED_DECIMALS:
                break
            return f"; the probabilities look rounded to {decimals} decimals, so print more, as with Gambit's -d 12"
    return ""
