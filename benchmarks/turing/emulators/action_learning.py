"""The original tournament's emulators, which learn over single actions. Payoffs are scaled to 0..1.

There are two models of learning. In experience-weighted attraction (EWA) a player makes a logit choice among the
actions' *attractions*; fictitious play and Cournot's rule are special cases of it. In reinforcement learning a player
chooses in proportion to the actions' *propensities*.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from gamut.benchmarks.turing.datasets import Dataset, joined
from gamut.benchmarks.turing.emulators import ModelForEachGame, bounds_of, emulator, fit_option
from gamut.benchmarks.turing.emulators._sampling import draw, logit_weights
from gamut.benchmarks.turing.own_payoffs import OwnPayoffs
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.core.arrays import Floats, Ints
from gamut.core.parameters import Real
from gamut.execution.compiling import compiled

_SMALLEST_PROPENSITY = 1e-4
_LARGEST_ATTRACTION = 1e100
_SMALLEST_PROBABILITY = 1e-300
_POINTS_TRIED = 200
_OTHER_STARTS = 3
"""The best of those points. A mixture has only one, since its search is far slower."""
_DECIMALS_OF_A_BETTER_FIT = 4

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
def _update_attractions(rule: np.void, payoffs: Floats, own: int, attractions: Floats, experience: float) -> float:
    """Learn by EWA from a round in which each action would have paid `payoffs`, and return the new experience."""
    new_experience = rule["rho"] * experience + 1
    for action in range(len(attractions)):
        weight = 1.0 if action == own else rule["delta"]
        total = rule["phi"] * experience * attractions[action] + weight * payoffs[action]
        attractions[action] = min(total / new_experience, _LARGEST_ATTRACTION)
    return float(new_experience)


@compiled
def _update_propensities(rule: np.void, payoff: float, own: int, propensities: Floats, reference_point: float) -> float:
    """Learn from one round by reinforcement, and return the new reference point."""
    reward = payoff - reference_point
    for action in range(len(propensities)):
        share = 1 - rule["spill"] if action == own else rule["spill"] / (len(propensities) - 1)
        propensity = (1 - rule["forgetting"]) * propensities[action] + share * reward
        propensities[action] = max(propensity, _SMALLEST_PROPENSITY)
    adjustment = rule["adjustment"] if reward >= 0 else 2 * rule["adjustment"]
    return float(reference_point + min(adjustment, 1) * reward)


@compiled
def _fill_first_values(rule: np.void, mean_payoffs: Floats, values: Floats) -> None:
    """Set the attractions or propensities with which a player starts a match."""
    if rule["is_ewa"]:
        values[:] = mean_payoffs
    else:
        values[:] = max(rule["strength"] * mean_payoffs.mean() / len(values), _SMALLEST_PROPENSITY)


@compiled
def _follow_rules(
    game: OwnPayoffs, rules: _LearningRules, followed: Ints, rounds: Ints, uniforms: Floats, actions: Ints
) -> Floats:
    """Take each group through its rounds, either to simulate `actions` or to find their log-likelihood.

    `followed[group, player]` is the index of that player's rule. Given `uniforms`, indexed [round, player], the players
    choose and `actions` is filled in. If `uniforms` is empty, `actions` is read, and the log-likelihood of each
    [group, player] is returned.
    """
    is_simulating = len(uniforms) > 0
    players, most_actions, _ = game.payoffs.shape
    mean_payoffs = game.payoffs.sum(axis=2) / game.columns.reshape(-1, 1)
    all_values = np.empty((players, most_actions))  # Attractions, or propensities.
    all_weights = np.empty(most_actions)
    experience = np.empty(players)
    reference_point = np.empty(players)
    log_likelihoods = np.zeros(followed.shape)
    t = 0
    for group in range(len(rounds)):
        for player in range(players):
            count = game.actions[player]
            _fill_first_values(rules[followed[group, player]], mean_payoffs[player, :count], all_values[player, :count])
            experience[player] = 1.0
            reference_point[player] = 0.0
        for _ in range(rounds[group]):
            for player in range(players):
                rule = rules[followed[group, player]]
                weights = values = all_values[player, : game.actions[player]]
                if rule["is_ewa"]:
                    weights = all_weights[: len(values)]
                    logit_weights(values, rule["precision"], weights)
                if is_simulating:
                    actions[t, player] = draw(weights, uniforms[t, player])
                else:
                    probability = weights[actions[t, player]] / weights.sum()
                    log_likelihoods[group, player] += math.log(max(probability, _SMALLEST_PROBABILITY))
            for player in range(players):
                rule = rules[followed[group, player]]
                values = all_values[player, : game.actions[player]]
                column = 0
                for other in range(players):
                    column += game.weights[player, other] * actions[t, other]
                own, payoffs = actions[t, player], game.payoffs[player, :, column]
                if rule["is_ewa"]:
                    experience[player] = _update_attractions(rule, payoffs, own, values, experience[player])
                else:
                    reference_point[player] = _update_propensities(
                        rule, payoffs[own], own, values, reference_point[player]
                    )
            t += 1
    return log_likelihoods


def _log_likelihood(rules: _LearningRules, dataset: Dataset) -> float:
    """That of a data set in which each player follows one of the rules, drawn evenly."""
    game = dataset.game
    no_uniforms = np.empty((0, game.players))
    by_rule = []
    for rule in range(len(rules)):
        followed = np.full((len(dataset.rounds), game.players), rule, dtype=np.int64)
        by_rule.append(_follow_rules(game.own_unit, rules, followed, dataset.rounds, no_uniforms, dataset.actions))
    return float((np.logaddexp.reduce(by_rule) - math.log(len(rules))).sum())


class _Family(NamedTuple):
    """The learning rules that differ only in the values of `params`."""

    params: Sequence[Real]
    fixed: Mapping[str, float]
    """The fields of the rule that the family sets itself."""

    def values(self, options: Mapping[str, float]) -> list[float]:
        """The values of the `params`, with the default for any that is not among the options."""
        return [options.get(param.name, cast(float, param.default)) for param in self.params]

    def holding(self, names: Collection[str], options: Mapping[str, float]) -> "_Family":
        """The narrower family in which the parameters with these names have the options' values."""
        held = {param.name: options[param.name] for param in self.params if param.name in names}
        return _Family([param for param in self.params if param.name not in held], {**self.fixed, **held})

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


