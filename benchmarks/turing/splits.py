"""Who is fitted on what, so that an emulator cannot tell play that trains a detector from play that is scored.

Each fold's training sessions are dealt into *inner folds*. An emulator is fitted once without each inner fold, on a
*selection* of sessions. Those same fits make both kinds of play, and are always given the same *request*.
"""

import collections
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.corpus import Corpus, Fold, folds_by_session
from gamut.benchmarks.turing.datasets import Dataset, Shape, Unit
from gamut.benchmarks.turing.stage_game import GameKey

_INNER_FOLDS = 4
_ROUNDS_A_REQUEST = 5000
_MOST_SPARE_DATASETS = 8
"""Starting a program is slow, so a request is for several data sets if they are small."""


class Request(NamedTuple):
    """What a user's emulator is asked for in one game: so many data sets, of a shape that covers every real one."""

    shape: Shape
    datasets: int


class InnerFold(NamedTuple):
    selection: int
    """The position of the selection that has all the training units but those held out."""
    held_out: Sequence[int]
    """Positions among the training units."""


class OuterFold(NamedTuple):
    number: int
    training: Sequence[Unit]
    scored: Sequence[Unit]
    inner: Sequence[InnerFold]
    taking_turns: Mapping[GameKey, Sequence[int]]
    """For each game, the selections whose fits take turns at making the scored play."""

    def selections_in(self, iteration: int) -> list[int]:
        """For each scored unit, the selection whose fit imitates it."""
        turns = [self.taking_turns[unit.data.game.key] for unit in self.scored]
        return [selections[(iteration - 1) % len(selections)] for selections in turns]


class Splits(NamedTuple):
    selections: Sequence[Sequence[Unit]]
    """Folds share those that are the same."""
    folds: Sequence[OuterFold]
    requests: Mapping[GameKey, Request]


def splits_of(corpus: Corpus) -> Splits:
    selections: list[list[Unit]] = []
    numbers: dict[tuple[tuple[str, int | None], ...], int] = {}
    folds = []
    for number, fold in enumerate(corpus.folds):
        training, scored = corpus.select(fold.train), corpus.select(fold.test)
        if len({unit.session for unit in training}) == 1:
            training = _halved(training)
        inner = []
        for kept, held_out in _inner_folds(corpus, fold, training):
            selection = [training[position] for position in kept]
            key = tuple(unit.key for unit in selection)
            if key not in numbers:
                numbers[key] = len(selections)
                selections.append(selection)
            inner.append(InnerFold(numbers[key], held_out))
        turns = {game: _taking_turns(game, training, inner) for game in _games_of(scored)}
        folds.append(OuterFold(number, training, scored, inner, turns))
    return Splits(selections, folds, _requests(corpus))


def _games_of(units: Sequence[Unit]) -> set[GameKey]:
    return {unit.data.game.key for unit in units}


def _halved(units: Sequence[Unit]) -> list[Unit]:
    """With a single session to learn from, its even and its odd groups have to stand in for sessions."""
    halves = []
    for unit in units:
        for half in (0, 1):
            if groups := unit.data.groups[half::2]:
                halves.append(unit._replace(session=str(half), half=half, data=Dataset.of(unit.data.game, groups)))
    return halves


def _inner_folds(corpus: Corpus, fold: Fold, training: Sequence[Unit]) -> list[Fold]:
    """In cross-fitting they are the other folds, so that each selection serves two."""
    if len(corpus.folds) > 2:
        others = [np.isin(fold.train, other.test) for other in corpus.folds if other is not fold]
        return [Fold(np.flatnonzero(~is_held).tolist(), np.flatnonzero(is_held).tolist()) for is_held in others]
    nothing_held_out = Fold(train=list(range(len(training))), test=[])
    return [inner for inner in folds_by_session(training, _INNER_FOLDS) if inner.train] or [nothing_held_out]


def _taking_turns(game: GameKey, training: Sequence[Unit], inner: Sequence[InnerFold]) -> list[int]:
    """Only fits whose play of this game every detector has learnt from, unless there are none."""
    of_game = {position for position, unit in enumerate(training) if unit.data.game.key == game}
    known = [fold.selection for fold in inner if of_game & set(fold.held_out) and of_game - set(fold.held_out)]
    return known or [fold.selection for fold in inner]


def _requests(corpus: Corpus) -> dict[GameKey, Request]:
    """A request has as many groups of each length as any data set of its game."""
    units_of_game: dict[GameKey, list[Unit]] = {}
    for unit in corpus.units:
        units_of_game.setdefault(unit.data.game.key, []).append(unit)
    requests = {}
    for key, units in units_of_game.items():
        most_groups: collections.Counter[int] = collections.Counter()
        for unit in units:
            most_groups |= collections.Counter(unit.data.rounds.tolist())
        rounds = np.array(sorted(most_groups.elements()), dtype=np.int64)
        in_a_fold = max(sum(unit.data.game.key == key for unit in corpus.select(fold.test)) for fold in corpus.folds)
        affordable = min(_ROUNDS_A_REQUEST // int(rounds.sum()), _MOST_SPARE_DATASETS)
        requests[key] = Request(Shape(units[0].data.game, rounds), datasets=max(in_a_fold, affordable, 1))
    return requests
