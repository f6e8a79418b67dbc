"""Agents as users might write them, well and badly."""

import os
import random


class TitForTat:
    def __init__(self, seat):
        self.policy = [1, 0]

    def act(self):
        return self.policy.index(1)

    def learn(self, own, other, payoff):
        self.policy = [1 - other, other]


class Careless:
    def __init__(self, seat):
        self.actions = len(seat.payoffs)

    def act(self):
        return random.randrange(self.actions)

    def learn(self, own, other, payoff):
        pass


class Remembers(Careless):
    matches = 0

    def __init__(self, seat):
        Remembers.matches += 1

    def act(self):
        return int(self.matches > 2)


class Quitter(Careless):
    def __init__(self, seat):
        assert seat.payoffs.mean() > 0
        super().__init__(seat)


class RaisesAsColumn(TitForTat):
    def __init__(self, seat):
        super().__init__(seat)
        self.player = seat.player

    def learn(self, own, other, payoff):
        if self.player:
            raise KeyError("<b>lost</b>")


class Illegal(Careless):
    def act(self):
        return -1


class Exits(Careless):
    def act(self):
        os._exit(3)


class Spins(Careless):
    def act(self):
        while True:
            pass


class RaisesIfCrossed(Careless):
    def act(self):
        return 0

    def learn(self, own, other, payoff):
        assert own == other


class ExitsIfCrossed(RaisesIfCrossed):
    def learn(self, own, other, payoff):
        if own != other:
            os._exit(3)
