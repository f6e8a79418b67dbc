"""An agent of the learning benchmark as an emulator: both players of every pair are that agent."""

import numpy as np

from gamut.benchmarks.turing.datasets import StageGame
from gamut.core.arrays import Ints
from gamut.execution.entrants import Entrant
from gamut.learners.matches import MatchBatch, SingleMatch
from gamut.learners.random_streams import streams_from_generator


class LearnerEmulator:
    def __init__(self, agent: Entrant) -> None:
        self._agent = agent

    def play(self, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        """The actions of every pair's match, one match after another, indexed [round, player].

        Every agent is told that its match is as long as the longest, and the shorter matches are cut off.
        """
        pairing = self._agent, self._agent
        pairs = len(rounds)
        longest = int(rounds.max())
        history = np.empty((pairs, longest, 2))
        if self._agent.built_in:
            games = np.array([game.payoffs] * pairs)
            batch = MatchBatch(pairing, games, streams_from_generator(rng, pairs), longest)
            batch.advance(longest, history)
        else:
            for pair, length in enumerate(rounds.tolist()):
                match = SingleMatch(pairing, game.payoffs, int(rng.integers(2**48)), longest)
                match.advance(length, history[pair : pair + 1])
        was_played = np.arange(longest) < rounds[:, None]
        return history[was_played].astype(np.int64)
