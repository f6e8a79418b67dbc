"""One match in this process, with its whole history."""

from typing import Any, NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.checks import checked_seed, positive_count
from gamut.core.errors import require
from gamut.core.limits import DEFAULT_SIZE_LIMIT, check_size
from gamut.games.game import Game
from gamut.learners.entrant import agent_for
from gamut.learners.matches import Single


class History(NamedTuple):
    actions: Ints
    """As [round, player]."""
    payoffs: Floats
    """As [round, player]."""
    policies: tuple[Floats, Floats]
    """For each player, as [round, action]: the policy going into that round, before exploration. NaN if unknown."""


def play(game: Game, row: Any, col: Any, *, rounds: int = 1000, seed: int = 0) -> History:
    """One match in this process. An agent is a name or a class. A row's `match_seed` gives that row's match."""
    require(isinstance(game, Game) and game.players == 2, "play needs a Game of two players.")
    rounds = positive_count("rounds", rounds)
    check_size(rounds * (4 + sum(game.actions)), "The history", DEFAULT_SIZE_LIMIT)
    payoffs = np.ascontiguousarray(game.payoffs, dtype=float)
    pairing = [agent if callable(agent) else agent_for(agent) for agent in (row, col)]
    match = Single(pairing, payoffs, checked_seed(seed), rounds)
    history, policies = np.empty((1, rounds, 2)), [np.empty((rounds, count)) for count in game.actions]
    for t in range(rounds):
        policies[0][t], policies[1][t] = (each[0] for each in match.policies())
        match.advance(1, history[:, t : t + 1])
    actions = history[0].astype(np.int64)
    return History(actions, payoffs[:, actions[:, 0], actions[:, 1]].T, (policies[0], policies[1]))
