"""Counting the groups whose play copies one that the emulator was fitted on.

Much play repeats by chance, so only a *distinctive* training group can be copied. Its *distinctiveness* is the lesser
of two counts of choices: those that differ from the same player's two rounds before, and those in which it differs
from the nearest other training group. A copy may swap the seats, stop early, be up to three rounds ahead or behind, and
change a quarter as many choices. People are counted by the same rule, which shows what still repeats by chance.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, Unit, by_game
from gamut.benchmarks.turing.stage_game import GameKey
from gamut.benchmarks.turing.structure import mirror
from gamut.core.arrays import Ints
from gamut.execution.compiling import compiled

_LEAST_DISTINCTIVENESS = 6
_DISTINCTIVENESS_PER_CHANGE = 4
_MOST_ROUNDS_SHIFTED = 3


class _Groups(NamedTuple):
    """Groups end to end, as the kernels take them."""

    starts: Ints
    rounds: Ints
    actions: Ints

    @classmethod
    def of(cls, groups: Sequence[Ints]) -> "_Groups":
        rounds = np.array([len(group) for group in groups], dtype=np.int64)
        return cls(np.cumsum(rounds) - rounds, rounds, np.concatenate(groups))


@compiled
def is_irregular(actions: Ints) -> bool:
    """Whether a group breaks its own pattern often enough to be distinctive."""
    return _breaks(actions) >= _LEAST_DISTINCTIVENESS


@compiled
def _breaks(actions: Ints) -> int:
    return int((actions[2:] != actions[:-2]).sum())


@compiled
def _distance(group: Ints, original: Ints, most: int) -> int:
    """The choices in which they differ, counted no further than `most`. Each player takes the likest free seat."""
    rounds, players = group.shape
    is_taken = np.zeros(players, np.bool_)
    distance = 0
    for player in range(players):
        likest, fewest = 0, rounds + 1
        for seat in range(players):
            differences = 0
            for t in range(rounds):
                differences += group[t, player] != original[t, seat]
                if differences >= most:
                    break
            if not is_taken[seat] and differences < fewest:
                likest, fewest = seat, differences
        is_taken[likest] = True
        distance += fewest
        if distance >= most:
            return most
    return distance


@compiled
def _distinctiveness(originals: _Groups, owners: Ints) -> Ints:
    """Originals with one owner are the same group, seen from different seats."""
    found = np.empty(len(owners), np.int64)
    for index in range(len(owners)):
        rounds = originals.rounds[index]
        group = originals.actions[originals.starts[index] :][:rounds]
        found[index] = _breaks(group)
        for other in range(len(owners)):
            if found[index] < _LEAST_DISTINCTIVENESS:
                break
            if owners[other] != owners[index] and originals.rounds[other] >= rounds:
                found[index] = _distance(group, originals.actions[originals.starts[other] :], found[index])
    return found


@compiled
def _is_copy(group: Ints, original: Ints, distinctiveness: int) -> bool:
    for lag in range(-_MOST_ROUNDS_SHIFTED, _MOST_ROUNDS_SHIFTED + 1):
        start, original_start = max(lag, 0), max(-lag, 0)
        shared = min(len(group) - start, len(original) - original_start)
        # Only the shared rounds are evidence.
        evidence = distinctiveness * shared // len(original)
        if evidence < _LEAST_DISTINCTIVENESS or 2 * shared <= len(group):
            continue
        part = original[original_start : original_start + shared]
        too_many = evidence // _DISTINCTIVENESS_PER_CHANGE + 1
        if _distance(group[start : start + shared], part, too_many) < too_many and is_irregular(part):
            return True
    return False


@compiled
def _count(groups: _Groups, originals: _Groups, distinctiveness: Ints) -> int:
    copies = 0
    for index in range(len(groups.rounds)):
        group = groups.actions[groups.starts[index] :][: groups.rounds[index]]
        for other in range(len(distinctiveness)):
            original = originals.actions[originals.starts[other] :][: originals.rounds[other]]
            if _is_copy(group, original, distinctiveness[other]):
                copies += 1
                break
    return copies


class Originals:
    """The groups of one selection that can be copied."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._by_game: dict[GameKey, tuple[_Groups, Ints]] = {}
        datasets = [unit.data for unit in units]
        distinctive = 0
        for key, positions in by_game(datasets).items():
            groups = [group for position in positions for group in datasets[position].groups]
            owners = list(range(len(groups)))
            counterparts = mirror(datasets[positions[0]].game)
            # In a Battle of the Sexes, trading seats renames the actions too.
            if counterparts is not None and (counterparts != np.sort(counterparts)).any():
                groups += [counterparts[group] for group in groups]
                owners *= 2
            distinctiveness = _distinctiveness(_Groups.of(groups), np.array(owners))
            if len(kept := np.flatnonzero(distinctiveness >= _LEAST_DISTINCTIVENESS)):
                self._by_game[key] = _Groups.of([groups[index] for index in kept]), distinctiveness[kept]
                distinctive += len({owners[index] for index in kept})
        self.distinctive_share = distinctive / sum(len(dataset.rounds) for dataset in datasets)

    def copies_in(self, dataset: Dataset) -> int:
        originals = self._by_game.get(dataset.game.key)
        return 0 if originals is None else _count(_Groups.of(dataset.groups), *originals)
