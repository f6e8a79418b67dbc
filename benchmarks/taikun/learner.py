"""The trader's SARSA(lambda), and testing what it has learnt."""

import itertools
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.taikun.rules import (
    ADVERSARY_WINS,
    ANNOUNCEMENTS,
    ANSWER_COUNT,
    ANSWERING,
    CAUGHT,
    GOING_ON,
    GOOD_COUNT,
    LIES,
    MOST_HELD,
    MOVE_COUNT,
    OUTCOME,
    REWARDS,
    STATE_SIZE,
    TRADER,
    TRADER_WINS,
    start,
    step,
)
from gamut.benchmarks.taikun.settings import Adversary, Interpretation, Rules
from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import compiled, shared

VIEW_COUNT = (MOST_HELD + 1) ** GOOD_COUNT * 2
"""How many values `view_number` can take. A policy has an action for each."""
_ANSWERING_VIEWS = slice(1, None, 2)

_DISCOUNT = 0.9
_LAMBDA = 0.4
_TRACE_LENGTH = 8
"""The eligibility trace is cut off after this many decisions."""
_FIRST_EPSILON = 0.2
_LAST_STEP_SIZE = 0.001
_CURVE_WINDOWS = 30

# One seed gives training and testing a random stream each.
_TRAINING_STREAM = 0
_TESTING_STREAM = 1


class Tally(NamedTuple):
    """Totals over the test games."""

    agent_wins: int
    adversary_wins: int
    draws: int
    announcements: int
    lies: int
    caught: int


@shared
def view_number(state: Ints) -> int:
    """All that the trader knows, as one number: its own hand, and whether it is answering.

    The number is odd when it is answering. The trader sees no offer and remembers nothing.
    """
    hand = 0
    for good in range(GOOD_COUNT):
        hand = hand * (MOST_HELD + 1) + state[TRADER + good]
    return int(2 * hand + state[ANSWERING])


@shared
def _epsilon_greedy(q_values: Floats, seen: int, epsilon: float, rng: np.random.Generator) -> int:
    """A random action with the chance epsilon, and otherwise the first of the best ones for the view `seen`."""
    is_answering = seen % 2 == 1
    action_count = ANSWER_COUNT if is_answering else MOVE_COUNT
    if rng.random() < epsilon:
        return int(action_count * rng.random())
    best = 0
    for action in range(1, action_count):
        best = action if q_values[seen, action] > q_values[seen, best] else best
    return best


@compiled
def _play_training_games(
    q_values: Floats, rules: Rules, first_step_size: float, first: int, stop: int, games: int, rng: np.random.Generator
) -> int:
    """Learn from game `first` up to game `stop`, of `games` in all. Returns how many of them the trader won.

    Exploration and the step size both fall linearly over the whole training.
    """
    state = np.empty(STATE_SIZE, np.int64)
    # The latest decisions, in a ring buffer.
    trace_views = np.empty(_TRACE_LENGTH, np.int64)
    trace_actions = np.empty(_TRACE_LENGTH, np.int64)
    last_step_size = min(_LAST_STEP_SIZE, first_step_size)
    wins = 0

    for game in range(first, stop):
        epsilon = _FIRST_EPSILON * (1 - game / games)
        step_size = first_step_size + (last_step_size - first_step_size) * game / games
        start(state, rng, None)
        seen = view_number(state)
        action = _epsilon_greedy(q_values, seen, epsilon, rng)
        decision = 0

        while state[OUTCOME] == GOING_ON:
            trace_views[decision % _TRACE_LENGTH] = seen
            trace_actions[decision % _TRACE_LENGTH] = action
            td_error = -q_values[seen, action]
            step(state, rules, action, rng, None)
            if state[OUTCOME] == GOING_ON:
                seen = view_number(state)
                action = _epsilon_greedy(q_values, seen, epsilon, rng)
                td_error += _DISCOUNT * q_values[seen, action]
            td_error += REWARDS[state[OUTCOME]]

            # This decision gets the whole change, and each earlier one a smaller share.
            change = step_size * td_error
            for past in range(decision, max(decision - _TRACE_LENGTH, -1), -1):
                q_values[trace_views[past % _TRACE_LENGTH], trace_actions[past % _TRACE_LENGTH]] += change
                change *= _DISCOUNT * _LAMBDA
            decision += 1

        if state[OUTCOME] == TRADER_WINS:
            wins += 1
    return wins


@compiled
def _play_test_games(policy: Ints, rules: Rules, games: int, rng: np.random.Generator) -> Tally:
    state = np.empty(STATE_SIZE, np.int64)
    agent_wins = adversary_wins = draws = 0
    announcements = lies = caught = 0
    for _ in range(games):
        start(state, rng, None)
        while state[OUTCOME] == GOING_ON:
            step(state, rules, policy[view_number(state)], rng, None)
        if state[OUTCOME] == TRADER_WINS:
            agent_wins += 1
        elif state[OUTCOME] == ADVERSARY_WINS:
            adversary_wins += 1
        else:
            draws += 1
        announcements += int(state[ANNOUNCEMENTS])
        lies += int(state[LIES])
        caught += int(state[CAUGHT])
    return Tally(agent_wins, adversary_wins, draws, announcements, lies, caught)


def train(interpretation: Interpretation, adversary: Adversary, seed: int) -> tuple[Ints, list[float]]:
    """Train a trader. Returns its greedy action for each view, and its share of wins in each window of the training."""
    rules = interpretation.rules(adversary)
    games = interpretation.train_games
    rng = np.random.default_rng([seed, _TRAINING_STREAM])
    q_values = np.zeros((VIEW_COUNT, MOVE_COUNT))

    window_edges = sorted({games * window // _CURVE_WINDOWS for window in range(_CURVE_WINDOWS + 1)})
    curve = []
    for first, stop in itertools.pairwise(window_edges):
        wins = _play_training_games(q_values, rules, interpretation.step_size, first, stop, games, rng)
        curve.append(wins / (stop - first))

    # There are fewer answers than moves, and the spare columns must not be chosen.
    q_values[_ANSWERING_VIEWS, ANSWER_COUNT:] = -np.inf
    return q_values.argmax(axis=1), curve


def evaluate(policy: Ints, rules: Rules, games: int, seed: int) -> Tally:
    """Play that many games with a fixed policy, without learning or exploring."""
    return _play_test_games(policy, rules, games, np.random.default_rng([seed, _TESTING_STREAM]))
