"""A Turing Tournament emulator as a class: --emulators examples/emulator_class.py:Habit"""

import numpy as np
from numpy.typing import NDArray

from gamut import Dataset, StageGame


class Habit:
    """Each player repeats their last action as often as people do, and otherwise chooses at random."""

    repeat_chance = 0.5

    def fit(self, datasets: list[Dataset]) -> None:
        changes = np.concatenate([np.diff(pair, axis=0) for dataset in datasets for pair in dataset.pairs])
        if len(changes) > 0:
            self.repeat_chance = float((changes == 0).mean())

    def play(self, game: StageGame, rounds: NDArray[np.int64], rng: np.random.Generator) -> list[NDArray[np.int64]]:
        # Each pair's actions are indexed [round, player]. They start out random.
        pairs = [rng.integers(game.actions, size=(length, 2)) for length in rounds]
        for pair in pairs:
            for t in range(1, len(pair)):
                repeats = rng.random(2) < self.repeat_chance
                pair[t] = np.where(repeats, pair[t - 1], pair[t])
        return pairs
