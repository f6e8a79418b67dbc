"""What fitting found for one emulator: its estimates with intervals, its BIC and its held-out log-likelihood."""

import math
from collections.abc import Sequence

import numpy as np

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.corpus import Corpus, plays_of, shapes_of
from gamut.benchmarks.turing.datasets import Unit
from gamut.benchmarks.turing.emulators import EMULATORS, UNBOUNDED, Bounds
from gamut.benchmarks.turing.facts import GameFit, ModelFit
from gamut.benchmarks.turing.fitting import fit_emulator
from gamut.benchmarks.turing.imitation import Imitator
from gamut.benchmarks.turing.referee import Disqualified, Referee
from gamut.benchmarks.turing.splits import Splits
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.benchmarks.turing.worker_calls import Description
from gamut.execution.workers import Worker

_LEVEL = 0.05


def model_fit(referee: Referee, imitator: Imitator, corpus: Corpus, worker: Worker) -> ModelFit:
    """A task. A failure here costs the emulator only its place in these tables."""
    entry = imitator.entry
    try:
        if not imitator.states:
            return ModelFit()
        if not referee.call(worker, entry, "describe", worker_calls.describes_itself, entry, imitator.states[0]):
            return ModelFit()
        return _model_fit(referee, imitator, corpus, worker)
    except Disqualified as failure:
        return ModelFit(problem=failure.reason)


def _model_fit(referee: Referee, imitator: Imitator, corpus: Corpus, worker: Worker) -> ModelFit:
    entry, splits, training = imitator.entry, imitator.splits, corpus.training_units
    games = list({unit.data.game.key: unit.data.game for unit in reversed(training)}.values())[::-1]

    def described(state: bytes, units: Sequence[Unit]) -> Description:
        arguments = entry, state, games, shapes_of(units), plays_of(units)
        return referee.call(worker, entry, "describe", worker_calls.describe, *arguments)

    # This fit never plays, so it may see every training session.
    whole = described(fit_emulator(referee, entry, training, worker), training)
    partial = []
    held_out: dict[str, list[float]] = {unit.id: [] for unit in corpus.scored_units}
    for selection, state in enumerate(imitator.states):
        scored = [
            unit for fold in splits.folds for unit in fold.scored if selection in fold.taking_turns[unit.data.game.key]
        ]
        partial.append(described(state, scored))
        for unit, log_likelihood in zip(scored, partial[-1].log_likelihoods or (), strict=False):
            held_out[unit.id].append(log_likelihood / unit.data.actions.size)

    bounds = {}
    if entry.is_built_in:
        bounds = dict(EMULATORS[str(entry.entrant.built_in)].make(**dict(entry.entrant.options)).bounds)
    fits = []
    for position, game in enumerate(games):
        kept = [_choices(selection, game) / _choices(training, game) for selection in splits.selections]
        estimates = {}
        for name, estimate in whole.estimates[position].items():
            others = [
                own.estimates[position][name].value if name in own.estimates[position] else math.nan for own in partial
            ]
            if math.isnan(estimate.low):
                estimate = jackknifed(
                    estimate.value, others, kept, _parts_with(game, splits), bounds.get(name, UNBOUNDED)
                )
            estimates[name] = estimate
        parameters = whole.free_parameters[position]
        fits.append(GameFit(game.name, estimates, parameters, _bic(whole, training, game, parameters)))
    has_likelihood = all(held_out.values())
    return ModelFit(fits, [float(np.mean(values)) for values in held_out.values()] if has_likelihood else [])


def _choices(units: Sequence[Unit], game: StageGame) -> int:
    return sum(unit.data.actions.size for unit in units if unit.data.game.key == game.key)


def _parts_with(game: StageGame, splits: Splits) -> int:
    """The number of parts of this game's training data that the selections leave out in turn."""
    parts = set()
    for fold in splits.folds:
        for inner in fold.inner:
            held_out = [fold.training[position] for position in inner.held_out]
            parts.add(frozenset(unit.key for unit in held_out if unit.data.game.key == game.key))
    return len(parts - {frozenset()})


def jackknifed(
    value: float, from_parts: Sequence[float], shares_kept: Sequence[float], parts: int, bounds: Bounds
) -> Estimate:
    """A 95% t interval, from estimates that were made on a share r of the sessions.

    Each differs from the whole data's with a variance of (1 - r) / r times that of the latter.
    """
    from scipy.stats import t

    variances = [
        (other - value) ** 2 * kept / (1 - kept)
        for other, kept in zip(from_parts, shares_kept, strict=True)
        if 0 < kept < 1 and not math.isnan(other)
    ]
    if parts < 2 or not any(variances):
        return Estimate(value, math.nan, math.nan)
    margin = t.isf(_LEVEL / 2, parts - 1) * math.sqrt(np.mean(variances))
    low, high = np.clip([value - margin, value + margin], *bounds).tolist()
    return Estimate(value, low, high)


def _bic(whole: Description, training: Sequence[Unit], game: StageGame, parameters: int) -> float:
    if whole.log_likelihoods is None:
        return math.nan
    by_unit = zip(training, whole.log_likelihoods, strict=True)
    log_likelihood = sum(value for unit, value in by_unit if unit.data.game.key == game.key)
    return parameters * math.log(_choices(training, game)) - 2 * log_likelihood
