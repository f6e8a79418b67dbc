"""What a run keeps of the play itself, for the report: a few statistics, the copies, and some groups to draw."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing import structure
from gamut.benchmarks.turing.copies import Originals
from gamut.benchmarks.turing.datasets import Dataset, joined
from gamut.benchmarks.turing.facts import EMULATED, REFERENCE, Behaviour, GameKind, GameSample
from gamut.benchmarks.turing.features import OF_PAIRS, feature_set, features_of, features_of_all
from gamut.benchmarks.turing.separation import most_separating
from gamut.benchmarks.turing.splits import Splits
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.core.arrays import Ints

_GROUPS_SHOWN = 12
_ROUNDS_SHOWN = 100

Sampled = Sequence[Sequence[Sequence[Dataset]]]
"""Data sets as [source][iteration][data set], from the first iteration on. The reference has one iteration."""


class Statistics(NamedTuple):
    """Of one data set. They are pooled over its rounds or steps, so that a short match weighs less."""

    payoff: float
    repeating: float
    turn_taking: float
    cooperation: float
    """NaN unless the game is a dilemma or one of public goods."""


def behaviour_of(by_source: Sampled, splits: Splits) -> Behaviour:
    (reference,) = by_source[REFERENCE]
    positions_of_game: dict[str, list[int]] = {}
    for position, dataset in enumerate(reference):
        positions_of_game.setdefault(dataset.game.name, []).append(position)
    games = {name: _sample(by_source, positions) for name, positions in positions_of_game.items()}

    statistics = []
    for iterations in by_source:
        by_iteration = [[_statistics(dataset) for dataset in datasets] for datasets in iterations]
        statistics.append(np.mean(by_iteration, axis=0).tolist())
    groups = [len(dataset.rounds) for dataset in reference]
    originals = [Originals(selection) for selection in splits.selections]
    distinctive_share = float(np.mean([own.distinctive_share for own in originals]))
    copies = _copies(by_source, splits, originals)
    return Behaviour(games, statistics, groups, copies, distinctive_share, iterations=len(by_source[-1]))


def _copies(by_source: Sampled, splits: Splits, originals: Sequence[Originals]) -> list[list[float]]:
    """The reference is compared with the same selections as the emulators were fitted on."""
    iterations = len(by_source[-1])
    selections = [
        [selection for fold in splits.folds for selection in fold.selections_in(iteration)]
        for iteration in range(1, iterations + 1)
    ]
    copies = []
    for by_iteration in [list(by_source[REFERENCE]) * iterations, *by_source[EMULATED]]:
        counts = [
            [originals[selection].copies_in(dataset) for dataset, selection in zip(datasets, used, strict=True)]
            for datasets, used in zip(by_iteration, selections, strict=True)
        ]
        copies.append(np.mean(counts, axis=0).tolist())
    return copies


def _statistics(dataset: Dataset) -> Statistics:
    known = feature_set(dataset.game)
    columns = known.columns("payoff", "repeating" if known is OF_PAIRS else "mean_inertia", "turn_taking")
    payoff, repeating, turn_taking = features_of(dataset)[:, columns].T
    steps = dataset.rounds - 1
    all_steps = steps.sum() or math.nan
    return Statistics(
        payoff=float(np.average(payoff, weights=dataset.rounds)),
        repeating=float(repeating @ steps / all_steps),
        turn_taking=float(turn_taking @ steps / all_steps),
        cooperation=_cooperation(dataset),
    )


def _cooperation(dataset: Dataset) -> float:
    if structure.is_public_goods(dataset.game):
        tokens = dataset.game.actions[0] - 1
        return float(dataset.actions.mean() / tokens)
    cooperative = structure.cooperation(dataset.game)
    return float((dataset.actions == cooperative).mean()) if cooperative else math.nan


def _sample(by_source: Sampled, positions: Sequence[int]) -> GameSample:
    """From the data sets at these positions, which are all of one game. The groups shown are evenly spaced."""
    of_game = [[[datasets[position] for position in positions] for datasets in iterations] for iterations in by_source]
    first_iteration = [joined(iterations[0]) for iterations in of_game]
    game = first_iteration[REFERENCE].game
    last_group = len(first_iteration[REFERENCE].rounds) - 1
    shown = np.unique(np.linspace(0, last_group, _GROUPS_SHOWN).astype(int))
    outcomes = []
    for dataset in first_iteration:
        groups = dataset.groups
        outcomes.append([_outcomes(groups[group][:_ROUNDS_SHOWN], game) for group in shown])

    features = [features_of_all([dataset for datasets in iterations for dataset in datasets]) for iterations in of_game]
    separating = [most_separating(feature_set(game), features[REFERENCE], emulated) for emulated in features[EMULATED]]
    contributions = []
    if structure.is_public_goods(game):
        for iterations in of_game:
            contributions.append([_mean_by_round(joined(replays)) for replays in zip(*iterations, strict=True)])

    is_a_table = feature_set(game) is OF_PAIRS
    row_payoffs, column_payoffs = game.payoffs.tolist() if is_a_table else ([], [])
    row_labels, column_labels = game.labels if is_a_table else ([], [])
    return GameSample(
        row=row_payoffs,
        col=column_payoffs,
        row_labels=row_labels,
        col_labels=column_labels,
        kind=_kind(game),
        datasets=positions,
        pairs=outcomes,
        note=game.note,
        actions=game.actions,
        separating=separating,
        contributions=contributions,
    )


def _mean_by_round(dataset: Dataset) -> list[float]:
    round_of_row = np.concatenate([np.arange(length) for length in dataset.rounds])
    means = np.bincount(round_of_row, dataset.actions.mean(axis=1)) / np.bincount(round_of_row)
    return list(means.round(3).tolist())


def _outcomes(actions: Ints, game: StageGame) -> list[int]:
    if feature_set(game) is not OF_PAIRS:
        return list(actions.sum(axis=1).tolist())
    _, columns = game.actions
    return [row * columns + column for row, column in actions.tolist()]


def _kind(game: StageGame) -> GameKind:
    if structure.is_battle(game):
        return "battle"
    if structure.is_public_goods(game):
        return "public goods"
    return "dilemma" if structure.cooperation(game) else "other"
