"""One match in this process, with its whole history."""

from typing import NamedTuple

import numpy as np

from gamut.core.arrays import Floats, Ints
from gamut.core.checks import checked_seed, positive_count
from gamut.core.errors import require
from gamut.core.limits import DEFAULT_SIZE_LIMIT, check_size
from gamut.execution.entrants import Entrant
from gamut.execution.user_code import unload
from gamut.games.game import Game
from gamut.learners.agent import AgentFactory
from gamut.learners.entrant import agent_for
from gamut.learners.matches import SingleMatch


class History(NamedTuple):
    """Every round of a match, as `play` returns it. Player 0 is the row player, and player 1 the column player.

    Attributes
    ----------
    actions : numpy.ndarray of int
        The actions that were played, indexed [round, player].
    payoffs : numpy.ndarray of float
        What the players earned, in the game's own units, indexed [round, player].
    policies : tuple of two numpy.ndarray
        For each player, the probability of each action going into each round, indexed [round, action]. A built-in
        learner's policy is the one before exploration. It is NaN for a user's agent that has no `policy`.

    See Also
    --------
    play : Play one match.

    Examples
    --------
    Fictitious play starts at random in a prisoner's dilemma, and defects from the second round on:

    >>> import gamut
    >>> dilemma = gamut.Game([[[3, 0], [5, 1]], [[3, 5], [0, 1]]])
    >>> history = gamut.play(dilemma, "fictitious-play", "fictitious-play", rounds=100, seed=1)
    >>> history.actions.shape
    (100, 2)
    >>> history.payoffs[-1].tolist()
    [1.0, 1.0]
    >>> row_policies, col_policies = history.policies
    >>> row_policies[:2].tolist()
    [[0.5, 0.5], [0.0, 1.0]]
    """

    actions: Ints
    payoffs: Floats
    policies: tuple[Floats, Floats]


def play(game: Game, row: str | AgentFactory, col: str | AgentFactory, *, rounds: int = 1000, seed: int = 0) -> History:
    """One match in this process. An agent is a name or a class. A row's `match_seed` gives that row's match."""
    require(isinstance(game, Game) and game.players == 2, "play needs a Game of two players.")
    rounds = positive_count("rounds", rounds)
    numbers_per_round = 2 + 2 + sum(game.actions)  # Two actions, two payoffs and both policies.
    check_size(rounds * numbers_per_round, "The history", DEFAULT_SIZE_LIMIT)

    payoffs = np.ascontiguousarray(game.payoffs, dtype=float)
    pairing = [agent if callable(agent) else agent_for(agent) for agent in (row, col)]
    try:
        return _history_of(SingleMatch(pairing, payoffs, checked_seed(seed), rounds), payoffs, rounds)
    finally:
        if any(isinstance(agent, Entrant) and agent.code for agent in pairing):
            unload()


def _history_of(match: SingleMatch, payoffs: Floats, rounds: int) -> History:
    _, *action_counts = payoffs.shape
    played = np.empty((rounds, 2))
    row_policies, col_policies = (np.empty((rounds, count)) for count in action_counts)
    for t in range(rounds):
        row_policies[t], col_policies[t] = match.policies()
        match.advance(1, played[None, t : t + 1])

    actions = played.astype(np.int64)
    row_actions, col_actions = actions.T
    return History(actions, payoffs[:, row_actions, col_actions].T, (row_policies, col_policies))
