"""What a run keeps of the play itself, for the report: a few statistics, and some pairs to draw."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing import features, structure
from gamut.benchmarks.turing.datasets import Dataset, StageGame, joined
from gamut.benchmarks.turing.facts import REFERENCE, Behaviour, GameKind, GameSample
from gamut.core.arrays import Ints

_PAIRS_SHOWN = 12
_ROUNDS_SHOWN = 100


class Statistics(NamedTuple):
    """Of one data set. They are pooled over its rounds or steps, so that a short match weighs less."""

    payoff: float
    repeating: float
    turn_taking: float
    cooperation: float
    """NaN unless the game is a dilemma."""


def behaviour_of(by_source: Sequence[Sequence[Sequence[Dataset]]]) -> Behaviour:
    """From data sets as [source][iteration][data set]. The pairs to draw are from the first iteration."""
    first_iteration = [iterations[0] for iterations in by_source]
    positions_of_game: dict[str, list[int]] = {}
    for position, dataset in enumerate(first_iteration[REFERENCE]):
        positions_of_game.setdefault(dataset.game.name, []).append(position)
    games = {name: _sample(first_iteration, positions) for name, positions in positions_of_game.items()}

    statistics = []
    for iterations in by_source:
        by_iteration = [[_statistics(dataset) for dataset in datasets] for datasets in iterations]
        statistics.append(np.mean(by_iteration, axis=0).tolist())
    return Behaviour(games, statistics)


def _statistics(dataset: Dataset) -> Statistics:
    by_pair = features.pair_features(dataset)
    steps = dataset.rounds - 1
    all_steps = steps.sum() or math.nan
    cooperative = structure.cooperation(dataset.game)
    return Statistics(
        payoff=float(np.average(by_pair[:, features.PAYOFF], weights=dataset.rounds)),
        repeating=float(by_pair[:, features.REPEATING] @ steps / all_steps),
        turn_taking=float(by_pair[:, features.TURN_TAKING] @ steps / all_steps),
        cooperation=float((dataset.actions == cooperative).mean()) if cooperative else math.nan,
    )


def _sample(by_source: Sequence[Sequence[Dataset]], positions: Sequence[int]) -> GameSample:
    """Evenly spaced pairs from the data sets at these positions, which are all of one game."""
    together = [joined([datasets[position] for position in positions]) for datasets in by_source]
    game = together[REFERENCE].game
    last_pair = len(together[REFERENCE].rounds) - 1
    shown = np.unique(np.linspace(0, last_pair, _PAIRS_SHOWN).astype(int))

    outcomes = []
    for dataset in together:
        pairs = dataset.pairs
        outcomes.append([_outcomes(pairs[pair][:_ROUNDS_SHOWN], game) for pair in shown])
    row_payoffs, column_payoffs = game.payoffs.tolist()
    row_labels, column_labels = game.labels
    return GameSample(
        row_payoffs, column_payoffs, row_labels, column_labels, _kind(game), positions, outcomes, game.note
    )


def _outcomes(actions: Ints, game: StageGame) -> list[int]:
    _, columns = game.actions
    return [row * columns + column for row, column in actions.tolist()]


def _kind(game: StageGame) -> GameKind:
    if structure.is_battle(game):
        return "battle"
    return "dilemma" if structure.cooperation(game) else "other"
