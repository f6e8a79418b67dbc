"""A finite mixture model of pairs, in which each type of pair reacts to the last k outcomes.

A type has a mixed strategy for each player in each *context*. A context is made of the last k outcomes and a *habit*,
which says how long play has repeated itself every second round.
"""

import math
from collections.abc import Sequence
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, joined
from gamut.benchmarks.turing.emulators import EMULATORS, ModelForEachGame, emulator, fit_option
from gamut.benchmarks.turing.emulators._sampling import draw
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.benchmarks.turing.structure import mirror
from gamut.core.arrays import Floats, Ints
from gamut.core.parameters import Int, Real
from gamut.execution.compiling import compiled

_HABIT_THRESHOLDS = (1, 3, 7)
"""The habit is the number of these that the streak has reached, so it tells apart 0, 1-2, 3-6 and more rounds."""
_HABITS = len(_HABIT_THRESHOLDS) + 1
_MOST_PROBABILITIES = 20_000
"""For one type, habit and player. The memory is shortened in a game that would need more."""
_EM_STEPS = 30
_SHORTER_MEMORY_WEIGHT = 2.0
_SMALLEST_PROBABILITY = 1e-300
_TEACHER_PAIRS = 200
_TEACHER_ROUNDS = 30


class _Memory(NamedTuple):
    """How many outcomes are remembered, in a game of this size."""

    rows: int
    columns: int
    depth: int

    @property
    def histories(self) -> int:
        """The number of ways to fill the memory. Each place holds an outcome, or a blank for a round not yet played."""
        return int((self.rows * self.columns + 1) ** self.depth)

    @property
    def most_actions(self) -> int:
        return max(self.rows, self.columns)

    @property
    def strategy_shape(self) -> tuple[int, int, int]:
        """One type's strategies are indexed [context, player, action]."""
        return _HABITS * self.histories, 2, self.most_actions


class _Types(NamedTuple):
    """A fitted model."""

    memory: _Memory
    strategies: Floats
    """The chance of each action, indexed [type, context, player, action]."""
    cumulative_shares: Floats
    """The cumulative shares of the types among each training session's pairs, indexed [session, type]."""
    predictability: float
    """The mean chance of the choices that it was fitted on."""

    @property
    def shares(self) -> Floats:
        return np.diff(self.cumulative_shares, prepend=0)


@compiled
def _follow_contexts(
    memory: _Memory, strategies: Floats, pair_types: Ints, rounds: Ints, uniforms: Floats, actions: Ints
) -> Ints:
    """Take each pair through its rounds, and return each round's context.

    Given `uniforms`, indexed [round, player], each pair plays the strategies of its type and `actions` is filled in.
    If `uniforms` is empty, `actions` is only read.

    A context is a number whose digits are the habit and then the remembered outcomes, the latest last. Outcomes count
    from 1 here, so that 0 can be the blank.
    """
    is_simulating = len(uniforms) > 0
    base = memory.rows * memory.columns + 1
    histories = base**memory.depth
    contexts = np.empty(len(actions), np.int64)
    t = 0
    for pair in range(len(rounds)):
        history = streak = last_outcome = outcome_before_last = 0
        for _ in range(rounds[pair]):
            habit = 0
            for threshold in _HABIT_THRESHOLDS:
                if streak >= threshold:
                    habit += 1
            context = habit * histories + history
            contexts[t] = context
            if is_simulating:
                actions[t, 0] = draw(strategies[pair_types[pair], context, 0, : memory.rows], uniforms[t, 0])
                actions[t, 1] = draw(strategies[pair_types[pair], context, 1, : memory.columns], uniforms[t, 1])
            outcome = actions[t, 0] * memory.columns + actions[t, 1] + 1
            history = (history * base + outcome) % histories
            streak = streak + 1 if outcome == outcome_before_last else 0
            outcome_before_last = last_outcome
            last_outcome = outcome
            t += 1
    return contexts


def _contexts_of(dataset: Dataset, memory: _Memory) -> Ints:
    no_strategies = np.empty((0, *memory.strategy_shape))
    no_types = np.empty(0, dtype=np.int64)
    no_uniforms = np.empty((0, 2))
    return _follow_contexts(memory, no_strategies, no_types, dataset.rounds, no_uniforms, dataset.actions)


