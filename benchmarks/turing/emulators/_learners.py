"""An agent of the learning benchmark as an emulator: all players of every group are that agent."""

import numpy as np

from gamut.benchmarks.turing.own_payoffs import MOST_PAYOFFS
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.core.arrays import Ints
from gamut.execution.entrants import Entrant
from gamut.games.models import table_size
from gamut.learners.errors import Unsupported
from gamut.learners.matches import Matches
from gamut.learners.random_streams import streams_from_generator
from gamut.learners.stages.tables import Tables


class LearnerEmulator:
    def __init__(self, agent: Entrant) -> None:
        self._agent = agent

    def can_play(self, game: StageGame) -> bool:
        """Learners need the whole table, once for each group."""
        if table_size(game.actions) > MOST_PAYOFFS:
            return False
        try:
            self.play(game, np.array([1]), np.random.default_rng(0))
        except Unsupported:
            return False
        return True

    def play(self, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        """The actions of every group's match, one match after another, indexed [round, player].

        Every agent is told that its match is as long as the longest, and the shorter matches are cut off.
        """
        agents = [self._agent] * game.players
        groups = len(rounds)
        longest = int(rounds.max())
        if self._agent.built_in:
            stage = Tables(np.array([game.payoffs] * groups))
            matches = Matches(agents, stage, [], longest, records="actions", words=streams_from_generator(rng, groups))
            matches.advance(longest)
            history = matches.recorded_actions
        else:
            stage = Tables(game.payoffs[np.newaxis])
            history = np.empty((groups, longest, game.players), dtype=np.int64)
            for group, length in enumerate(rounds.tolist()):
                match = Matches(agents, stage, [int(rng.integers(2**48))], longest, records="actions")
                match.advance(length)
                history[group] = match.recorded_actions[0]
        was_played = np.arange(longest) < rounds[:, None]
        return history[was_played]
