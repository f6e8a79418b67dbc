"""Learning over repeated-game strategies, after Hanaki, Sethi, Erev and Peterhansl (2005)."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, StageGame, joined
from gamut.benchmarks.turing.emulators import ModelForEachGame, emulator, fitting
from gamut.benchmarks.turing.emulators._sampling import draw, logit_weights
from gamut.benchmarks.turing.features import pair_features
from gamut.benchmarks.turing.structure import mirror
from gamut.core.arrays import Floats, Ints
from gamut.core.parameters import Real
from gamut.execution.compiling import compiled

_MOST_AUTOMATA = 400
_POPULATION, _MEETINGS, _ROUNDS_A_MEETING = 16, 1200, 40
_CANDIDATES = 20
_RANGES = {"precision": (15, 100), "review": (0.02, 0.08), "omega": (0.05, 0.3), "tremble": (0.01, 0.2)}
"""Where fitting looks."""


def automata(n: int, m: int) -> Ints:
    """As [automaton, state, 0] the action, and [automaton, state, 1 + other's action] the next state.

    A state is left always, never, on one action of the other's, or on all but one. For 2 x 2 that makes all 26.
    """
    triggers = np.unique(np.vstack([np.eye(m), 1 - np.eye(m), np.zeros(m), np.ones(m)]).astype(int), axis=0).tolist()
    constant = [[[a, *[0] * m]] * 2 for a in range(n)]
    options = [*itertools.permutations(range(n), 2)], triggers[1:], triggers
    count = int(np.prod([*map(len, options)]))
    chosen = np.sort(np.random.default_rng(0).choice(count, min(count, _MOST_AUTOMATA), replace=False))
    switching = []
    for index in chosen:
        places = np.unravel_index(index, [*map(len, options)])
        (first, second), leave, back = (each[place] for each, place in zip(options, places, strict=True))
        switching.append([[first, *leave], [second, *(1 - each for each in back)]])
    return np.array(constant + switching, dtype=np.int64)


@compiled
def _meet(
    u: Floats,
    machines: tuple[Ints, Ints],
    attractions: tuple[Floats, Floats],
    rule: Floats,
    uniforms: Floats,
    actions: Ints,
) -> None:
    """One pair plays `len(actions)` rounds, and updates its attractions. `uniforms` is [round, player, 3]."""
    precision, review, omega, tremble = rule[0], rule[1], rule[2], rule[3]
    weights = np.empty(len(machines[0])), np.empty(len(machines[1]))
    used, state, earned, age = np.zeros(2, np.int64), np.zeros(2, np.int64), np.zeros(2), np.zeros(2)
    for t in range(len(actions)):
        for player in range(2):
            if t == 0 or uniforms[t, player, 0] < review:
                if t:
                    attractions[player][used[player]] += omega * (
                        earned[player] / age[player] - attractions[player][used[player]]
                    )
                logit_weights(attractions[player], precision, weights[player])
                chosen = draw(weights[player], uniforms[t, player, 1])
                state[player] *= chosen == used[player]
                used[player], earned[player], age[player] = chosen, 0.0, 0.0
            actions[t, player] = machines[player][used[player], state[player], 0]
            if uniforms[t, player, 2] < tremble:
                actions[t, player] = int(uniforms[t, player, 2] / tremble * u.shape[1 + player])
        for player in range(2):
            state[player] = machines[player][used[player], state[player], 1 + actions[t, 1 - player]]
            earned[player] += u[player, actions[t, 0], actions[t, 1]]
            age[player] += 1
    for player in range(2):
        attractions[player][used[player]] += omega * (earned[player] / age[player] - attractions[player][used[player]])


@compiled
def _play(
    u: Floats,
    machines: tuple[Ints, Ints],
    people: tuple[Floats, Floats],
    rule: Floats,
    pairs: Ints,
    rounds: Ints,
    uniforms: Floats,
    remember: bool,
) -> Ints:
    """`pairs` says which of the people meet. They keep what they learn only if they `remember`."""
    actions, start = np.empty((len(uniforms), 2), np.int64), 0
    for pair in range(len(pairs)):
        row, col, end = people[0][pairs[pair, 0]], people[1][pairs[pair, 1]], start + rounds[pair]
        both = (row, col) if remember else (row.copy(), col.copy())
        _meet(u, machines, both, rule, uniforms[start:end], actions[start:end])
        start = end
    return actions


class _Society(NamedTuple):
    machines: tuple[Ints, Ints]
    people: tuple[Floats, Floats]
    """For each seat, the attractions with which each member of the population comes to the laboratory."""
    rule: Floats


def _society(game: StageGame, rule: Floats) -> _Society:
    """The long first phase, in which a population is paired at random again and again."""
    rng, machines = np.random.default_rng(0), (automata(*game.actions), automata(*game.actions[::-1]))
    row, col = (np.full((_POPULATION, len(each)), u.mean()) for each, u in zip(machines, game.unit, strict=True))
    pairs = rng.integers(_POPULATION, size=(_POPULATION * _MEETINGS, 2))
    if (order := mirror(game)) is not None:
        # One population fills both seats. Two would settle on one seat's favourite outcome, and never take turns.
        mirrored = np.dstack([order[machines[0][:, :, 0]], machines[0][:, :, 1 + order]])
        machines, col = (machines[0], np.ascontiguousarray(mirrored)), row
        pairs[:, 1] = (pairs[:, 0] + rng.integers(1, _POPULATION, len(pairs))) % _POPULATION
    rounds = np.full(len(pairs), _ROUNDS_A_MEETING)
    _play(game.unit, machines, (row, col), rule, pairs, rounds, rng.random((rounds.sum(), 2, 3)), True)
    return _Society(machines, (row, col), rule)


_CANDIDATE_SOCIETIES: dict[tuple[int, bytes], list[_Society]] = {}


def _candidates(game: StageGame) -> list[_Society]:
    """They do not depend on the data, so every fold shares them."""
    if game.key not in _CANDIDATE_SOCIETIES:
        low, high = np.log(list(_RANGES.values())).T
        rules = np.exp(np.random.default_rng(0).uniform(low, high, (_CANDIDATES, len(_RANGES))))
        _CANDIDATE_SOCIETIES[game.key] = [_society(game, rule) for rule in rules]
    return _CANDIDATE_SOCIETIES[game.key]


@emulator(
    "automata",
    Real("precision", 0, 200, "lambda of the logit choice among strategies", default=60.0),
    Real("review", 0, 1, "the chance each round of reviewing one's strategy", default=0.03),
    Real("omega", 0, 1, "the weight of a strategy's latest payoff in its attraction", default=0.1),
    Real("tremble", 0, 1, "the chance of a random action", default=0.02),
    fitting(True),
)
class Automata(ModelForEachGame[_Society]):
    """Learns which automaton of one or two states to play, first in a population and then in the laboratory."""

    def default(self, game: StageGame) -> _Society:
        return _society(game, np.array([self.options[name] for name in _RANGES], dtype=float))

    def fitted(self, datasets: Sequence[Dataset]) -> _Society:
        """The likelihood has no closed form, so this searches at random for play with the same mean features."""
        data, rng = joined(datasets), np.random.default_rng(0)
        seen, rounds = pair_features(data), np.resize(rng.permutation(data.rounds), 200)

        def distance(society: _Society) -> float:
            actions = self.simulate(society, data.game, rounds, np.random.default_rng(1))
            made = pair_features(Dataset(data.game, rounds, actions))
            return float(((made.mean(axis=0) - seen.mean(axis=0)) ** 2 / (seen.var(axis=0) + 0.01)).sum())

        return min([self.default(data.game), *_candidates(data.game)], key=distance)

    def simulate(self, model: _Society, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        pairs = (rng.random((len(rounds), 2)) * _POPULATION).astype(np.int64)
        return _play(game.unit, *model, pairs, rounds, rng.random((rounds.sum(), 2, 3)), False)
