"""The original tournament's emulators, which learn over single actions. Payoffs are scaled to 0..1.

There are two models of learning. In experience-weighted attraction (EWA) a player makes a logit choice among the
actions' *attractions*; fictitious play and Cournot's rule are special cases of it. In reinforcement learning a player
chooses in proportion to the actions' *propensities*.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from gamut.benchmarks.turing.datasets import Dataset, StageGame, joined
from gamut.benchmarks.turing.emulators import ModelForEachGame, emulator, fit_option
from gamut.benchmarks.turing.emulators._sampling import draw, logit_weights
from gamut.core.arrays import Floats, Ints
from gamut.core.parameters import Real
from gamut.execution.compiling import compiled

_SMALLEST_PROPENSITY = 1e-4
_LARGEST_ATTRACTION = 1e100
_SMALLEST_PROBABILITY = 1e-300

_PRECISION = Real("precision", 0, 200, "lambda of the logit choice", default=8.0)
_EWA_PARAMS = (
    _PRECISION,
    Real("delta", 0, 1, "the weight of payoffs that were passed up", default=0.5),
    Real("phi", 0, 1, "the discount of attractions", default=0.9),
    Real("rho", 0, 1, "the discount of experience", default=0.8),
)
_REINFORCEMENT_PARAMS = (
    Real("strength", 0.01, 200, "the weight of the first propensities", default=9.0),
    Real("spill", 0, 1, "the share of a reward that goes to the other actions", default=0.2),
    Real("forgetting", 0, 1, "the share of each propensity that is lost each round", default=0.1),
    Real("adjustment", 0, 1, "how fast the reference point follows gains; twice that for losses", default=0.01),
)

_LEARNING_RULE = np.dtype(
    [("is_ewa", bool), *((param.name, float) for param in (*_EWA_PARAMS, *_REINFORCEMENT_PARAMS))], align=True
)
"""The record that tells the kernels how one player learns. The other model's parameters stay zero."""
_LearningRules = NDArray[np.void]


@compiled
def _update_attractions(
    rule: np.void, payoffs: Floats, own: int, other: int, attractions: Floats, experience: float
) -> float:
    """Learn from one round by EWA, and return the new experience."""
    new_experience = rule["rho"] * experience + 1
    for action in range(len(attractions)):
        weight = 1.0 if action == own else rule["delta"]
        total = rule["phi"] * experience * attractions[action] + weight * payoffs[action, other]
        attractions[action] = min(total / new_experience, _LARGEST_ATTRACTION)
    return float(new_experience)


@compiled
def _update_propensities(
    rule: np.void, payoffs: Floats, own: int, other: int, propensities: Floats, reference_point: float
) -> float:
    """Learn from one round by reinforcement, and return the new reference point."""
    reward = payoffs[own, other] - reference_point
    for action in range(len(propensities)):
        share = 1 - rule["spill"] if action == own else rule["spill"] / (len(propensities) - 1)
        propensity = (1 - rule["forgetting"]) * propensities[action] + share * reward
        propensities[action] = max(propensity, _SMALLEST_PROPENSITY)
    adjustment = rule["adjustment"] if reward >= 0 else 2 * rule["adjustment"]
    return float(reference_point + min(adjustment, 1) * reward)


@compiled
def _fill_first_values(rule: np.void, payoffs: Floats, values: Floats) -> None:
    """Set the attractions or propensities with which a player starts a match."""
    for action in range(len(payoffs)):
        if rule["is_ewa"]:
            values[action] = payoffs[action].mean()
        else:
            values[action] = max(rule["strength"] * payoffs.mean() / len(payoffs), _SMALLEST_PROPENSITY)


@compiled
def _follow_rules(
    tables: tuple[Floats, Floats],
    rules: _LearningRules,
    followed: Ints,
    rounds: Ints,
    uniforms: Floats,
    actions: Ints,
) -> float:
    """Take each pair through its rounds, either to simulate `actions` or to find their log-likelihood.

    `followed[pair, player]` is the index of that player's rule. Given `uniforms`, indexed [round, player], the players
    choose and `actions` is filled in. If `uniforms` is empty, `actions` is read, and its log-likelihood is returned.
    """
    is_simulating = len(uniforms) > 0
    row_table, column_table = tables
    values = np.empty(len(row_table)), np.empty(len(column_table))  # Attractions, or propensities.
    logit_buffers = np.empty(len(row_table)), np.empty(len(column_table))
    experience = np.empty(2)
    reference_point = np.empty(2)
    log_likelihood = 0.0
    t = 0
    for pair in range(len(rounds)):
        for player in range(2):
            _fill_first_values(rules[followed[pair, player]], tables[player], values[player])
            experience[player] = 1.0
            reference_point[player] = 0.0
        for _ in range(rounds[pair]):
            for player in range(2):
                rule = rules[followed[pair, player]]
                if rule["is_ewa"]:
                    weights = logit_buffers[player]
                    logit_weights(values[player], rule["precision"], weights)
                else:
                    weights = values[player]
                if is_simulating:
                    actions[t, player] = draw(weights, uniforms[t, player])
                else:
                    probability = weights[actions[t, player]] / weights.sum()
                    log_likelihood += math.log(max(probability, _SMALLEST_PROBABILITY))
            for player in range(2):
                rule = rules[followed[pair, player]]
                own, other = actions[t, player], actions[t, 1 - player]
                if rule["is_ewa"]:
                    experience[player] = _update_attractions(
                        rule, tables[player], own, other, values[player], experience[player]
                    )
                else:
                    reference_point[player] = _update_propensities(
                        rule, tables[player], own, other, values[player], reference_point[player]
                    )
            t += 1
    return log_likelihood