def _rules_at(families: Sequence[_Family], values: Floats) -> _LearningRules:
    """A rule of each family, from the values of all their parameters in turn."""
    by_family = np.split(values, np.cumsum([len(family.params) for family in families])[:-1])
    return np.concatenate([family.rule(own) for family, own in zip(families, by_family, strict=True)])


def _maximum_likelihood(families: Sequence[_Family], start: Floats, dataset: Dataset) -> Floats:
    """The families' parameters that best explain the data set. The search starts from these, and a few others."""
    from scipy.optimize import minimize

    # The search works in units that make the parameters alike in size.
    params = [param for family in families for param in family.params]
    scales = np.array([max(param.high / 20, 1) for param in params])
    bounds = [(param.low / scale, param.high / scale) for param, scale in zip(params, scales, strict=True)]

    def loss(point: Floats) -> float:
        return -_log_likelihood(_rules_at(families, point * scales), dataset) / len(dataset.actions)

    # The likelihood can have several peaks, such as one for repeating a rewarded action and one for leaving it.
    # The points that are tried favour the ends of each range, and above all the lower.
    lows, highs = np.transpose(bounds)
    tried = lows + (highs - lows) * np.random.default_rng(0).beta(0.5, 0.5, (_POINTS_TRIED, len(params))) ** 2
    other_starts = _OTHER_STARTS if len(families) == 1 else 1
    starts = [start / scales, *sorted(tried, key=loss)[:other_starts]]
    searches = [minimize(loss, point, bounds=bounds, method="L-BFGS-B") for point in starts]
    best: Floats = min(searches, key=lambda search: round(search.fun, _DECIMALS_OF_A_BETTER_FIT)).x * scales
    return best


class _Population(ModelForEachGame[_LearningRules]):
    """Each player follows one of the named families, drawn evenly. A model has one rule from each family."""

    def __init__(self, family_names: Sequence[str], fit: bool, options: Mapping[str, float]) -> None:
        super().__init__(fit)
        self._families = [_FAMILIES[name] for name in family_names]
        self._options = options
        self._prefixes = [f"{name} " for name in family_names] if len(family_names) > 1 else [""]
        self.bounds = {
            prefix + name: bounds
            for prefix, family in zip(self._prefixes, self._families, strict=True)
            for name, bounds in bounds_of(family.params).items()
        }

    def default(self, game: StageGame) -> _LearningRules:
        return np.concatenate([family.rule(family.values(self._options)) for family in self._families])

    def fitted(self, datasets: Sequence[Dataset]) -> _LearningRules:
        families = [family.holding(self.held, self._options) for family in self._families]
        start = np.concatenate([family.values(self._options) for family in families])
        return _rules_at(families, _maximum_likelihood(families, start, joined(datasets)) if len(start) else start)

    def simulate(self, model: _LearningRules, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        followed = (rng.random((len(rounds), game.players)) * len(model)).astype(np.int64)
        actions = np.empty((rounds.sum(), game.players), dtype=np.int64)
        _follow_rules(game.own_unit, model, followed, rounds, rng.random((len(actions), game.players)), actions)
        return actions

    def log_likelihood_under(self, model: _LearningRules, dataset: Dataset) -> float:
        return _log_likelihood(model, dataset)

    def estimates_in(self, model: _LearningRules) -> dict[str, float]:
        return {
            prefix + param.name: float(rule[param.name])
            for prefix, family, rule in zip(self._prefixes, self._families, model, strict=True)
            for param in family.params
            if param.name not in self.held
        }


@emulator("fictitious-play", *_FAMILIES["fictitious-play"].params, fit_option(default=False))
def fictitious_play(fit: bool, **options: float) -> _Population:
    """A logit reply to the others' play so far."""
    return _Population(["fictitious-play"], fit, options)


@emulator("cournot", *_FAMILIES["cournot"].params, fit_option(default=False))
def cournot(fit: bool, **options: float) -> _Population:
    """A logit reply to the others' last actions."""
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
