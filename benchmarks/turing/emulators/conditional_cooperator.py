"""A mixture of types of contributor to a public good.

A player keeps one type throughout a match, and makes a logit choice among the contributions. A contribution's
attraction is a weighted sum of its *terms*, such as how near it is to what the others just gave, or whether it is a
round number. The types differ in a few of the weights, and share the rest. A *level* is a share of the tokens.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, joined
from gamut.benchmarks.turing.emulators import ModelForEachGame, emulator, fit_option
from gamut.benchmarks.turing.emulators._sampling import draw, logit_weights
from gamut.benchmarks.turing.features.groups import ROUND_NUMBER, indicator
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.benchmarks.turing.structure import is_public_goods
from gamut.core.arrays import Floats, Ints
from gamut.execution.compiling import compiled

_PRIOR_DEVIATION = 3.0
"""Of each weight from its default. It keeps a weight finite where the data would not, and each type to its name."""


class _Terms(NamedTuple):
    """What is true of one contribution in one round, or else the weights of these things."""

    # The types differ in these.
    giving: float
    """Its level."""
    nothing: float
    everything: float
    round_number: float
    inertia: float
    """It repeats the player's last."""
    reciprocity: float
    """Minus its distance from the others' last mean."""
    anchoring: float
    """Minus its distance from the player's own last."""
    first_giving: float
    """Its level, in the first round."""
    # They share these.
    half: float
    first_nothing: float
    first_everything: float
    first_half: float
    decline: float
    """Minus its level, times the share of the match that has passed."""
    late_nothing: float
    """It is nothing, times the share of the match that has passed."""
    last_round: float
    """It is nothing, in the last round."""
    inertia_at_nothing: float
    inertia_at_everything: float
    inertia_when_alike: float
    """It repeats what the whole group just gave."""
    reluctance: float
    """Minus how far it exceeds the others' last mean."""
    imitation: float
    """Another player just gave it, and this one did not."""
    retaliation: float
    """It is nothing, times the share of the others who just gave nothing."""
    nudging: float
    """It is within two tokens of the player's last, but not the same."""
    habit: float
    """The share of the player's earlier contributions that were the same."""
    loyalty: float
    """Minus its distance from the player's mean so far."""
    first_round_number: float
    rising: float
    """It is more than the player's last."""
    steep_rising: float
    """How far it exceeds the player's last."""
    returning: float
    """It is the player's last but one, and not the last."""
    keeping_full: float
    """It is everything, and the whole group just gave everything."""
    steadiness: float
    """It repeats the player's last, times the share of steps so far in which the player repeated."""
    restlessness: float
    """Its distance from the player's last, times the player's mean step so far."""
    rounding_habit: float
    """It is a round number, times the player's lean so far towards round numbers over other amounts."""


_TERM_COUNT = len(_Terms._fields)
_OWN_TERMS = _Terms._fields.index("half")

_NO_WEIGHTS = _Terms(*[0.0] * _TERM_COUNT)
_USUAL = _NO_WEIGHTS._replace(
    nothing=1.5,
    everything=1.5,
    round_number=1.0,
    inertia=0.5,
    reciprocity=3.0,
    anchoring=2.0,
    half=0.5,
    decline=1.5,
    last_round=1.0,
)
_DEFAULT_TYPES = {
    "conditional": _USUAL._replace(reciprocity=6.0),
    "coarse": _USUAL._replace(giving=-2.0, nothing=3.0, reciprocity=1.0, first_giving=-1.0),
    "precise": _USUAL._replace(nothing=0.0, everything=0.5, round_number=0.0),
}
"""One follows the others closely. One gives nothing, everything or a round number, and takes in the free riders. One
gives other amounts. These weights are ours, and are also where fitting starts."""
_TYPE_COUNT = len(_DEFAULT_TYPES)


class Types(NamedTuple):
    """A model."""

    shares: Floats
    weights: Floats
    """Indexed [type, term]."""


