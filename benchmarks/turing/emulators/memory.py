"""A mixture of types, each of which reacts to the last k outcomes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, StageGame, joined
from gamut.benchmarks.turing.emulators import EMULATORS, ModelForEachGame, emulator, fitting
from gamut.benchmarks.turing.emulators._sampling import draw
from gamut.benchmarks.turing.structure import mirror
from gamut.core.arrays import Floats, Ints
from gamut.core.parameters import Int, Real
from gamut.execution.compiling import compiled

_HABITS = 4
"""How long play has repeated itself every second round: for 0, 1-2, 3-6 or more rounds."""
_MOST_TABLE_CELLS = 20_000
_EM_STEPS = 30


@compiled
def _walk(
    shape: tuple[int, int, int], tables: Floats, kinds: Ints, rounds: Ints, uniforms: Floats, actions: Ints
) -> Ints:
    """Each round's context. With `uniforms`, also fill `actions` from `tables[type, context, player, action]`.

    A context is a number whose digits are the habit and the last k outcomes, the latest last, with 0 before round 1.
    """
    n, m, k = shape
    base, contexts, t = n * m + 1, np.empty(len(actions), np.int64), 0
    for pair in range(len(rounds)):
        recent, run, last, before_last = 0, 0, 0, 0
        for _ in range(rounds[pair]):
            contexts[t] = (int(run > 0) + int(run > 2) + int(run > 6)) * base**k + recent
            if len(uniforms):
                actions[t, 0] = draw(tables[kinds[pair], contexts[t], 0, :n], uniforms[t, 0])
                actions[t, 1] = draw(tables[kinds[pair], contexts[t], 1, :m], uniforms[t, 1])
            outcome = actions[t, 0] * m + actions[t, 1] + 1
            recent, run = (recent * base + outcome) % base**k, run + 1 if outcome == before_last else 0
            last, before_last, t = outcome, last, t + 1
    return contexts


def _towards(counts: Floats, prior: Floats, weight: float) -> Floats:
    smoothed: Floats = (counts + weight * prior) / (counts.sum(axis=-1, keepdims=True) + weight)
    return smoothed


def _pooled(counts: Floats, shape: tuple[int, int, int]) -> Floats:
    """All types together. A rare context borrows from the one with a shorter memory."""
    n, m, k = shape
    table = np.array([[(np.arange(max(n, m)) < own) / own for own in (n, m)]])
    for size in [*((n * m + 1) ** depth for depth in range(k + 1)), len(counts)]:
        shorter = np.tile(table, (size // len(table), 1, 1))
        table = _towards(counts.reshape(-1, size, *counts.shape[1:]).sum(axis=0), shorter, 2.0)
    return table


class _Mixture(NamedTuple):
    shape: tuple[int, int, int]
    tables: Floats
    sessions: Floats
    """For each training session, the cumulative shares of the types among its pairs."""


def _with_seats_traded(datasets: Sequence[Dataset]) -> list[Dataset]:
    """In a symmetric game each pair is also evidence of how it would have played from the other seats."""
    order = mirror(datasets[0].game)
    if order is None:
        return list(datasets)
    return [joined([each, Dataset(each.game, each.rounds, order[each.actions[:, ::-1]])]) for each in datasets]


@emulator(
    "memory-k",
    Int("k", 0, 4, "how many outcomes a type remembers; fewer in a large game", default=2),
    Int("types", 1, 200, "the number of types of pair", default=40),
    Real("smoothing", 1e-3, 1e6, "how many observations of the pooled table each type starts with", default=0.5),
    fitting(True),
)
class MemoryTypes(ModelForEachGame[_Mixture]):
    """Types of pair that react to the last k outcomes and to how settled play is, mixed as in a real session."""

    def default(self, game: StageGame) -> _Mixture:
        """With no people to learn from, it learns from the automata."""
        teacher = EMULATORS["automata"]
        made = teacher.make(**{param.name: param.default for param in teacher.params})
        rounds = np.full(200, 30)
        return self.fitted([Dataset(game, rounds, made.play(game, rounds, np.random.default_rng(0)))])

    def fitted(self, datasets: Sequence[Dataset]) -> _Mixture:
        """By expectation-maximisation, from a random deal of the pairs to the types."""
        from scipy.sparse import csr_array
        from scipy.special import softmax

        datasets = _with_seats_traded(datasets)
        data, types = joined(datasets), self.options["types"]
        (n, m), pairs = data.game.actions, len(data.rounds)
        fitting_depths = [k for k in range(self.options["k"] + 1) if (n * m + 1) ** k * max(n, m) <= _MOST_TABLE_CELLS]
        shape = n, m, max(fitting_depths)
        size = _HABITS * (n * m + 1) ** shape[2], 2, max(n, m)
        contexts = _walk(shape, np.empty((0, *size)), data.rounds, data.rounds, np.empty((0, 2)), data.actions)
        events = np.ravel_multi_index((contexts[:, None], [0, 1], data.actions), size).ravel()
        owners = np.repeat(np.arange(pairs), 2 * data.rounds)
        seen = csr_array((np.ones(len(events)), (owners, events)), shape=(pairs, int(np.prod(size))))
        pooled = _pooled(seen.sum(axis=0).reshape(size), shape)
        belief = np.eye(types)[np.random.default_rng(0).permutation(pairs) % types]
        for _ in range(_EM_STEPS):
            tables = _towards((seen.T @ belief).T.reshape(types, *size), pooled, self.options["smoothing"])
            evidence = seen @ np.log(np.maximum(tables.reshape(types, -1).T, 1e-300))
            belief = softmax(evidence + np.log(belief.mean(axis=0) + 1e-300), axis=1)
        sessions = np.split(belief, np.cumsum([len(each.rounds) for each in datasets])[:-1])
        shares = _towards(np.array([each.sum(axis=0) for each in sessions]), belief.mean(axis=0), types / 4)
        return _Mixture(shape, np.ascontiguousarray(tables), np.cumsum(shares, axis=1))

    def simulate(self, model: _Mixture, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        session = model.sessions[int(rng.random() * len(model.sessions))]
        kinds = np.searchsorted(session[:-1], rng.random(len(rounds)), side="right")
        actions = np.empty((rounds.sum(), 2), dtype=np.int64)
        _walk(model.shape, model.tables, kinds, rounds, rng.random((len(actions), 2)), actions)
        return actions
