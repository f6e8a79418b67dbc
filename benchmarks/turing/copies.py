"""Counting the groups whose play copies one that the emulator was fitted on.

Steady play and turn-taking repeat by chance, so only a training group with several *breaks* can be copied. A break is a
choice that differs from the same player's two rounds before. A copy may swap the seats, stop early, and change one
choice for every four breaks. People are counted by the same rule, which shows what still repeats by chance.
"""

from collections.abc import Sequence

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, Unit
from gamut.benchmarks.turing.stage_game import GameKey
from gamut.benchmarks.turing.structure import mirror
from gamut.core.arrays import Ints
from gamut.execution.compiling import compiled

_FEWEST_BREAKS = 5
_BREAKS_A_CHANGE = 4


@compiled
def _breaks(actions: Ints) -> int:
    return int((actions[2:] != actions[:-2]).sum())


@compiled
def _is_within(group: Ints, original: Ints, most_changes: int) -> bool:
    """Each player is compared with the original's player who is most like them."""
    rounds, players = group.shape
    changes = 0
    for player in range(players):
        fewest = rounds
        for other in range(players):
            differences = 0
            for t in range(rounds):
                differences += group[t, player] != original[t, other]
            fewest = min(fewest, differences)
        changes += fewest
        if changes > most_changes:
            return False
    return True


@compiled
def _count(rounds: Ints, actions: Ints, original_rounds: Ints, original_actions: Ints) -> int:
    copies = start = 0
    for length in rounds:
        group = actions[start : start + length]
        start += length
        original_start = 0
        for original_length in original_rounds:
            shared = min(length, original_length)
            original = original_actions[original_start : original_start + shared]
            original_start += original_length
            if 2 * shared <= length or shared <= 2:
                continue
            breaks = _breaks(original)
            if breaks >= _FEWEST_BREAKS and _is_within(group[:shared], original, breaks // _BREAKS_A_CHANGE):
                copies += 1
                break
    return copies


class Originals:
    """The groups of one selection that can be copied."""

    def __init__(self, units: Sequence[Unit]) -> None:
        groups: dict[GameKey, list[Ints]] = {}
        for unit in units:
            irregular = [group for group in unit.data.groups if _breaks(group) >= _FEWEST_BREAKS]
            counterparts = mirror(unit.data.game)
            if counterparts is not None and counterparts[0] != 0:  # Trading seats renames the actions.
                irregular += [counterparts[group] for group in irregular]
            groups.setdefault(unit.data.game.key, []).extend(irregular)
        self._by_game = {
            key: (np.array([len(group) for group in own]), np.concatenate(own)) for key, own in groups.items() if own
        }

    def copies_in(self, dataset: Dataset) -> int:
        originals = self._by_game.get(dataset.game.key)
        return 0 if originals is None else _count(dataset.rounds, dataset.actions, *originals)
