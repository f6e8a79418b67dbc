"""A Turing Tournament emulator as a class: --emulators examples/emulator_class.py:Habit"""

import numpy as np
from numpy.typing import NDArray

from gamut import Dataset, StageGame


class Habit:
    """Each player repeats their last action as often as people do, and otherwise chooses at random."""

    repeat_chance = 0.5

    def fit(self, datasets: list[Dataset]) -> None:
        changes = np.concatenate([np.diff(group, axis=0) for dataset in datasets for group in dataset.groups])
        if len(changes) > 0:
            self.repeat_chance = float((changes == 0).mean())

    def play(self, game: StageGame, rounds: NDArray[np.int64], rng: np.random.Generator) -> list[NDArray[np.int64]]:
        # Each group's actions are indexed [round, player]. They start out random.
        groups = [rng.integers(game.actions, size=(length, game.players)) for length in rounds]
        for group in groups:
            for t in range(1, len(group)):
                repeats = rng.random(game.players) < self.repeat_chance
                group[t] = np.where(repeats, group[t - 1], group[t])
        return groups
