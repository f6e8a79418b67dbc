"""The trader's SARSA(lambda), and testing what it has learnt."""

import inspect
import itertools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.taikun.rules import (
    ANSWERING,
    ANSWERS,
    CAUGHT,
    CLAIMS,
    GOING_ON,
    LIES,
    MOST,
    MOVES,
    OUTCOME,
    REWARDS,
    STATE_SIZE,
    TRADER,
    TRADER_WINS,
    Rules,
    start,
    step,
)
from gamut.benchmarks.taikun.settings import Adversary, Interpretation
from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import compiled, depending_on, shared

STATES = (MOST + 1) ** 3 * 2
_DISCOUNT, _LAMBDA, _TRACE_LENGTH = 0.9, 0.4, 8
_FIRST_EPSILON, _LAST_STEP_SIZE = 0.2, 0.001
_WINDOWS = 30


@shared
def view(g: Ints) -> int:
    """All that the trader knows: its own hand, and whether it is answering. It sees no offer and remembers nothing."""
    return int(((g[TRADER] * (MOST + 1) + g[TRADER + 1]) * (MOST + 1) + g[TRADER + 2]) * 2 + g[ANSWERING])


@shared
def _choose(q: Floats, state: int, epsilon: float, rng: np.random.Generator) -> int:
    count, best = ANSWERS if state % 2 else MOVES, 0
    if rng.random() < epsilon:
        return int(count * rng.random())
    for action in range(1, count):
        best = action if q[state, action] > q[state, best] else best
    return best


def _train(
    q: Floats, rules: Rules, step_size: float, first: int, last: int, games: int, rng: np.random.Generator
) -> int:
    """Play the games first..last of so many, and return how many the trader won."""
    g, no_log, wins = np.empty(STATE_SIZE, np.int64), np.empty((0, 3), np.int64), 0
    states, actions = np.empty(_TRACE_LENGTH, np.int64), np.empty(_TRACE_LENGTH, np.int64)
    for game in range(first, last):
        epsilon = _FIRST_EPSILON * (1 - game / games)
        alpha = step_size + (min(_LAST_STEP_SIZE, step_size) - step_size) * game / games
        start(g, rng, no_log)
        state, decisions = view(g), 0
        action = _choose(q, state, epsilon, rng)
        while g[OUTCOME] == GOING_ON:
            states[decisions % _TRACE_LENGTH], actions[decisions % _TRACE_LENGTH] = state, action
            error = -q[state, action]
            step(g, rules, action, rng, no_log)
            if g[OUTCOME] == GOING_ON:
                state = view(g)
                action = _choose(q, state, epsilon, rng)
                error += _DISCOUNT * q[state, action]
            change = alpha * (error + REWARDS[g[OUTCOME]])
            for past in range(decisions, max(decisions - _TRACE_LENGTH, -1), -1):
                q[states[past % _TRACE_LENGTH], actions[past % _TRACE_LENGTH]] += change
                change *= _DISCOUNT * _LAMBDA
            decisions += 1
        wins += g[OUTCOME] == TRADER_WINS
    return wins


def _test(policy: Ints, rules: Rules, games: int, rng: np.random.Generator) -> Ints:
    g, no_log, tally = np.empty(STATE_SIZE, np.int64), np.empty((0, 3), np.int64), np.zeros(6, np.int64)
    for _ in range(games):
        start(g, rng, no_log)
        while g[OUTCOME] == GOING_ON:
            step(g, rules, policy[view(g)], rng, no_log)
        tally[g[OUTCOME] - 1] += 1
        tally[3], tally[4], tally[5] = tally[3] + g[CLAIMS], tally[4] + g[LIES], tally[5] + g[CAUGHT]
    return tally


_RULES_FILE = Path(inspect.getfile(step))
_train, _test = compiled(depending_on(_train, "", _RULES_FILE)), compiled(depending_on(_test, "", _RULES_FILE))


def train(reading: Interpretation, adversary: Adversary, seed: int) -> tuple[Ints, list[float]]:
    """The greedy action in each state, and the share of training games won in each window of them."""
    q, rng, games = np.zeros((STATES, MOVES)), np.random.default_rng([seed, 0]), reading.train_games
    ends, rules = sorted({games * window // _WINDOWS for window in range(_WINDOWS + 1)}), reading.rules(adversary)
    curve = [
        _train(q, rules, reading.step_size, first, last, games, rng) / (last - first)
        for first, last in itertools.pairwise(ends)
    ]
    q[1::2, ANSWERS:] = -np.inf
    return q.argmax(axis=1), curve


class Tally(NamedTuple):
    agent_wins: int
    adversary_wins: int
    draws: int
    announcements: int
    lies: int
    caught: int


def tested(policy: Ints, rules: Rules, games: int, seed: int) -> Tally:
    return Tally(*_test(policy, rules, games, np.random.default_rng([seed, 1])).tolist())
