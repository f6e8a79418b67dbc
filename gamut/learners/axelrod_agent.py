"""A strategy of the Axelrod library as an agent. Importing this needs that library."""

import axelrod

from gamut.learners.agent import Seat
from gamut.learners.cooperation import dilemma_actions
from gamut.learners.errors import Unsupported


class AxelrodAgent:
    """Its C and D are the actions with which the built-in scripts cooperate and defect."""

    def __init__(self, seat: Seat, strategy: str, **options: object) -> None:
        if seat.actions != (2, 2):
            raise Unsupported("is a strategy of the Axelrod library, which needs two players with two actions each.")
        if seat.feedback == "bandit":
            raise Unsupported("is a strategy of the Axelrod library, which needs full feedback.")
        cooperate, defect, self._other_cooperates = dilemma_actions(seat.game.payoffs, seat.player)
        self._action_of = {axelrod.Action.C: cooperate, axelrod.Action.D: defect}
        self._cooperate = cooperate

        (reward, sucker), (temptation, punishment) = (
            (seat.payoffs[own, self._other_cooperates], seat.payoffs[own, 1 - self._other_cooperates])
            for own in (cooperate, defect)
        )
        self._player = getattr(axelrod, strategy)(**options)
        self._player.set_match_attributes(seat.rounds, axelrod.Game(r=reward, s=sucker, t=temptation, p=punishment))
        self._player.set_seed(int(seat.rng.integers(2**32)))
        self._opponent = axelrod.Player()  # It only holds the other's history.

    def act(self) -> int:
        return self._action_of[self._player.strategy(self._opponent)]

    def learn(self, own: int, other: int, payoff: float) -> None:
        own_move = axelrod.Action.C if own == self._cooperate else axelrod.Action.D
        other_move = axelrod.Action.C if other == self._other_cooperates else axelrod.Action.D
        self._player.update_history(own_move, other_move)
        self._opponent.update_history(other_move, own_move)
