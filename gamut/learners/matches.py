"""Matches in progress. Built-in learners play many at once, compiled; a user's agent plays one, round by round.

Both kinds give the same result for the same seed.
"""

from collections.abc import Sequence

import numpy as np

from gamut.core.arrays import Floats, Words
from gamut.execution.entrants import Entrant
from gamut.execution.user_code import load
from gamut.learners import kernel
from gamut.learners.agent import AgentFactory, Seat
from gamut.learners.entrant import scaled, side_of
from gamut.learners.random_streams import streams, uniforms
from gamut.learners.seated import SeatedLearner, SeatedUserAgent
from gamut.learners.state import POLICY, lane_array

Pairing = tuple[Entrant, Entrant]
"""The row agent and the column agent."""

ROW, COL = 0, 1
_ROUNDS_PER_DRAW = 4096
"""A single match draws the random numbers for this many rounds at a time."""


def seen_by(player: int, payoffs: Floats) -> Floats:
    """Payoffs indexed [..., row, column], as a player sees them: indexed [..., own action, other's action]."""
    return payoffs if player == ROW else payoffs.swapaxes(-2, -1)


class MatchBatch:
    """Matches of two built-in learners on games of one size.

    `games` is indexed [match, player, row, column], and `words` holds a random stream for each match.
    """

    def __init__(self, pairing: Pairing, games: Floats, words: Words, rounds: int) -> None:
        self._matches, _, self._row_actions, self._col_actions = games.shape
        self._words = words
        self._rounds = rounds
        self._played = 0

        row_agent, col_agent = pairing
        scaled_games = scaled(games)
        self._row = side_of(row_agent, seen_by(ROW, scaled_games[:, ROW]), rounds)
        self._col = side_of(col_agent, seen_by(COL, scaled_games[:, COL]), rounds)
        self._row_update = kernel.compiled_update(str(row_agent.built_in))
        self._col_update = kernel.compiled_update(str(col_agent.built_in))

    def advance(self, rounds: int, history: Floats | None = None) -> Floats:
        """Play the next rounds, and return how often each profile came up in them, indexed [match, row, column].

        If `history` is given, the actions are written to it, indexed [match, round, player].
        """
        counts = lane_array(self._row_actions * self._col_actions, self._matches)
        if history is None:
            history = np.empty((0, 0, 2))
        start = self._played
        stop = start + rounds
        play_rounds = kernel.compiled_play_rounds()
        play_rounds(
            self._row_update,
            self._col_update,
            self._row,
            self._col,
            self._words,
            counts,
            history,
            self._row_actions,
            start,
            stop,
            self._rounds,
        )
        self._played = stop
        return counts.T.reshape(self._matches, self._row_actions, self._col_actions)

    def policies(self) -> list[Floats]:
        """Each player's policy for the next round, indexed [match, action]."""
        return [
            self._row.state[POLICY : POLICY + self._row_actions].T.copy(),
            self._col.state[POLICY : POLICY + self._col_actions].T.copy(),
        ]


def _take_seat(
    agent: Entrant | AgentFactory, player: int, game: Floats, seed: int, rounds: int
) -> SeatedLearner | SeatedUserAgent:
    if isinstance(agent, Entrant):
        if agent.code is None:
            scaled_game = scaled(game[None])[0]
            return SeatedLearner(agent, seen_by(player, scaled_game[player]), rounds)
        make_agent: AgentFactory = load(agent.code)
    else:
        make_agent = agent
    seat = Seat(
        payoffs=seen_by(player, game[player]).copy(),
        other_payoffs=seen_by(player, game[1 - player]).copy(),
        rounds=rounds,
        player=player,
        rng=np.random.default_rng([seed, player + 1]),
    )
    return SeatedUserAgent(make_agent, seat)


class SingleMatch:
    """One match of any two agents, with the methods of a `MatchBatch`. `game` is indexed [player, row, column]."""

    def __init__(self, pairing: Sequence[Entrant | AgentFactory], game: Floats, seed: int, rounds: int) -> None:
        self._shape = game.shape[1:]
        self._words = streams([seed])
        self._played = 0
        self._row = _take_seat(pairing[ROW], ROW, game, seed, rounds)
        self._col = _take_seat(pairing[COL], COL, game, seed, rounds)

    def advance(self, rounds: int, history: Floats | None = None) -> Floats:
        """As `MatchBatch.advance`, for one match."""
        row, col = self._row, self._col
        counts = np.zeros(self._shape)
        start = self._played
        stop = start + rounds
        self._played = stop
        for block_start in range(start, stop, _ROUNDS_PER_DRAW):
            drawn = uniforms(self._words, min(_ROUNDS_PER_DRAW, stop - block_start)).tolist()
            for t, (row_uniform, col_uniform) in enumerate(drawn, block_start):
                row_action = row.act(t, row_uniform)
                col_action = col.act(t, col_uniform)
                row.learn(t, row_action, col_action)
                col.learn(t, col_action, row_action)
                counts[row_action, col_action] += 1
                if history is not None:
                    history[0, t - start] = row_action, col_action
        return counts[None]

    def policies(self) -> list[Floats]:
        """As `MatchBatch.policies`, for one match."""
        return [self._row.policy()[None].copy(), self._col.policy()[None].copy()]
