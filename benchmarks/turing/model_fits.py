"""What fitting found for one emulator: its estimates with intervals, its BIC and its held-out log-likelihood."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from gamut.analysis.estimates import Estimate
from gamut.benchmarks.turing import worker_calls
from gamut.benchmarks.turing.corpus import Corpus, plays_of, shapes_of
from gamut.benchmarks.turing.datasets import Unit
from gamut.benchmarks.turing.emulators import UNBOUNDED, Bounds
from gamut.benchmarks.turing.entrants import Entry
from gamut.benchmarks.turing.facts import GameFit, ModelFit
from gamut.benchmarks.turing.fitting import fit_emulator
from gamut.benchmarks.turing.imitation import Imitator
from gamut.benchmarks.turing.referee import Disqualified, Referee
from gamut.benchmarks.turing.splits import Splits
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.benchmarks.turing.worker_calls import Description
from gamut.execution.workers import Worker

_LEVEL = 0.05
_NO_ESTIMATE = Estimate(math.nan, math.nan, math.nan)


def model_fit(referee: Referee, imitator: Imitator, corpus: Corpus, worker: Worker) -> ModelFit:
    """A task. A failure here costs the emulator only its place in these tables."""
    entry = imitator.entry
    try:
        if not imitator.states:
            return ModelFit()
        if not referee.call(
            worker, entry, "estimates or likelihood", worker_calls.describes_itself, entry, imitator.states[0]
        ):
            return ModelFit()
        return _model_fit(referee, imitator, corpus, worker)
    except Disqualified as failure:
        return ModelFit(problem=failure.reason)


def _model_fit(referee: Referee, imitator: Imitator, corpus: Corpus, worker: Worker) -> ModelFit:
    entry, splits, training = imitator.entry, imitator.splits, corpus.training_units
    games = corpus.games

    def described(state: bytes, units: Sequence[Unit]) -> Description:
        arguments = entry, state, games, shapes_of(units), plays_of(units)
        return referee.call(worker, entry, "estimates or likelihood", worker_calls.describe, *arguments)

    # This fit never plays, so it may see every training session.
    of_whole = described(fit_emulator(referee, entry, training, worker), training)
    imitated = [_imitated_by(selection, splits) for selection in range(len(splits.selections))]
    of_selections = [described(state, units) for state, units in zip(imitator.states, imitated, strict=True)]

    fits = []
    for game in games:
        units = _fitted_together(game, training, entry)
        if not units:
            continue
        estimates = _with_intervals(game.name, of_whole, of_selections, units, imitator)
        parameters = of_whole.free_parameters[game.name]
        bic = math.nan
        if of_whole.log_likelihoods is not None and parameters is not None:
            log_likelihoods = dict(zip((unit.id for unit in training), of_whole.log_likelihoods, strict=True))
            bic = parameters * math.log(_choices(units)) - 2 * sum(log_likelihoods[unit.id] for unit in units)
        fits.append(GameFit(game.name, estimates, parameters, bic))
    return ModelFit(fits, _held_out_likelihoods(corpus.scored_units, imitated, of_selections))


def _imitated_by(selection: int, splits: Splits) -> list[Unit]:
    """The scored units at which this selection's fit takes a turn."""
    units = []
    for fold in splits.folds:
        units += [unit for unit in fold.scored if selection in fold.playing[unit.data.game.name]]
    return units


def _fitted_together(game: StageGame, training: Sequence[Unit], emulator: Entry) -> list[Unit]:
    """Our emulators pool the games that have the same payoffs. A user's is taken to keep their names apart."""
    if emulator.is_built_in:
        return [unit for unit in training if unit.data.game.key == game.key]
    return [unit for unit in training if unit.data.game.name == game.name]


def _choices(units: Sequence[Unit]) -> int:
    return sum(unit.data.actions.size for unit in units)


def _held_out_likelihoods(
    scored: Sequence[Unit], imitated: Sequence[Sequence[Unit]], descriptions: Sequence[Description]
) -> list[float]:
    """For each scored unit, that of a choice, averaged over the fits that imitate it. It may have none."""
    by_unit: dict[str, list[float]] = {unit.id: [] for unit in scored}
    for units, description in zip(imitated, descriptions, strict=True):
        if description.log_likelihoods is None:
            return []
        for unit, log_likelihood in zip(units, description.log_likelihoods, strict=True):
            by_unit[unit.id].append(log_likelihood / _choices([unit]))
    return [float(np.mean(values)) for values in by_unit.values()]


def _with_intervals(
    game: str, of_whole: Description, of_selections: Sequence[Description], units: Sequence[Unit], imitator: Imitator
) -> dict[str, Estimate]:
    """The estimates for one game, whose training data is `units`. An interval that the emulator gave stands."""
    ids, splits = {unit.id for unit in units}, imitator.splits
    shares_kept = [
        _choices([unit for unit in selection if unit.id in ids]) / _choices(units) for selection in splits.selections
    ]
    bounds = imitator.entry.new_built_in_emulator().bounds if imitator.entry.is_built_in else {}
    estimates = dict(of_whole.estimates[game])
    for name, estimate in estimates.items():
        if math.isnan(estimate.low):
            from_parts = [part.estimates[game].get(name, _NO_ESTIMATE).value for part in of_selections]
            parts = _parts_left_out(ids, splits)
            estimates[name] = jackknifed(estimate.value, from_parts, shares_kept, parts, bounds.get(name, UNBOUNDED))
    return estimates


def _parts_left_out(ids: Collection[str], splits: Splits) -> int:
    """The number of parts of these units that the selections leave out in turn."""
    parts = set()
    for fold in splits.folds:
        for inner in fold.inner:
            held_out = [fold.training[position] for position in inner.held_out]
            parts.add(frozenset(unit.key for unit in held_out if unit.id in ids))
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