def _chances_of_choices(dataset: Dataset, memory: _Memory, strategies: Floats) -> Floats:
    """Indexed [type, round, player]."""
    players = [0, 1]
    return strategies[:, _contexts_of(dataset, memory)[:, None], players, dataset.actions]


def _longest_memory(game: StageGame, most_depth: int) -> _Memory:
    """The longest memory, up to that depth, that is not too large for this game."""
    rows, columns = game.actions
    memory = _Memory(rows, columns, most_depth)
    while memory.histories * memory.most_actions > _MOST_PROBABILITIES and memory.depth > 0:
        memory = memory._replace(depth=memory.depth - 1)
    return memory


def _smoothed(counts: Floats, prior: Floats, weight: float) -> Floats:
    """Frequencies along the last axis, after adding `weight` observations that follow the prior."""
    frequencies: Floats = (counts + weight * prior) / (counts.sum(axis=-1, keepdims=True) + weight)
    return frequencies


def _overall_strategies(counts: Floats, memory: _Memory) -> Floats:
    """The strategies of all pairs taken together, from `counts` indexed [context, player, action].

    They are built up from no memory to the full context. Each level is the prior of the next, so a rare context borrows
    from the one with a shorter memory.
    """
    actions = np.arange(memory.most_actions)
    uniform = [(actions < count) / count for count in (memory.rows, memory.columns)]
    strategies = np.array([uniform])
    context_counts = [memory._replace(depth=depth).histories for depth in range(memory.depth + 1)]
    context_counts.append(len(counts))  # The last level adds the habit.
    for contexts in context_counts:
        prior = np.tile(strategies, (contexts // len(strategies), 1, 1))
        merged_counts = counts.reshape(-1, contexts, 2, memory.most_actions).sum(axis=0)
        strategies = _smoothed(merged_counts, prior, _SHORTER_MEMORY_WEIGHT)
    return strategies


def _with_seats_traded(datasets: Sequence[Dataset]) -> list[Dataset]:
    """In a symmetric game each pair is also evidence of how it would have played from the other seats."""
    counterparts = mirror(datasets[0].game)
    if counterparts is None:
        return list(datasets)
    doubled = []
    for dataset in datasets:
        traded = Dataset(dataset.game, dataset.rounds, counterparts[np.fliplr(dataset.actions)])
        doubled.append(joined([dataset, traded]))
    return doubled


def _expectation_maximisation(dataset: Dataset, memory: _Memory, types: int, smoothing: float) -> tuple[Floats, Floats]:
    """Return each type's strategies, and the posterior probability of each [pair, type].

    The search starts from a random deal of the pairs to the types.
    """
    from scipy.sparse import csr_array
    from scipy.special import softmax

    # A choice is a combination of context, player and action. The sparse matrix counts each pair's choices.
    pairs = len(dataset.rounds)
    shape = memory.strategy_shape
    players = [0, 1]
    choices = np.ravel_multi_index((_contexts_of(dataset, memory)[:, None], players, dataset.actions), shape).ravel()
    pair_of_choice = np.repeat(np.arange(pairs), len(players) * dataset.rounds)
    counts = csr_array((np.ones(len(choices)), (pair_of_choice, choices)), shape=(pairs, math.prod(shape)))

    overall = _overall_strategies(counts.sum(axis=0).reshape(shape), memory)
    first_types = np.random.default_rng(0).permutation(pairs) % types
    posterior: Floats = np.eye(types)[first_types]
    for _ in range(_EM_STEPS):
        counts_by_type = np.asarray(counts.T @ posterior).T.reshape(types, *shape)
        strategies = _smoothed(counts_by_type, overall, smoothing)
        log_likelihoods = counts @ np.log(np.maximum(strategies.reshape(types, -1).T, _SMALLEST_PROBABILITY))
        log_prior = np.log(posterior.mean(axis=0) + _SMALLEST_PROBABILITY)
        posterior = softmax(log_likelihoods + log_prior, axis=1)
    return np.ascontiguousarray(strategies), posterior


def _shares_by_session(posterior: Floats, datasets: Sequence[Dataset]) -> Floats:
    """The share of each [session, type], smoothed towards the types' shares among all pairs."""
    _, types = posterior.shape
    ends = np.cumsum([len(dataset.rounds) for dataset in datasets])
    counts = np.array([session.sum(axis=0) for session in np.split(posterior, ends[:-1])])
    return _smoothed(counts, posterior.mean(axis=0), weight=types / 4)


@emulator(
    "memory-k",
    Int("k", 0, 4, "how many outcomes a type remembers; fewer in a large game", default=2),
    Int("types", 1, 200, "the number of types of pair", default=40),
    Real("smoothing", 1e-3, 1e6, "how many observations of the pooled table each type starts with", default=0.5),
    fit_option(default=True),
)
class MemoryTypes(ModelForEachGame[_Types]):
    """Types of pair that react to the last k outcomes and to how settled play is, mixed as in a real session."""

    scope = "only games of two players"
    bounds = MappingProxyType({"effective types": (1, math.inf), "predictability": (0, 1)})

    def __init__(self, fit: bool, k: int, types: int, smoothing: float) -> None:
        super().__init__(fit)
        self._most_depth = k
        self._types = types
        self._smoothing = smoothing

    def can_play(self, game: StageGame) -> bool:
        return game.players == 2

    def default(self, game: StageGame) -> _Types:
        """With no people to learn from, it learns from the emulator `automata`."""
        declared = EMULATORS["automata"]
        teacher = declared.make(**{param.name: param.default for param in declared.params})
        rounds = np.full(_TEACHER_PAIRS, _TEACHER_ROUNDS)
        actions = teacher.play(game, rounds, np.random.default_rng(0))
        return self.fitted([Dataset(game, rounds, actions)])

    def fitted(self, datasets: Sequence[Dataset]) -> _Types:
        datasets = _with_seats_traded(datasets)
        all_pairs = joined(datasets)
        memory = _longest_memory(all_pairs.game, self._most_depth)
        strategies, posterior = _expectation_maximisation(all_pairs, memory, self._types, self._smoothing)
        cumulative_shares = np.cumsum(_shares_by_session(posterior, datasets), axis=1)
        posterior_by_round = np.repeat(posterior, all_pairs.rounds, axis=0)
        chances = _chances_of_choices(all_pairs, memory, strategies).mean(axis=-1)
        return _Types(memory, strategies, cumulative_shares, float((posterior_by_round * chances.T).sum(axis=1).mean()))

    def simulate(self, model: _Types, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        """Draw one training session, and then each pair's type from that session's shares."""
        session = int(rng.random() * len(model.cumulative_shares))
        boundaries = model.cumulative_shares[session, :-1]
        pair_types = np.searchsorted(boundaries, rng.random(len(rounds)), side="right")
        actions = np.empty((rounds.sum(), 2), dtype=np.int64)
        _follow_contexts(model.memory, model.strategies, pair_types, rounds, rng.random((len(actions), 2)), actions)
        return actions

    def log_likelihood_under(self, model: _Types, dataset: Dataset) -> float:
        from scipy.special import logsumexp

        chances = np.maximum(_chances_of_choices(dataset, model.memory, model.strategies), _SMALLEST_PROBABILITY)
        first_rounds = np.cumsum(dataset.rounds) - dataset.rounds
        by_pair_and_type = np.add.reduceat(np.log(chances).sum(axis=-1).T, first_rounds)
        by_session = [np.sum(logsumexp(by_pair_and_type, axis=1, b=shares)) for shares in model.shares]
        return float(logsumexp(by_session, b=1 / len(by_session)))

    def estimates_in(self, model: _Types) -> dict[str, float]:
        """It has thousands of probabilities, which these two sum up."""
        from scipy.stats import entropy

        return {"effective types": math.exp(entropy(model.shares.mean(axis=0))), "predictability": model.predictability}

    def free_parameters_in(self, model: _Types) -> int:
        sessions, types = model.shares.shape
        contexts, _, _ = model.memory.strategy_shape
        return int(types * contexts * (model.memory.rows + model.memory.columns - 2) + sessions * (types - 1))
