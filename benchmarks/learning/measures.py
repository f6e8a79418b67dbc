"""Playing matches to their end, and what is recorded of each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import orjson

from gamut.core.arrays import Floats
from gamut.learners.matches import Matches
from gamut.learners.stages import Averages, Stage

_CURVE_WINDOWS = 15
_PAYOFF_DECIMALS = 4
_GAP_DECIMALS = 6
"""Gaps are drawn on a logarithmic scale, so their curves need more decimals than those of payoffs."""


class MatchLength(NamedTuple):
    """How long a match is."""

    rounds: int
    scored: int
    """How many of the last rounds make the score."""


def window_ends(rounds: int) -> list[int]:
    """The rounds at which the windows of a learning curve end, evenly spaced on a logarithmic scale."""
    earlier_ends = {round(rounds ** (window / _CURVE_WINDOWS)) for window in range(1, _CURVE_WINDOWS)}
    return sorted(earlier_ends | {rounds})


class _Gaps(NamedTuple):
    """How far some rounds are from equilibrium, in the game's own units."""

    regrets: Floats
    """Indexed [match, player]."""
    nash_conv: Floats

    @classmethod
    def of(cls, averages: Averages, stage: Stage) -> "_Gaps":
        best_fixed_payoffs = np.column_stack([payoffs.max(axis=1) for payoffs in averages.action_payoffs])
        # Against one other player, an action's mean payoff is already that against independent frequencies.
        is_a_pair = len(stage.actions) == 2
        deviation_payoffs = averages.action_payoffs if is_a_pair else stage.deviation_payoffs(averages.frequencies)
        nash_conv = np.zeros(stage.matches)
        for payoffs, frequencies in zip(deviation_payoffs, averages.frequencies, strict=True):
            nash_conv += np.maximum(payoffs.max(axis=1) - (payoffs * frequencies).sum(axis=1), 0)
        return cls(best_fixed_payoffs - averages.payoffs, nash_conv)

    @property
    def cce_gap(self) -> Floats:
        gaps: Floats = np.maximum(self.regrets.max(axis=1), 0)
        return gaps


class _Record(NamedTuple):
    """What is kept of matches that have been played to their end."""

    scored_tally: Floats
    frozen_policies: list[Floats]
    """Each player's policy as the scored rounds began, indexed [match, action]."""
    curves: Floats
    """The mean payoff in each window, with the game scaled to -1..1, indexed [window, match, player]."""
    gaps: list[_Gaps]
    """Those of all the rounds up to each window's end."""


def _play_to_end(matches: Matches, length: MatchLength) -> _Record:
    """Play all the rounds, pausing where a window ends and where the scored rounds begin."""
    stage = matches.stage
    ends = window_ends(length.rounds)
    unscored = length.rounds - length.scored
    earned_so_far = [np.zeros((stage.matches, len(stage.actions)))]
    gaps = []
    played = 0
    for pause in sorted({*ends, unscored}):
        matches.advance(pause - played)
        played = pause
        tally = matches.tally()
        if pause == unscored:
            unscored_tally = tally
            frozen_policies = matches.policies()
        if pause in ends:
            earned_so_far.append(stage.scaled_earnings(tally))
            gaps.append(_Gaps.of(stage.averages(tally, played), stage))

    window_lengths = np.diff([0, *ends])
    curves = np.diff(earned_so_far, axis=0) / window_lengths[:, None, None]
    return _Record(tally - unscored_tally, frozen_policies, curves, gaps)


def play_and_measure(matches: Matches, row_seat: int, length: MatchLength) -> dict[str, Sequence[float | str]]:
    """Play all the rounds, and return the columns of the results, each with a value for every match."""
    stage = matches.stage
    record = _play_to_end(matches, length)
    final_gaps = record.gaps[-1]
    scores = stage.averages(record.scored_tally, length.scored).payoffs
    frozen_payoffs = stage.expected_payoffs(record.frozen_policies)
    if matches.has_a_reactive_agent:
        frozen_payoffs[...] = np.nan

    numbers = {
        "payoff_min": stage.low,
        "payoff_max": stage.high,
        "welfare": scores.sum(axis=1),
        "optimal_share": stage.optimal_shares(record.scored_tally, length.scored),
        "nash_conv": final_gaps.nash_conv,
        "cce_gap": final_gaps.cce_gap,
    }
    curves = {
        "nash_conv_curve": _texts([gaps.nash_conv / stage.half_range for gaps in record.gaps], _GAP_DECIMALS),
        "cce_gap_curve": _texts([gaps.cce_gap / stage.half_range for gaps in record.gaps], _GAP_DECIMALS),
    }
    by_player = {
        "payoff": scores,
        "frozen_payoff": frozen_payoffs,
        "regret": final_gaps.regrets,
        "maximin_distance": scores - stage.maximin_values(),
    }
    others = [player for player in range(len(stage.actions)) if player != row_seat]
    for side, players in (("row", [row_seat]), ("col", others)):
        numbers |= {f"{side}_{name}": _mean_over(players, values) for name, values in by_player.items()}
        curves[f"{side}_curve"] = _texts(list(_mean_over(players, record.curves)), _PAYOFF_DECIMALS)
    return {**{name: values.tolist() for name, values in numbers.items()}, **curves}


def _mean_over(players: Sequence[int], values: Floats) -> Floats:
    """`values` is indexed [..., player]. Dividing first keeps the largest payoffs from overflowing."""
    means: Floats = (values.take(players, axis=-1) / len(players)).sum(axis=-1)
    return means


def _texts(by_window: Sequence[Floats], decimals: int) -> list[str]:
    """Each match's curve as a JSON list."""
    return [orjson.dumps(curve).decode() for curve in np.round(by_window, decimals).T.tolist()]
