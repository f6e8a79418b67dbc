"""Rules as users might write them."""

import math

import numpy as np

import gamut


class EpsilonGreedy(gamut.Rule):
    def __init__(self, seat, rate=0.01, epsilon=0.2):
        actions = len(seat.payoffs)
        self.rate = rate
        self.epsilon = epsilon
        self.values = np.zeros(actions)
        self.policy = np.full(actions, 1 / actions)

    def learn(self, own, payoff):
        self.values[own] += self.rate * (payoff - self.values[own])
        best = self.values.argmax()
        actions = len(self.policy)
        for action in range(actions):
            self.policy[action] = self.epsilon / actions + (1 - self.epsilon) * (action == best)


class Hedge(EpsilonGreedy):
    def learn(self, action_payoffs):
        total = 0.0
        for action in range(len(self.policy)):
            self.policy[action] *= math.exp(self.rate * action_payoffs[action])
            total += self.policy[action]
        for action in range(len(self.policy)):
            self.policy[action] /= total


class HedgeOnArrays(EpsilonGreedy):
    def learn(self, action_payoffs):
        weights = self.policy * np.exp(self.rate * action_payoffs)
        self.policy[:] = weights / weights.sum()


class KeepsEverything(gamut.Rule):
    """It has state of every kind, and asks for its arguments out of order."""

    patience = 3

    def __init__(self, seat):
        self.seat = seat
        self.payoffs = seat.payoffs
        self.seen = np.zeros(seat.payoffs.shape[1], dtype=np.int32)
        self.total = 0
        self.last = -1
        self.is_content = False
        self.policy = [1] + [0] * (len(seat.payoffs) - 1)

    def learn(self, t, payoff, other, own):
        self.seen[other] += 1
        self.total += payoff / 7
        self.is_content = payoff / 7 * (t + 1) >= self.total
        if not self.is_content and t % self.patience == 0:
            self.policy[self.last] = self.policy[own] = 0
            self.last = self.payoffs[:, self.seen.argmax()].argmax()
            self.policy[self.last] = 1


class StartsAtRandom(EpsilonGreedy):
    def __init__(self, seat):
        super().__init__(seat)
        self.values += np.random.random(len(self.values))


class FailsOnSomeGames(EpsilonGreedy):
    def __init__(self, seat):
        super().__init__(seat)
        self.slot = 0 if seat.payoffs.mean() > 0 else 5

    def learn(self, payoff):
        self.values[self.slot] = payoff


class Spins(EpsilonGreedy):
    def learn(self, t):
        while t >= 100:
            self.values[0] += 1
