"""Each learning rule as one would first write it, to check the compiled ones against."""

import collections
import math

import numpy as np

from gamut.analysis.maximin import maximin


def greedy(values):
    best = max(values)
    return [1 / values.count(best) if value == best else 0.0 for value in values]


def softmax(scores, rate):
    weights = [math.exp(rate * (score - max(scores))) for score in scores]
    return [weight / sum(weights) for weight in weights]


def nearest_mixed_strategy(point):
    ordered = sorted(point, reverse=True)
    floor = max((sum(ordered[:count]) - 1) / count for count in range(1, len(point) + 1))
    return [max(value - floor, 0.0) for value in point]


class Plain:
    """What all the learners share. Each option becomes an attribute."""

    epsilon = beta = memory = 0

    def __init__(self, payoffs, rounds, start="uniform", **options):
        self.payoffs = payoffs
        self.rounds = rounds
        self.actions = len(payoffs)
        self.other_actions = len(payoffs[0])
        if start == "uniform":
            self.policy = self.uniform_policy()
        else:
            self.policy = [float(part) for part in start.split("/")]
        self.totals = [0.0] * self.actions
        vars(self).update(options)
        self.begin()

    def uniform_policy(self):
        return [1 / self.actions] * self.actions

    def begin(self):
        pass

    def act(self, t, uniform):
        epsilon = self.epsilon * math.exp(-self.beta * t)
        cumulative = 0.0
        for action in range(self.actions - 1):
            cumulative += (1 - epsilon) * self.policy[action] + epsilon / self.actions
            if uniform < cumulative:
                return action
        return self.actions - 1


class QLearning(Plain):
    def begin(self):
        self.q_values = [self.initial] * self.actions
        self.q_values_after = collections.defaultdict(lambda: [self.initial] * self.actions)

    def step_size(self, t):
        return self.alpha * self.shrink ** (t / self.rounds) / (1 + self.decay * t)

    def learn_value(self, t, own, other):
        next_q_values = self.q_values_after[own, other] if self.memory else self.q_values
        target = self.payoffs[own][other] + self.gamma * max(next_q_values)
        self.q_values[own] += self.step_size(t) * (target - self.q_values[own])
        self.q_values = next_q_values

    def learn(self, t, own, other):
        self.learn_value(t, own, other)
        self.policy = greedy(self.q_values)


class Wolf(QLearning):
    def begin(self):
        super().begin()
        self.average = [0.0] * self.actions

    def value_of(self, policy):
        return sum(probability * value for probability, value in zip(policy, self.q_values, strict=True))

    def learn(self, t, own, other):
        self.learn_value(t, own, other)
        self.average = [old + (new - old) * (1 / (t + 1)) for old, new in zip(self.average, self.policy, strict=True)]
        step = self.delta / (1 + self.delta_decay * t) / max(self.actions - 1, 1)
        is_winning = self.value_of(self.policy) > self.value_of(self.average)
        if not is_winning:
            step *= self.ratio
        shares = greedy(self.q_values)
        taken = [0.0 if share else min(held, step) for held, share in zip(self.policy, shares, strict=True)]
        self.policy = [
            self.policy[action] - taken[action] + sum(taken) * shares[action] for action in range(self.actions)
        ]


class MinimaxQ(QLearning):
    def begin(self):
        self.q_values = [[self.initial] * self.other_actions for _ in range(self.actions)]
        self.value = self.initial

    def learn(self, t, own, other):
        target = self.payoffs[own][other] + self.gamma * self.value
        self.q_values[own][other] += self.step_size(t) * (target - self.q_values[own][other])
        if (self.actions, self.other_actions) != (2, 2):
            self.policy, self.value = maximin(np.array(self.q_values))
            return
        worst_cases = [min(row) for row in self.q_values]
        self.policy = greedy(worst_cases)
        self.value = max(worst_cases)
        (q00, q01), (q10, q11) = self.q_values
        spread = (q00 - q01) + (q11 - q10)
        if spread:
            first = (q11 - q10) / spread
            mixed_value = first * q00 + (1 - first) * q10
            if 0 < first < 1 and mixed_value > self.value:
                self.policy = [first, 1 - first]
                self.value = mixed_value


class FictitiousPlay(Plain):
    def learn(self, t, own, other):
        self.totals = [total + row[other] for total, row in zip(self.totals, self.payoffs, strict=True)]
        self.policy = greedy(self.totals)