@compiled
def _fill_terms(earlier: Ints, player: int, rounds: int, terms: Floats) -> None:
    """Fill `terms[contribution]` for the round that follows the group's `earlier` rounds."""
    tokens = len(terms) - 1
    t, players = earlier.shape
    is_first, is_later = indicator(t == 0), indicator(t > 0)
    passed = t / max(rounds - 1, 1)
    last = earlier[-1] if t > 0 else np.full(players, -1)
    own = last[player]
    others_level = (last.sum() - own) / (players - 1) / tokens
    others_at_nothing = ((last == 0).sum() - indicator(own == 0)) / (players - 1)
    were_alike = last.min() == last.max()
    habits = np.bincount(earlier[:, player], minlength=tokens + 1) / max(t, 1)
    usual_level = earlier[:, player].sum() / max(t, 1) / tokens
    own_before_last = earlier[-2, player] if t > 1 else -1
    steps = earlier[1:, player] - earlier[:-1, player]
    repeating = (steps == 0).sum() / (len(steps) + 1)
    mean_step = np.abs(steps).sum() / tokens / (len(steps) + 1)
    between = earlier[:, player][(earlier[:, player] > 0) & (earlier[:, player] < tokens)]
    lean_to_round = (2 * (between % ROUND_NUMBER == 0).sum() - len(between)) / (len(between) + 1)
    last_givers = np.bincount(earlier[-1:].ravel(), minlength=tokens + 1)
    for given in range(tokens + 1):
        level = given / tokens
        nothing, everything, half = indicator(given == 0), indicator(given == tokens), indicator(2 * given == tokens)
        repeats = indicator(given == own)
        is_round = given % ROUND_NUMBER == 0 and 0 < given < tokens
        is_anothers = last_givers[given] > 0 and given != own
        is_a_nudge = 0 < abs(given - own) <= 2
        is_a_return = given == own_before_last and given != own
        terms[given] = _Terms(
            giving=level * is_later,
            nothing=nothing,
            everything=everything,
            round_number=indicator(is_round),
            inertia=repeats,
            reciprocity=-abs(level - others_level) * is_later,
            anchoring=-abs(level - own / tokens) * is_later,
            first_giving=level * is_first,
            half=half,
            first_nothing=nothing * is_first,
            first_everything=everything * is_first,
            first_half=half * is_first,
            decline=-level * passed,
            late_nothing=nothing * passed,
            last_round=nothing * is_later * indicator(t == rounds - 1),
            inertia_at_nothing=repeats * nothing,
            inertia_at_everything=repeats * everything,
            inertia_when_alike=repeats * indicator(were_alike),
            reluctance=-max(level - others_level, 0.0) * is_later,
            imitation=indicator(is_anothers),
            retaliation=nothing * others_at_nothing,
            nudging=indicator(is_a_nudge) * is_later,
            habit=habits[given],
            loyalty=-abs(level - usual_level) * is_later,
            first_round_number=indicator(is_round) * is_first,
            rising=indicator(given > own) * is_later,
            steep_rising=max(given - own, 0) / tokens * is_later,
            returning=indicator(is_a_return),
            keeping_full=everything * repeats * indicator(were_alike),
            steadiness=repeats * repeating,
            restlessness=abs(given - own) / tokens * mean_step,
            rounding_habit=indicator(is_round) * lean_to_round,
        )


@compiled
def _fill_chances(terms: Floats, weights: Floats, chances: Floats) -> None:
    for given in range(len(terms)):
        chances[given] = 0.0
        for term in range(_TERM_COUNT):
            chances[given] += terms[given, term] * weights[term]
    logit_weights(chances, 1.0, chances)
    chances /= chances.sum()


@compiled
def _simulate(weights: Floats, player_types: Ints, rounds: Ints, choices: int, uniforms: Floats) -> Ints:
    """`player_types` is indexed [group, player], and `uniforms` [round, player]."""
    actions = np.empty(uniforms.shape, np.int64)
    terms, chances = np.empty((choices, _TERM_COUNT)), np.empty(choices)
    start = 0
    for group in range(len(rounds)):
        for t in range(start, start + rounds[group]):
            for player in range(len(player_types[group])):
                _fill_terms(actions[start:t], player, rounds[group], terms)
                _fill_chances(terms, weights[player_types[group, player]], chances)
                actions[t, player] = draw(chances, uniforms[t, player])
        start += rounds[group]
    return actions


@compiled
def _log_likelihoods(weights: Floats, rounds: Ints, actions: Ints, choices: int) -> tuple[Floats, Floats]:
    """Of each [person, type], and their derivatives by each of that type's weights."""
    players = actions.shape[1]
    log_likelihoods = np.zeros((len(rounds) * players, len(weights)))
    derivatives = np.zeros((len(rounds) * players, len(weights), _TERM_COUNT))
    terms, chances = np.empty((choices, _TERM_COUNT)), np.empty(choices)
    start = 0
    for group in range(len(rounds)):
        for t in range(start, start + rounds[group]):
            for player in range(players):
                person, chosen = group * players + player, actions[t, player]
                _fill_terms(actions[start:t], player, rounds[group], terms)
                for kind in range(len(weights)):
                    _fill_chances(terms, weights[kind], chances)
                    log_likelihoods[person, kind] += math.log(max(chances[chosen], 1e-300))
                    for given in range(choices):
                        surprise = indicator(given == chosen) - chances[given]
                        for term in range(_TERM_COUNT):
                            derivatives[person, kind, term] += surprise * terms[given, term]
        start += rounds[group]
    return log_likelihoods, derivatives


