"""An agent of the learning benchmark as an emulator: both players of every pair are that agent."""

import numpy as np

from gamut.benchmarks.turing.datasets import StageGame
from gamut.core.arrays import Ints
from gamut.execution.entrants import Entrant
from gamut.learners.matches import Matches
from gamut.learners.random_streams import streams_from_generator
from gamut.learners.stages.tables import Tables


class LearnerEmulator:
    def __init__(self, agent: Entrant) -> None:
        self._agent = agent

    def play(self, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        """The actions of every pair's match, one match after another, indexed [round, player].

        Every agent is told that its match is as long as the longest, and the shorter matches are cut off.
        """
        agents = [self._agent, self._agent]
        pairs = len(rounds)
        longest = int(rounds.max())
        if self._agent.built_in:
            stage = Tables(np.array([game.payoffs] * pairs))
            matches = Matches(agents, stage, [], longest, records="actions", words=streams_from_generator(rng, pairs))
            matches.advance(longest)
            history = matches.recorded_actions
        else:
            stage = Tables(game.payoffs[np.newaxis])
            history = np.empty((pairs, longest, 2), dtype=np.int64)
            for pair, length in enumerate(rounds.tolist()):
                match = Matches(agents, stage, [int(rng.integers(2**48))], longest, records="actions")
                match.advance(length)
                history[pair] = match.recorded_actions[0]
        was_played = np.arange(longest) < rounds[:, None]
        return history[was_played]
