"""Each learning rule as one would first write it, to check the compiled ones against and to time them by."""

import math

import numpy as np

from gamut.analysis.maximin import maximin


def greedy(values):
    best = max(values)
    return [1 / values.count(best) if value == best else 0.0 for value in values]


def softmax(scores, rate):
    weights = [math.exp(rate * (score - max(scores))) for score in scores]
    return [weight / sum(weights) for weight in weights]


def nearest_mixture(point):
    ordered = sorted(point, reverse=True)
    floor = max((sum(ordered[:count]) - 1) / count for count in range(1, len(point) + 1))
    return [max(value - floor, 0.0) for value in point]


class Plain:
    def __init__(self, payoffs, rounds, start="uniform", **options):
        self.payoffs, self.rounds, self.n, self.m = payoffs, rounds, len(payoffs), len(payoffs[0])
        self.policy = [1 / self.n] * self.n if start == "uniform" else [*map(float, start.split("/"))]
        self.totals = [0.0] * self.n
        vars(self).update(options)
        self.begin()

    def begin(self):
        pass

    def act(self, uniform):
        total = 0.0
        for action in range(self.n - 1):
            total += (1 - self.epsilon) * self.policy[action] + self.epsilon / self.n
            if uniform < total:
                return action
        return self.n - 1


class Q(Plain):
    def begin(self):
        self.q = [self.initial] * self.n

    def rate(self, t):
        return self.alpha * self.shrink ** (t / self.rounds) / (1 + self.decay * t)

    def learn_value(self, t, own, other):
        self.q[own] += self.rate(t) * (self.payoffs[own][other] + self.gamma * max(self.q) - self.q[own])

    def learn(self, t, own, other):
        self.learn_value(t, own, other)
        self.policy = greedy(self.q)


class Wolf(Q):
    def begin(self):
        super().begin()
        self.average = [0.0] * self.n

    def worth(self, policy):
        return sum(chance * value for chance, value in zip(policy, self.q, strict=True))

    def learn(self, t, own, other):
        self.learn_value(t, own, other)
        self.average = [old + (new - old) * (1 / (t + 1)) for old, new in zip(self.average, self.policy, strict=True)]
        step = self.delta / (1 + self.delta_decay * t) / max(self.n - 1, 1)
        if not self.worth(self.policy) > self.worth(self.average):
            step *= self.ratio
        best = greedy(self.q)
        taken = [0.0 if share else min(chance, step) for chance, share in zip(self.policy, best, strict=True)]
        self.policy = [self.policy[a] - taken[a] + sum(taken) * best[a] for a in range(self.n)]


class MinimaxQ(Q):
    def begin(self):
        self.q, self.value = [[self.initial] * self.m for _ in range(self.n)], self.initial

    def learn(self, t, own, other):
        self.q[own][other] += self.rate(t) * (self.payoffs[own][other] + self.gamma * self.value - self.q[own][other])
        if (self.n, self.m) != (2, 2):
            self.policy, self.value = maximin(np.array(self.q))
            return
        (q00, q01), (q10, q11) = self.q
        floors = [min(row) for row in self.q]
        self.policy, self.value = greedy(floors), max(floors)
        if spread := (q00 - q01) + (q11 - q10):
            first = (q11 - q10) / spread
            if 0 < first < 1 and first * q00 + (1 - first) * q10 > self.value:
                self.policy, self.value = [first, 1 - first], first * q00 + (1 - first) * q10


class FictitiousPlay(Plain):
    def learn(self, t, own, other):
        self.totals = [total + row[other] for total, row in zip(self.totals, self.payoffs, strict=True)]
        self.policy = greedy(self.totals)


class RegretMatching(Plain):
    def learn(self, t, own, other):
        self.totals = [self.totals[a] + (self.payoffs[a][other] - self.payoffs[own][other]) for a in range(self.n)]
        positive = [max(regret, 0.0) for regret in self.totals]
        if self.plus:
            self.totals = positive
        self.policy = [regret / sum(positive) for regret in positive] if any(positive) else [1 / self.n] * self.n


class Hedge(Plain):
    def learn(self, t, own, other):
        latest = [(row[other] + 1) / 2 for row in self.payoffs]
        self.totals = [total + gain for total, gain in zip(self.totals, latest, strict=True)]
        eta = math.sqrt(8 * math.log(self.n) / self.rounds) if self.eta is None else self.eta
        self.policy = softmax([self.totals[a] + self.optimistic * latest[a] for a in range(self.n)], eta)


class Exp3(Plain):
    def begin(self):
        if self.epsilon is None:
            self.epsilon = min(1, math.sqrt(self.n * math.log(self.n) / ((math.e - 1) * self.rounds)))

    def learn(self, t, own, other):
        chance = (1 - self.epsilon) * self.policy[own] + self.epsilon / self.n
        self.totals[own] += (self.payoffs[own][other] + 1) / 2 / chance
        self.policy = softmax(self.totals, self.epsilon / self.n)


class GigaWolf(Plain):
    def begin(self):
        self.slow = self.policy

    def learn(self, t, own, other):
        steps = [self.eta / math.sqrt(t + 1) * row[other] for row in self.payoffs]
        fast = nearest_mixture([chance + step for chance, step in zip(self.policy, steps, strict=True)])
        slow = nearest_mixture([chance + step / 3 for chance, step in zip(self.slow, steps, strict=True)])
        pull = min(1, math.dist(slow, self.slow) / math.dist(slow, fast)) if slow != fast else 1
        self.policy, self.slow = [y + pull * (z - y) for y, z in zip(fast, slow, strict=True)], slow


PLAIN = {
    "q": Q,
    "wolf": Wolf,
    "minimax-q": MinimaxQ,
    "fictitious-play": FictitiousPlay,
    "regret-matching": RegretMatching,
    "hedge": Hedge,
    "exp3": Exp3,
    "giga-wolf": GigaWolf,
}


def plain_agent(agent, payoffs, rounds):
    return PLAIN[agent.built_in](payoffs.tolist(), rounds, **dict(agent.options))


def plain_match(pairing, game, uniforms):
    """The actions of every round, and both agents as they end. Payoffs must already span -1..1."""
    row, col = plain_agent(pairing[0], game[0], len(uniforms)), plain_agent(pairing[1], game[1].T, len(uniforms))
    actions = []
    for t, (row_uniform, col_uniform) in enumerate(uniforms):
        a, b = row.act(row_uniform), col.act(col_uniform)
        row.learn(t, a, b)
        col.learn(t, b, a)
        actions.append((a, b))
    return actions, row, col