def _payoff_tables(game: StageGame) -> tuple[Floats, Floats]:
    """Each player's payoff table, indexed [own action, other's action]."""
    return game.unit[0], np.ascontiguousarray(game.unit[1].T)


def _log_likelihood(rule: _LearningRules, dataset: Dataset) -> float:
    """The log-likelihood of a data set in which every player follows the one rule in this array."""
    followed = np.zeros((len(dataset.rounds), 2), dtype=np.int64)
    no_uniforms = np.empty((0, 2))
    return _follow_rules(_payoff_tables(dataset.game), rule, followed, dataset.rounds, no_uniforms, dataset.actions)


class _Family(NamedTuple):
    """The learning rules that differ only in the values of `params`."""

    params: Sequence[Real]
    fixed: Mapping[str, float]
    """The fields of the rule that the family sets itself."""

    def values(self, options: Mapping[str, float]) -> list[float]:
        """The values of the `params`, with the default for any that is not among the options."""
        return [options.get(param.name, cast(float, param.default)) for param in self.params]

    def rule(self, values: Sequence[float] | Floats) -> _LearningRules:
        """An array of one rule, with these values of the `params`."""
        rule = np.zeros(1, _LEARNING_RULE)
        for name, value in self.fixed.items():
            rule[name] = value
        for param, value in zip(self.params, values, strict=True):
            rule[param.name] = value
        return rule


_FAMILIES = {
    "fictitious-play": _Family([_PRECISION], fixed={"is_ewa": True, "delta": 1, "phi": 1, "rho": 1}),
    "cournot": _Family([_PRECISION], fixed={"is_ewa": True, "delta": 1, "phi": 0, "rho": 0}),
    "reinforcement": _Family(_REINFORCEMENT_PARAMS, fixed={"is_ewa": False}),
    "ewa": _Family(_EWA_PARAMS, fixed={"is_ewa": True}),
}


def _maximum_likelihood_rule(family: _Family, start: Sequence[float], dataset: Dataset) -> _LearningRules:
    """Search the family, from these values of its parameters, for the rule that best explains the data set."""
    from scipy.optimize import minimize

    # The search works in units that make the parameters alike in size.
    scales = np.array([max(param.high / 20, 1) for param in family.params])
    bounds = [(param.low / scale, param.high / scale) for param, scale in zip(family.params, scales, strict=True)]

    def loss(point: Floats) -> float:
        return -_log_likelihood(family.rule(point * scales), dataset) / len(dataset.actions)

    best = minimize(loss, np.divide(start, scales), bounds=bounds, method="L-BFGS-B")
    return family.rule(best.x * scales)


class _Population(ModelForEachGame[_LearningRules]):
    """Each player follows one of the named families, drawn evenly. A model has one rule from each family."""

    def __init__(self, family_names: Sequence[str], fit: bool, options: Mapping[str, float]) -> None:
        super().__init__(fit)
        self._values = {name: _FAMILIES[name].values(options) for name in family_names}

    def default(self, game: StageGame) -> _LearningRules:
        return np.concatenate([_FAMILIES[name].rule(values) for name, values in self._values.items()])

    def fitted(self, datasets: Sequence[Dataset]) -> _LearningRules:
        dataset = joined(datasets)
        rules = [_maximum_likelihood_rule(_FAMILIES[name], values, dataset) for name, values in self._values.items()]
        return np.concatenate(rules)

    def simulate(self, model: _LearningRules, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        followed = (rng.random((len(rounds), 2)) * len(model)).astype(np.int64)
        actions = np.empty((rounds.sum(), 2), dtype=np.int64)
        _follow_rules(_payoff_tables(game), model, followed, rounds, rng.random((len(actions), 2)), actions)
        return actions


@emulator("fictitious-play", *_FAMILIES["fictitious-play"].params, fit_option(default=False))
def fictitious_play(fit: bool, **options: float) -> _Population:
    """A logit reply to the other player's frequencies so far."""
    return _Population(["fictitious-play"], fit, options)


@emulator("cournot", *_FAMILIES["cournot"].params, fit_option(default=False))
def cournot(fit: bool, **options: float) -> _Population:
    """A logit reply to the other player's last action."""
    return _Population(["cournot"], fit, options)


@emulator("reinforcement", *_FAMILIES["reinforcement"].params, fit_option(default=False))
def reinforcement(fit: bool, **options: float) -> _Population:
    """Roth and Erev's reinforcement, adjusted by a moving reference point."""
    return _Population(["reinforcement"], fit, options)


@emulator("ewa", *_FAMILIES["ewa"].params, fit_option(default=False))
def experience_weighted_attraction(fit: bool, **options: float) -> _Population:
    """Experience-weighted attraction (Camerer and Ho 1999)."""
    return _Population(["ewa"], fit, options)


@emulator("mixed", fit_option(default=False))
def mixed(fit: bool, **options: float) -> _Population:
    """Each player follows fictitious-play, cournot, reinforcement or ewa, drawn evenly."""
    return _Population(list(_FAMILIES), fit, options)
