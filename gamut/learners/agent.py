"""What a user's own learning agent implements, and what it is told about its match."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from gamut.core.arrays import Floats


class Seat(NamedTuple):
    """An agent's place in a match. Its class is called with this as the only argument.

    Both payoff tables are seen from the agent's own side, so the same code plays as the row or the column player.
    They are copies, in the game's own units.

    Attributes
    ----------
    payoffs : numpy.ndarray
        The agent's payoffs, indexed [own action, other's action].
    other_payoffs : numpy.ndarray
        The other player's payoffs, also indexed [own action, other's action].
    rounds : int
        The number of rounds in the match.
    player : int
        0 for the row player, and 1 for the column player.
    rng : numpy.random.Generator
        A generator that is seeded from the match's seed and the player. An agent that draws only from it plays the
        same match for the same seed.

    See Also
    --------
    Agent : What is made from a seat.

    Examples
    --------
    An agent that always plays the action whose worst payoff is highest:

    >>> import gamut
    >>> class Cautious:
    ...     def __init__(self, seat: gamut.Seat):
    ...         print(f"Player {seat.player} sees {seat.payoffs.tolist()}")
    ...         self.action = int(seat.payoffs.min(axis=1).argmax())
    ...
    ...     def act(self):
    ...         return self.action
    ...
    ...     def learn(self, own, other, payoff):
    ...         pass
    >>> game = gamut.Game([[[4, 0], [3, 2]], [[1, 0], [5, 6]]])
    >>> history = gamut.play(game, Cautious, Cautious, rounds=2)
    Player 0 sees [[4.0, 0.0], [3.0, 2.0]]
    Player 1 sees [[1.0, 5.0], [0.0, 6.0]]
    >>> history.actions.tolist()
    [[1, 0], [1, 0]]
    """

    payoffs: Floats
    other_payoffs: Floats
    rounds: int
    player: int
    rng: np.random.Generator


class Agent(Protocol):
    """A player of a repeated two-player game.

    An agent is any class that is made from a `Seat` and has the methods `act` and `learn`. It need not inherit from
    this one. Pass the class, not an instance, to `play` or `bench_learning`: a new agent is made for each match. In
    every round both agents `act`, and then both `learn`.

    See Also
    --------
    Seat : What an agent is made from.
    play : Play one match.
    bench_learning : Play many matches, and compare the agents.

    Notes
    -----
    An agent may also have a `policy`: an attribute, or a method without arguments, that gives the probability of each
    of its actions in the next round. These must not be negative and must add up to 1. The policy is recorded in
    `History.policies`, and gives the benchmark's frozen payoffs. Without one, those are NaN.

    Examples
    --------
    Tit for tat, against fictitious play in a prisoner's dilemma where action 0 cooperates:

    >>> import gamut
    >>> class TitForTat:
    ...     def __init__(self, seat: gamut.Seat) -> None:
    ...         self.next_action = 0
    ...
    ...     def act(self) -> int:
    ...         return self.next_action
    ...
    ...     def learn(self, own: int, other: int, payoff: float) -> None:
    ...         self.next_action = other
    ...
    ...     def policy(self) -> list[float]:
    ...         return [1.0, 0.0] if self.next_action == 0 else [0.0, 1.0]
    >>> dilemma = gamut.Game([[[3, 0], [5, 1]], [[3, 5], [0, 1]]])
    >>> history = gamut.play(dilemma, TitForTat, "fictitious-play", rounds=10, seed=1)
    >>> history.actions[-1].tolist()
    [1, 1]
    >>> history.policies[0][[0, -1]].tolist()
    [[1.0, 0.0], [0.0, 1.0]]

    A type checker accepts the class wherever an agent is to be made:

    >>> from collections.abc import Callable
    >>> make_agent: Callable[[gamut.Seat], gamut.Agent] = TitForTat
    """

    def act(self) -> int | np.integer:
        """Choose the action for this round.

        Returns
        -------
        int
            The action's index, from 0 to ``len(seat.payoffs) - 1``.
        """

    def learn(self, own: int, other: int, payoff: float, /) -> None:
        """Take in the round that has just been played.

        Parameters
        ----------
        own : int
            The action that this agent played.
        other : int
            The action that the other player played.
        payoff : float
            What this agent earned, which is ``seat.payoffs[own, other]``.
        """


AgentFactory = Callable[[Seat], Agent]
"""An agent's class, or any function that makes an agent from a seat."""
