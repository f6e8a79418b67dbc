"""The original tournament's emulators, which learn over single actions. Payoffs are scaled to 0..1."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, StageGame, joined
from gamut.benchmarks.turing.emulators import ModelForEachGame, emulator, fitting
from gamut.benchmarks.turing.emulators._sampling import draw, logit_weights
from gamut.core.arrays import Floats, Ints
from gamut.core.parameters import Real
from gamut.execution.compiling import compiled

_EWA, _REINFORCEMENT = 0.0, 1.0
_SMALLEST_PROPENSITY = 1e-4


@compiled
def _learn(rule: Floats, u: Floats, own: int, other: int, values: Floats, scalar: float) -> float:
    """Update the attractions or propensities. Returns the new `scalar`: the experience, or the reference point."""
    n = len(values)
    if rule[0] == _EWA:
        delta, phi, rho = rule[2], rule[3], rule[4]
        experience = rho * scalar + 1
        for a in range(n):
            values[a] = (phi * scalar * values[a] + (1.0 if a == own else delta) * u[a, other]) / experience
            values[a] = min(values[a], 1e100)
        return float(experience)
    spill, forgetting, adjustment, reward = rule[2], rule[3], rule[4], u[own, other] - scalar
    for a in range(n):
        share = 1 - spill if a == own else spill / (n - 1)
        values[a] = max((1 - forgetting) * values[a] + share * reward, _SMALLEST_PROPENSITY)
    return float(scalar + min(adjustment * (1 if reward >= 0 else 2), 1) * reward)


@compiled
def _follow(tables: tuple[Floats, Floats], rules: Floats, rounds: Ints, uniforms: Floats, actions: Ints) -> float:
    """With `uniforms`, fill `actions` by playing. With none, return their log-likelihood. `rules` is [pair, player]."""
    values = np.empty(len(tables[0])), np.empty(len(tables[1]))
    weights = np.empty(len(tables[0])), np.empty(len(tables[1]))
    scalars, likelihood, t = np.empty(2), 0.0, 0
    for pair in range(len(rounds)):
        for player in range(2):
            u, rule = tables[player], rules[pair, player]
            scalars[player] = rule[0] == _EWA
            for a in range(len(u)):
                start = u[a].mean() if rule[0] == _EWA else max(rule[1] * u.mean() / len(u), _SMALLEST_PROPENSITY)
                values[player][a] = start
        for _ in range(rounds[pair]):
            for player in range(2):
                chances = values[player]
                if rules[pair, player, 0] == _EWA:
                    chances = weights[player]
                    logit_weights(values[player], rules[pair, player, 1], chances)
                if len(uniforms):
                    actions[t, player] = draw(chances, uniforms[t, player])
                else:
                    likelihood += math.log(max(chances[actions[t, player]] / chances.sum(), 1e-300))
            for player in range(2):
                own, other = actions[t, player], actions[t, 1 - player]
                scalars[player] = _learn(
                    rules[pair, player], tables[player], own, other, values[player], scalars[player]
                )
            t += 1
    return likelihood


def _tables(game: StageGame) -> tuple[Floats, Floats]:
    return game.unit[0], np.ascontiguousarray(game.unit[1].T)


class _Family(NamedTuple):
    params: Sequence[Real]
    rule: Callable[..., tuple[float, ...]]
    """From the parameters' values to the kernel's five numbers."""


_PRECISION = Real("precision", 0, 200, "lambda of the logit choice", default=8.0)
_FAMILIES = {
    "fictitious-play": _Family([_PRECISION], lambda precision: (_EWA, precision, 1, 1, 1)),
    "cournot": _Family([_PRECISION], lambda precision: (_EWA, precision, 1, 0, 0)),
    "reinforcement": _Family(
        [
            Real("strength", 0.01, 200, "the weight of the first propensities", default=9.0),
            Real("spill", 0, 1, "the share of a reward that goes to the other actions", default=0.2),
            Real("forgetting", 0, 1, "the share of each propensity that is lost each round", default=0.1),
            Real("adjustment", 0, 1, "how fast the reference point follows gains; twice that for losses", default=0.01),
        ],
        lambda *values: (_REINFORCEMENT, *values),
    ),
    "ewa": _Family(
        [
            _PRECISION,
            Real("delta", 0, 1, "the weight of payoffs that were passed up", default=0.5),
            Real("phi", 0, 1, "the discount of attractions", default=0.9),
            Real("rho", 0, 1, "the discount of experience", default=0.8),
        ],
        lambda *values: (_EWA, *values),
    ),
}


def _most_likely(family: _Family, start: Sequence[float], data: Dataset) -> Floats:
    from scipy.optimize import minimize

    # In units that make the parameters alike in size.
    tables, scales = _tables(data.game), np.array([max(param.high / 20, 1) for param in family.params])

    def loss(point: Floats) -> float:
        rules = np.full((len(data.rounds), 2, 5), family.rule(*point * scales), dtype=float)
        return -_follow(tables, rules, data.rounds, np.empty((0, 2)), data.actions) / len(data.actions)

    bounds = [(param.low / scale, param.high / scale) for param, scale in zip(family.params, scales, strict=True)]
    best: Floats = minimize(loss, np.divide(start, scales), bounds=bounds, method="L-BFGS-B").x * scales
    return best


class _Population(ModelForEachGame[Floats]):
    """Each player follows one of the families, drawn evenly. A model has each family's five numbers."""

    def __init__(self, names: Sequence[str], fit: bool, **options: Any) -> None:
        super().__init__(fit)
        self._starts = {
            name: [options.get(each.name, each.default) for each in _FAMILIES[name].params] for name in names
        }

    def default(self, game: StageGame) -> Floats:
        return np.array([_FAMILIES[name].rule(*start) for name, start in self._starts.items()], dtype=float)

    def fitted(self, datasets: Sequence[Dataset]) -> Floats:
        families = [(_FAMILIES[name], start) for name, start in self._starts.items()]
        return np.array(
            [each.rule(*_most_likely(each, start, joined(datasets))) for each, start in families], dtype=float
        )

    def simulate(self, model: Floats, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        rules = model[(rng.random((len(rounds), 2)) * len(model)).astype(int)]
        actions = np.empty((rounds.sum(), 2), dtype=np.int64)
        _follow(_tables(game), rules, rounds, rng.random((len(actions), 2)), actions)
        return actions


@emulator("fictitious-play", *_FAMILIES["fictitious-play"].params, fitting(False))
def fictitious_play(**options: Any) -> _Population:
    """A logit reply to the other player's frequencies so far."""
    return _Population(["fictitious-play"], **options)


@emulator("cournot", *_FAMILIES["cournot"].params, fitting(False))
def cournot(**options: Any) -> _Population:
    """A logit reply to the other player's last action."""
    return _Population(["cournot"], **options)


@emulator("reinforcement", *_FAMILIES["reinforcement"].params, fitting(False))
def reinforcement(**options: Any) -> _Population:
    """Roth and Erev's reinforcement, adjusted by a moving reference point."""
    return _Population(["reinforcement"], **options)


@emulator("ewa", *_FAMILIES["ewa"].params, fitting(False))
def experience_weighted_attraction(**options: Any) -> _Population:
    """Experience-weighted attraction (Camerer and Ho 1999)."""
    return _Population(["ewa"], **options)


@emulator("mixed", fitting(False))
def mixed(**options: Any) -> _Population:
    """Each player follows fictitious-play, cournot, reinforcement or ewa, drawn evenly."""
    return _Population(list(_FAMILIES), **options)