def _by_person_and_type(model: Types, dataset: Dataset) -> tuple[Floats, Floats]:
    """The log probability of each person's being of each type and choosing as they did, and its derivatives."""
    choices = dataset.game.actions[0]
    log_likelihoods, derivatives = _log_likelihoods(model.weights, dataset.rounds, dataset.actions, choices)
    return log_likelihoods + np.log(model.shares), derivatives


def _model_at(point: Floats) -> Types:
    """A point has the logits of the shares, each type's own weights, and then the shared weights."""
    from scipy.special import softmax

    logits, own, shared = np.split(point, [_TYPE_COUNT, _TYPE_COUNT * (1 + _OWN_TERMS)])
    return Types(softmax(logits), np.hstack([own.reshape(_TYPE_COUNT, -1), np.tile(shared, (_TYPE_COUNT, 1))]))


def _default_point() -> Floats:
    weights = np.array(list(_DEFAULT_TYPES.values()))
    return np.concatenate([np.zeros(_TYPE_COUNT), weights[:, :_OWN_TERMS].ravel(), weights[0, _OWN_TERMS:]])


@emulator("conditional-cooperator", fit_option(default=True))
class ConditionalCooperators(ModelForEachGame[Types]):
    """For public goods: a mixture of types that follow the others' contributions, more or less closely."""

    scope = "only public goods games"
    bounds = dict.fromkeys((f"{name} share" for name in _DEFAULT_TYPES), (0, 1))

    def can_play(self, game: StageGame) -> bool:
        return is_public_goods(game)

    def default(self, game: StageGame) -> Types:
        return _model_at(_default_point())

    def fitted(self, datasets: Sequence[Dataset]) -> Types:
        from scipy.optimize import minimize
        from scipy.special import logsumexp, softmax

        dataset, default = joined(datasets), _default_point()

        def loss_and_gradient(point: Floats) -> tuple[float, Floats]:
            model = _model_at(point)
            joint, derivatives = _by_person_and_type(model, dataset)
            posterior = softmax(joint, axis=1)
            by_weight = np.einsum("pt,ptw->tw", posterior, derivatives)
            by_logit = (posterior - model.shares).sum(axis=0)
            gradient = np.concatenate([by_logit, by_weight[:, :_OWN_TERMS].ravel(), by_weight[:, _OWN_TERMS:].sum(0)])
            deviations = (point - default) / _PRIOR_DEVIATION
            loss = deviations @ deviations / 2 - np.sum(logsumexp(joint, axis=1))
            return float(loss), deviations / _PRIOR_DEVIATION - gradient

        best = minimize(loss_and_gradient, default, jac=True, method="L-BFGS-B", options={"ftol": 1e-8, "maxcor": 50})
        return _model_at(best.x)

    def simulate(self, model: Types, game: StageGame, rounds: Ints, rng: np.random.Generator) -> Ints:
        player_types = rng.choice(_TYPE_COUNT, (len(rounds), game.players), p=model.shares)
        return _simulate(model.weights, player_types, rounds, game.actions[0], rng.random((rounds.sum(), game.players)))

    def log_likelihood_under(self, model: Types, dataset: Dataset) -> float:
        from scipy.special import logsumexp

        joint, _ = _by_person_and_type(model, dataset)
        return float(np.sum(logsumexp(joint, axis=1)))

    def estimates_in(self, model: Types) -> dict[str, float]:
        estimates = {}
        for name, share, weights in zip(_DEFAULT_TYPES, model.shares.tolist(), model.weights.tolist(), strict=True):
            estimates[f"{name} share"] = share
            estimates |= {
                f"{name} {term}": weight for term, weight in zip(_Terms._fields[:_OWN_TERMS], weights, strict=False)
            }
        return estimates | dict(zip(_Terms._fields[_OWN_TERMS:], model.weights[0, _OWN_TERMS:].tolist(), strict=True))

    def free_parameters_in(self, model: Types) -> int:
        return len(self.estimates_in(model)) - 1  # The shares add up to 1.
