"""The features that describe how a group played. Payoffs are scaled to 0..1.

An action's *level* is its position, scaled to 0..1. In a public goods game that is the share of the tokens that is
given. A *step* leads from one round to the next.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset
from gamut.benchmarks.turing.features.meanings import meanings_in
from gamut.benchmarks.turing.own_payoffs import OwnPayoffs
from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import compiled

ROUND_NUMBER = 5
"""People favour the multiples of this."""
_TIE_TOLERANCE = 1e-9


class Earnings(NamedTuple):
    payoff: Annotated[float, "The players' mean payoff."]
    payoff_change: Annotated[float, "The mean payoff in the second half minus that in the first."]
    regret: Annotated[float, "What a player would have gained a round by the best fixed action, on average."]
    inequality: Annotated[float, "The gap between the highest and the lowest mean payoff."]
    turn_taking: Annotated[float, "The share of steps in which the best paid player becomes the worst paid."]


class Trajectory(NamedTuple):
    """How the group's mean level moves over the rounds."""

    first_level: Annotated[float, "The mean level in the first round."]
    last_level: Annotated[float, "The mean level in the last round."]
    decline: Annotated[float, "The mean level in the first half minus that in the second."]
    last_round_drop: Annotated[float, "How far the mean level falls from the last round but one to the last."]
    volatility: Annotated[float, "How far the mean level moves in a step, on average."]
    first_spread: Annotated[float, "The gap between the highest and the lowest level in the first round."]
    spread: Annotated[float, "The gap between the highest and the lowest level in a round, on average."]
    all_alike: Annotated[float, "The share of rounds in which all choose the same."]
    all_lowest: Annotated[float, "The share of rounds in which all choose the lowest action, giving nothing."]
    all_highest: Annotated[float, "The share of rounds in which all choose the highest action, giving everything."]
    log_rounds: Annotated[float, "The length of the match, as ln(rounds) / 4."]


class Habits(NamedTuple):
    """Those of one player. A chance is smoothed towards 1/2."""

    level: Annotated[float, "A player's mean level."]
    lowest: Annotated[float, "How often a player chooses the lowest action."]
    highest: Annotated[float, "How often a player chooses the highest action."]
    middle: Annotated[float, "How often a player chooses the action midway."]
    round_numbers: Annotated[float, "The smoothed chance that an action between the ends is a multiple of 5."]
    variety: Annotated[float, "The number of different actions that a player uses, over that of the rounds."]
    inertia: Annotated[float, "How often a player repeats their last action."]
    inertia_at_lowest: Annotated[float, "The smoothed chance of repeating the lowest action."]
    inertia_at_highest: Annotated[float, "The smoothed chance of repeating the highest action."]
    inertia_between: Annotated[float, "The smoothed chance of repeating an action between the ends."]
    change: Annotated[float, "How far a player's level moves in a step, on average."]
    small_steps: Annotated[float, "How often a player moves by one or two actions."]
    jumps: Annotated[float, "How often a player's level moves by a half or more."]
    rises: Annotated[float, "The smoothed chance that a change is upwards."]
    reversals: Annotated[float, "How often a player's change reverses the one before."]
    reciprocity: Annotated[float, "The smoothed chance that a change is towards the others' last mean level."]
    distance: Annotated[float, "How far a player's level is from the others' last mean level, on average."]
    generosity: Annotated[float, "A player's level minus the others' last mean level, on average."]
    imitation: Annotated[float, "The smoothed chance that a change is to an action that another player just chose."]
    opens_lowest: Annotated[float, "1 if a player starts with the lowest action."]
    opens_highest: Annotated[float, "1 if a player starts with the highest action."]
    opens_round: Annotated[float, "1 if a player starts with a multiple of 5."]
    ends_lowest: Annotated[float, "1 if a player ends with the lowest action."]


MEANINGS = {
    **meanings_in(Earnings),
    **meanings_in(Trajectory),
    **{f"mean_{name}": f"{meaning} The players' mean." for name, meaning in meanings_in(Habits).items()},
    **{f"range_of_{name}": f"{meaning} The players' widest gap." for name, meaning in meanings_in(Habits).items()},
}
"""By the name of each column of `features`."""

# The columns at which the families start.
_TRAJECTORY = len(Earnings._fields)
_HABIT_MEANS = _TRAJECTORY + len(Trajectory._fields)
_HABIT_COUNT = len(Habits._fields)
_HABIT_RANGES = _HABIT_MEANS + _HABIT_COUNT
_FEATURE_COUNT = len(MEANINGS)


@compiled
def indicator(condition: bool) -> float:
    """Numba takes no branch among the arguments of a long call."""
    return 1.0 if condition else 0.0


@compiled
def _chance(count: int, among: int) -> float:
    return (count + 0.5) / (among + 1)


@compiled
def _second_half_minus_first(by_round: Floats) -> float:
    half = len(by_round) // 2
    return float(by_round[len(by_round) - half :].sum() - by_round[:half].sum()) / max(half, 1)


