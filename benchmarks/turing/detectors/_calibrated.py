"""What the built-in detectors share: models for each game, whose scores are calibrated by cross-validation.

A data set's *source* is 0 for the people, and 1, 2, ... for the emulators. A model gives a data set one *score* for
each emulator: the log probability that it gives to the people, minus the one that it gives to that emulator.
"""

import abc
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.datasets import Dataset, by_game
from gamut.benchmarks.turing.detectors._sklearn import Classifier, balanced_weights, sklearn
from gamut.benchmarks.turing.facts import REFERENCE
from gamut.benchmarks.turing.features import feature_set
from gamut.benchmarks.turing.protocols import TrainingFold
from gamut.benchmarks.turing.stage_game import GameKey, StageGame
from gamut.core.arrays import Floats, Ints

_FIRST_EMULATOR = 1
_MOST_BORROWED_MODELS = 4
_SLOPE_VARIANCE = 5
"""Of the prior of a calibration's slope. With less, detectors are too timid where there are few sessions."""


class _Calibration(NamedTuple):
    """For each emulator, the line that turns a score into the log odds of the people against that emulator."""

    slopes: Floats
    intercepts: Floats


def _platt_scaling(scores: Floats, is_human: Ints) -> tuple[float, float]:
    """The slope and intercept, with both sides weighted equally. No evidence, or contrary evidence, gives even odds."""
    regression = sklearn("linear_model").LogisticRegression(C=_SLOPE_VARIANCE)
    regression.fit(scores[:, None], is_human, balanced_weights(is_human))
    slope = regression.coef_.item()
    intercept = regression.intercept_.item()
    return (slope, intercept) if slope > 0 else (0.0, 0.0)


def _calibrate(scores: Sequence[Floats], sources: Sequence[int], emulators: int) -> _Calibration:
    """Calibrate on the scores of held-out data sets. Without any, every rating will be 1/2."""
    calibration = _Calibration(slopes=np.zeros(emulators), intercepts=np.zeros(emulators))
    if not sources:
        return calibration
    score_array = np.array(scores)
    source_array = np.array(sources)
    is_human = source_array == REFERENCE
    for emulator in range(emulators):
        compared = is_human | (source_array == _FIRST_EMULATOR + emulator)
        slope, intercept = _platt_scaling(score_array[compared, emulator], is_human[compared].astype(np.int64))
        calibration.slopes[emulator] = slope
        calibration.intercepts[emulator] = intercept
    return calibration


class Calibrated(abc.ABC):
    """A detector that trains a model for each game and fold, and rates a data set with all the models of its game."""

    @abc.abstractmethod
    def train(self, datasets: Sequence[Dataset], sources: Ints) -> Classifier:
        """Fit a model that tells the sources of one game's data sets apart."""

    @abc.abstractmethod
    def log_probabilities(self, models: Sequence[Classifier], datasets: Sequence[Dataset]) -> Floats:
        """Each model's log probability of each source, indexed [model, data set, source]."""

    def fit_folds(self, folds: Sequence[TrainingFold]) -> None:
        """Train on each fold's training part, and calibrate on the data sets that it holds out."""
        self._models: dict[GameKey, list[Classifier]] = {}
        self._feature_sets: dict[GameKey, str] = {}
        held_out_scores: list[Floats] = []
        held_out_sources: list[int] = []
        for datasets, sources, _, is_held_out in folds:
            for key, positions in by_game(datasets).items():
                training = [position for position in positions if not is_held_out[position]]
                held_out = [position for position in positions if is_held_out[position]]
                if not training:
                    continue
                model = self.train([datasets[position] for position in training], np.take(sources, training))
                self._models.setdefault(key, []).append(model)
                self._feature_sets[key] = feature_set(datasets[training[0]].game).name
                if held_out:
                    (scores,) = self._scores([model], datasets, held_out)
                    held_out_scores.extend(scores)
                    held_out_sources.extend(sources[position] for position in held_out)
        last = folds[-1]
        self._for_trained_games = _calibrate(held_out_scores, held_out_sources, emulators=max(last.sources))
        self._for_new_games = self._calibrate_across_games(last.datasets, last.sources)

    def _calibrate_across_games(self, datasets: Sequence[Dataset], sources: Sequence[int]) -> _Calibration:
        """Hold out each game in turn, to learn how far other games' models can be trusted."""
        held_out_scores: list[Floats] = []
        held_out_sources: list[int] = []
        for positions in by_game(datasets).values():
            if models := self._models_of_other_games(datasets[positions[0]].game):
                held_out_scores.extend(self._scores(models, datasets, positions).mean(axis=0))
                held_out_sources.extend(sources[position] for position in positions)
        return _calibrate(held_out_scores, held_out_sources, emulators=max(sources))

    def _models_of_other_games(self, game: StageGame) -> list[Classifier]:
        alike = [key for key, name in self._feature_sets.items() if name == feature_set(game).name and key != game.key]
        return [self._models[key][0] for key in alike[:_MOST_BORROWED_MODELS]]

    def _scores(self, models: Sequence[Classifier], datasets: Sequence[Dataset], positions: Sequence[int]) -> Floats:
        """The scores of the data sets at these positions, indexed [model, data set, emulator]."""
        by_source = self.log_probabilities(models, [datasets[position] for position in positions])
        return by_source[..., REFERENCE, None] - by_source[..., _FIRST_EMULATOR:]

    def rate(self, datasets: Sequence[Dataset]) -> Floats:
        """Each data set's probability of being human. A game without training data is rated by other games' models."""
        from scipy.special import expit, logsumexp

        ratings = np.full(len(datasets), 0.5)
        for key, positions in by_game(datasets).items():
            if key in self._models:
                scores = self._scores(self._models[key], datasets, positions)
                calibration = self._for_trained_games
            elif borrowed := self._models_of_other_games(datasets[positions[0]].game):
                scores = self._scores(borrowed, datasets, positions).mean(axis=0, keepdims=True)
                calibration = self._for_new_games
            else:
                continue
            log_odds = calibration.slopes * scores + calibration.intercepts
            # Bayes's rule, where a machine is any emulator as fitted for any fold, with equal chance. Averaging the
            # models' scores instead would let an emulator that acts differently in each fold outvote the one model
            # that knows it.
            models, _, emulators = log_odds.shape
            ratings[positions] = expit(-logsumexp(-log_odds, axis=(0, 2), b=1 / (models * emulators)))
        return ratings
