"""An agent of the learning benchmark as an emulator: both players of every pair are that agent."""

import numpy as np

from gamut.benchmarks.turing.datasets import StageGame
from gamut.core.arrays import Ints
from gamut.execution.entrants import Entrant
from gamut.learners.matches import Batch, Single
from gamut.learners.state import lane_array


class LearnerEmulator:
    def __init__(self, agent: Entrant) -> None:
        self._pairing = agent, agent

    def play(self, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        """Schedules are set for the longest match, and shorter ones are cut off."""
        pairs, longest = len(rounds), int(rounds.max())
        history = np.empty((pairs, longest, 2))
        if self._pairing[0].built_in:
            words = lane_array(2, pairs, np.uint64)
            words[...] = rng.integers(1, 2**64, (2, pairs), dtype=np.uint64)
            Batch(self._pairing, np.array([game.payoffs] * pairs), words, longest).advance(longest, history)
        else:
            for pair, length in enumerate(rounds.tolist()):
                Single(self._pairing, game.payoffs, int(rng.integers(2**48)), longest).advance(length, history[pair:])
        return history[np.arange(longest) < rounds[:, None]].astype(np.int64)
