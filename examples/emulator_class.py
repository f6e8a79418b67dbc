"""A Turing Tournament emulator as a class: --emulators examples/emulator_class.py:Habit"""

from typing import Any

import numpy as np


class Habit:
    """Each player repeats their last action as often as people do, and otherwise chooses at random."""

    repeats = 0.5

    def fit(self, datasets: list[Any]) -> None:
        steps = np.concatenate([np.diff(pair, axis=0) for data in datasets for pair in data.pairs])
        self.repeats = float((steps == 0).mean()) if len(steps) else 0.5

    def play(self, game: Any, rounds: list[int], rng: np.random.Generator) -> list[Any]:
        pairs = [rng.integers(game.actions, size=(length, 2)) for length in rounds]
        for pair in pairs:
            for t in range(1, len(pair)):
                pair[t] = np.where(rng.random(2) < self.repeats, pair[t - 1], pair[t])
        return pairs