@compiled
def _earnings(own: OwnPayoffs, actions: Ints) -> Earnings:
    rounds, players = actions.shape
    payoffs = np.empty((rounds, players))
    regret = 0.0
    for player in range(players):
        totals = np.zeros(own.actions[player])  # What each action would have earned.
        for t in range(rounds):
            column = (own.weights[player] * actions[t]).sum()
            totals += own.payoffs[player, : len(totals), column]
            payoffs[t, player] = own.payoffs[player, actions[t, player], column]
        regret += (totals.max() - payoffs[:, player].sum()) / rounds / players
    turns = 0
    for t in range(1, rounds):
        was_unequal = np.ptp(payoffs[t - 1]) > _TIE_TOLERANCE
        is_unequal = np.ptp(payoffs[t]) > _TIE_TOLERANCE
        if was_unequal and is_unequal and payoffs[t, payoffs[t - 1].argmax()] <= payoffs[t].min() + _TIE_TOLERANCE:
            turns += 1
    return Earnings(
        payoff=payoffs.mean(),
        payoff_change=_second_half_minus_first(payoffs.sum(axis=1) / players),
        regret=regret,
        inequality=np.ptp(payoffs.sum(axis=0)) / rounds,
        turn_taking=turns / max(rounds - 1, 1),
    )


@compiled
def _trajectory(levels: Floats) -> Trajectory:
    rounds, players = levels.shape
    means = levels.sum(axis=1) / players
    spreads = np.array([np.ptp(in_round) for in_round in levels])
    return Trajectory(
        first_level=means[0],
        last_level=means[-1],
        decline=-_second_half_minus_first(means),
        last_round_drop=means[-2] - means[-1] if rounds > 1 else 0.0,
        volatility=np.abs(np.diff(means)).sum() / max(rounds - 1, 1),
        first_spread=spreads[0],
        spread=spreads.mean(),
        all_alike=(spreads == 0).sum() / rounds,
        all_lowest=(means == 0).sum() / rounds,
        all_highest=(means == 1).sum() / rounds,
        log_rounds=math.log(rounds) / 4,
    )


@compiled
def _habits(actions: Ints, levels: Floats, player: int, highest: int) -> Habits:
    rounds, players = actions.shape
    steps = max(rounds - 1, 1)
    own, level = actions[:, player].copy(), levels[:, player].copy()
    last, now = own[:-1], own[1:]
    others_last = (levels[:-1].sum(axis=1) - level[:-1]) / (players - 1)
    moves = now - last
    stays = moves == 0
    changes = len(moves) - stays.sum()
    is_between = (own > 0) & (own < highest)
    imitations = 0
    for t in range(len(moves)):
        if not stays[t] and (actions[t] == now[t]).any():
            imitations += 1
    return Habits(
        level=level.mean(),
        lowest=(own == 0).sum() / rounds,
        highest=(own == highest).sum() / rounds,
        middle=(2 * own == highest).sum() / rounds,
        round_numbers=_chance((is_between & (own % ROUND_NUMBER == 0)).sum(), is_between.sum()),
        variety=np.count_nonzero(np.bincount(own)) / rounds,
        inertia=stays.sum() / steps,
        inertia_at_lowest=_chance((stays & (last == 0)).sum(), (last == 0).sum()),
        inertia_at_highest=_chance((stays & (last == highest)).sum(), (last == highest).sum()),
        inertia_between=_chance((stays & is_between[:-1]).sum(), is_between[:-1].sum()),
        change=np.abs(np.diff(level)).sum() / steps,
        small_steps=(~stays & (np.abs(moves) <= 2)).sum() / steps,
        jumps=(~stays & (2 * np.abs(moves) >= highest)).sum() / steps,
        rises=_chance((moves > 0).sum(), changes),
        reversals=(moves[1:] * moves[:-1] < 0).sum() / steps,
        reciprocity=_chance((moves * (others_last - level[:-1]) > _TIE_TOLERANCE).sum(), changes),
        distance=np.abs(level[1:] - others_last).sum() / steps,
        generosity=(level[1:] - others_last).sum() / steps,
        imitation=_chance(imitations, changes),
        opens_lowest=indicator(own[0] == 0),
        opens_highest=indicator(own[0] == highest),
        opens_round=indicator(own[0] % ROUND_NUMBER == 0),
        ends_lowest=indicator(own[-1] == 0),
    )


@compiled
def _features_of_groups(own: OwnPayoffs, rounds: Ints, all_actions: Ints, all_levels: Floats) -> Floats:
    players = len(own.actions)
    features = np.empty((len(rounds), _FEATURE_COUNT))
    habits = np.empty((players, _HABIT_COUNT))
    end = 0
    for group in range(len(rounds)):
        start = end
        end = start + rounds[group]
        actions, levels = all_actions[start:end], all_levels[start:end]
        features[group, :_TRAJECTORY] = _earnings(own, actions)
        features[group, _TRAJECTORY:_HABIT_MEANS] = _trajectory(levels)
        for player in range(players):
            habits[player] = _habits(actions, levels, player, own.actions[player] - 1)
        for habit in range(_HABIT_COUNT):
            features[group, _HABIT_MEANS + habit] = habits[:, habit].mean()
            features[group, _HABIT_RANGES + habit] = np.ptp(habits[:, habit])
    return features


def features(dataset: Dataset) -> Floats:
    """Indexed [group, feature]."""
    own = dataset.game.own_unit
    levels = dataset.actions / np.maximum(own.actions - 1, 1)
    return _features_of_groups(own, dataset.rounds, dataset.actions, levels)