class RegretMatching(Plain):
    def learn(self, t, own, other):
        reward = self.payoffs[own][other]
        self.totals = [total + (row[other] - reward) for total, row in zip(self.totals, self.payoffs, strict=True)]
        positive = [max(regret, 0.0) for regret in self.totals]
        if self.plus:
            self.totals = positive
        self.policy = [regret / sum(positive) for regret in positive] if any(positive) else self.uniform_policy()


class Hedge(Plain):
    def learn(self, t, own, other):
        gains = [(row[other] + 1) / 2 for row in self.payoffs]
        self.totals = [total + gain for total, gain in zip(self.totals, gains, strict=True)]
        scores = self.totals
        if self.optimistic:
            scores = [total + gain for total, gain in zip(self.totals, gains, strict=True)]
        eta = math.sqrt(8 * math.log(self.actions) / self.rounds) if self.eta is None else self.eta
        self.policy = softmax(scores, eta)


class Exp3(Plain):
    def begin(self):
        if self.epsilon is None:
            self.epsilon = min(1, math.sqrt(self.actions * math.log(self.actions) / ((math.e - 1) * self.rounds)))

    def learn(self, t, own, other):
        probability = (1 - self.epsilon) * self.policy[own] + self.epsilon / self.actions
        self.totals[own] += (self.payoffs[own][other] + 1) / 2 / probability
        self.policy = softmax(self.totals, self.epsilon / self.actions)


class GigaWolf(Plain):
    def begin(self):
        self.slow = self.policy

    def learn(self, t, own, other):
        steps = [self.eta / math.sqrt(t + 1) * row[other] for row in self.payoffs]
        fast = nearest_mixed_strategy([held + step for held, step in zip(self.policy, steps, strict=True)])
        slow = nearest_mixed_strategy([held + step / 3 for held, step in zip(self.slow, steps, strict=True)])
        pull = min(1, math.dist(slow, self.slow) / math.dist(slow, fast)) if slow != fast else 1
        self.policy = [origin + pull * (target - origin) for origin, target in zip(fast, slow, strict=True)]
        self.slow = slow


class Script(Plain):
    """Every player must be told to cooperate with action 0, which makes 0 the others' cooperative profile too."""

    def begin(self):
        self.cooperate_if(True)

    def cooperate_if(self, cooperates):
        chosen = self.cooperate if cooperates else self.defect
        self.policy = [float(action == chosen) for action in range(self.actions)]


class TitForTat(Script):
    def learn(self, t, own, other):
        self.cooperate_if(other == 0)


class Grim(Script):
    def learn(self, t, own, other):
        if other != 0:
            self.cooperate_if(False)


class WinStayLoseShift(Script):
    def learn(self, t, own, other):
        self.cooperate_if((own == 0) == (other == 0))


class Random(Plain):
    def learn(self, t, own, other):
        pass


PLAIN = {
    "q": QLearning,
    "wolf": Wolf,
    "minimax-q": MinimaxQ,
    "fictitious-play": FictitiousPlay,
    "regret-matching": RegretMatching,
    "hedge": Hedge,
    "exp3": Exp3,
    "giga-wolf": GigaWolf,
    "tit-for-tat": TitForTat,
    "grim": Grim,
    "win-stay-lose-shift": WinStayLoseShift,
    "random": Random,
}


def plain_agent(agent, payoffs, rounds):
    return PLAIN[agent.built_in](payoffs.tolist(), rounds, **dict(agent.options))


def plain_match(agents, game, uniforms):
    """The actions of every round, and the agents as they end. Payoffs must already span -1..1."""
    players, *counts = game.shape
    tables = [np.moveaxis(game[player], player, 0).reshape(counts[player], -1) for player in range(players)]
    plain = [plain_agent(agent, table, len(uniforms)) for agent, table in zip(agents, tables, strict=True)]
    profiles = []
    for t, drawn in enumerate(uniforms):
        profile = [agent.act(t, uniform) for agent, uniform in zip(plain, drawn, strict=True)]
        for player, agent in enumerate(plain):
            other = 0
            for rival in range(players):
                if rival != player:
                    other = other * counts[rival] + profile[rival]
            agent.learn(t, profile[player], other)
        profiles.append(profile)
    return profiles, plain
